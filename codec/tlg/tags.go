package tlg

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

const tagChunk = "tags"

// chunks reads what follows the picture in a wrapper, and returns the tags in it.
func (r *reader) chunks() (map[string]string, error) {
	var tags map[string]string
	for r.err == nil && len(r.rest) >= len(tagChunk) {
		if string(r.take(len(tagChunk), "a chunk")) != tagChunk {
			// Like Kirikiri, let an unknown chunk run past the end: it may be padding.
			unknown := reader{rest: r.rest}
			if unknown.sized("a chunk"); unknown.err != nil {
				break
			}
			r.rest = unknown.rest
			continue
		}
		for text := r.sized("the tags"); len(text) > 0; {
			name, rest, nameOK := cutTagField(text, '=')
			value, rest, valueOK := cutTagField(rest, ',')
			if !nameOK || !valueOK {
				return nil, FormatError("a tag is not of the form 4:name=5:value,")
			}
			if tags == nil {
				tags = map[string]string{}
			}
			tags[name], text = value, rest
		}
	}
	return tags, r.err
}

// cutTagField takes a length, a colon, that many bytes and end from the front of text.
func cutTagField(text []byte, end byte) (field string, rest []byte, ok bool) {
	digits, rest, _ := bytes.Cut(text, []byte(":"))
	n, err := strconv.ParseUint(string(digits), 10, 31)
	if err != nil || int(n) >= len(rest) || rest[n] != end {
		return "", nil, false
	}
	return string(rest[:n]), rest[n+1:], true
}

// wrapper returns what goes before and after a picture of the given size in
// bytes to attach tags to it.
func wrapper(size int, tags map[string]string) (before, after []byte) {
	var text []byte
	for _, name := range slices.Sorted(maps.Keys(tags)) {
		text = fmt.Appendf(text, "%d:%s=%d:%s,", len(name), name, len(tags[name]), tags[name])
	}
	return appendInt([]byte(magicWrapper), size), append(appendInt([]byte(tagChunk), len(text)), text...)
}

func appendInt(dst []byte, n int) []byte { return binary.LittleEndian.AppendUint32(dst, uint32(n)) }
