package format

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
)

// A measureChunk is a PNG chunk of two numbers and a unit, which become three tags.
type measureChunk struct {
	name       string
	x, y, unit string
	units      []string
}

func measureChunks() []measureChunk {
	lengths := []string{"pixel", "micrometer"}
	return []measureChunk{
		{"oFFs", "offs_x", "offs_y", "offs_unit", lengths},
		{"vpAg", "vpag_w", "vpag_h", "vpag_unit", lengths},
		{"pHYs", "reso_x", "reso_y", "reso_unit", []string{"unknown", "meter"}},
	}
}

// otherTagsPrefix begins the iTXt chunk in which all other tags are kept, as a JSON object.
const otherTagsPrefix = "Kirikiri tags\x00\x00\x00\x00\x00"

// addPNGTags adds the tags in a chunk, if it has any, to tags, which may be nil.
func addPNGTags(tags Tags, name string, body []byte) Tags {
	var found Tags
	if text, ok := bytes.CutPrefix(body, []byte(otherTagsPrefix)); ok && name == "iTXt" && json.Unmarshal(text, &found) != nil {
		return tags
	}
	for _, m := range measureChunks() {
		if m.name == name && len(body) == 9 {
			number := func(at int) string { return strconv.Itoa(int(int32(binary.BigEndian.Uint32(body[at:])))) }
			found = Tags{m.x: number(0), m.y: number(4), m.unit: "unknown"}
			if unit := int(body[8]); unit < len(m.units) {
				found[m.unit] = m.units[unit]
			}
		}
	}
	if len(found) == 0 {
		return tags
	}
	if tags == nil {
		return found
	}
	maps.Copy(tags, found)
	return tags
}

// tagChunks returns the chunks that hold tags, and uses up the map.
func tagChunks(tags Tags) (chunks []byte, err error) {
	for _, m := range measureChunks() {
		x, errX := strconv.ParseInt(tags[m.x], 10, 32)
		y, errY := strconv.ParseInt(tags[m.y], 10, 32)
		unit := slices.Index(m.units, tags[m.unit])
		if _, given := tags[m.unit]; !given {
			unit = 0
		}
		if errX == nil && errY == nil && unit >= 0 {
			body := binary.BigEndian.AppendUint64(nil, uint64(uint32(x))<<32|uint64(uint32(y)))
			chunks = appendChunk(chunks, m.name, append(body, byte(unit)))
			delete(tags, m.x)
			delete(tags, m.y)
			delete(tags, m.unit)
		}
	}
	if len(tags) == 0 {
		return chunks, nil
	}
	text, err := json.Marshal(tags)
	return appendChunk(chunks, "iTXt", append([]byte(otherTagsPrefix), text...)), err
}

func appendChunk(dst []byte, name string, body []byte) []byte {
	dst = binary.BigEndian.AppendUint32(dst, uint32(len(body)))
	start := len(dst)
	dst = append(append(dst, name...), body...)
	return binary.BigEndian.AppendUint32(dst, crc32.ChecksumIEEE(dst[start:]))
}
