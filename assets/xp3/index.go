package xp3

import (
	"encoding/binary"
	"io"
	"unicode/utf16"
)

const (
	chunkHeaderSize = 12
	infoHeaderSize  = 22
	segmentSize     = 28
)

// readIndex follows the chain of index blocks. Recent archives begin it with an empty one.
func (a *Archive) readIndex() error {
	link, room := int64(len(signature)), int64(MaxIndexSize)
	for range maxIndexBlocks {
		offset, err := a.readBytes(link, 8)
		if err != nil {
			return err
		}
		block, continues, err := a.readBlockHeader(int64At(offset, 0))
		if err != nil {
			return err
		}
		if room -= block.size; room < 0 {
			return errIndexTooLarge
		}
		index, err := io.ReadAll(a.newReader([]segment{block}, block.size)) // grows with what is really there
		if err != nil {
			return err
		}
		if err := a.addMembers(index); err != nil || !continues {
			return err
		}
		link = block.offset + block.storedSize
	}
	return damaged("its index never ends")
}

func (a *Archive) readBytes(offset, size int64) ([]byte, error) {
	if !a.holds(offset, size) {
		return nil, damaged("it is cut short")
	}
	data := make([]byte, size)
	_, err := io.ReadFull(io.NewSectionReader(a.source, offset, size), data)
	return data, err
}

func (a *Archive) readBlockHeader(offset int64) (block segment, continues bool, err error) {
	header, err := a.readBytes(offset, 9)
	if err != nil {
		return block, false, err
	}
	stored := int64At(header, 1)
	block = segment{offset: offset + 9, size: stored, storedSize: stored, method: uint32(header[0] & methodMask)}
	if block.method == methodZlib {
		inflated, err := a.readBytes(block.offset, 8)
		if err != nil {
			return block, false, err
		}
		block.offset, block.size = block.offset+8, int64At(inflated, 0)
	}
	return block, header[0]&indexContinues != 0, a.check(block)
}

// eachChunk calls visit with the tag and body of each chunk in data.
func eachChunk(data []byte, visit func(tag [4]byte, body []byte) error) error {
	for len(data) >= chunkHeaderSize {
		size, rest := int64At(data, 4), data[chunkHeaderSize:]
		if size < 0 || size > int64(len(rest)) {
			return damaged("a chunk runs past the end of the index")
		}
		if err := visit([4]byte(data), rest[:size]); err != nil {
			return err
		}
		data = rest[size:]
	}
	return nil
}

func (a *Archive) addMembers(index []byte) error {
	return eachChunk(index, func(tag [4]byte, body []byte) error {
		if string(tag[:]) != "File" {
			return nil
		}
		member, err := parseMember(body)
		a.Members = append(a.Members, member)
		return err
	})
}

func parseMember(data []byte) (Member, error) {
	var member Member
	var info, segments []byte
	err := eachChunk(data, func(tag [4]byte, body []byte) error {
		switch string(tag[:]) {
		case "info":
			info = body
		case "segm":
			segments = body
		case "adlr":
			if member.HasChecksum = len(body) >= 4; member.HasChecksum {
				member.Checksum = binary.LittleEndian.Uint32(body)
			}
		}
		return nil
	})
	if err != nil {
		return member, err
	}
	if len(info) < infoHeaderSize || segments == nil {
		return member, damaged("a member has no name or no segments")
	}
	member.Size, member.StoredSize = int64At(info, 4), int64At(info, 12)
	member.Name = parseName(info[infoHeaderSize:], int(binary.LittleEndian.Uint16(info[20:])))
	member.segments = parseSegments(segments)
	return member, nil
}

func parseName(data []byte, length int) string {
	units := make([]uint16, 0, 64)
	for i := range min(length, len(data)/2) {
		units = append(units, binary.LittleEndian.Uint16(data[2*i:]))
	}
	return string(utf16.Decode(units))
}

// parseSegments checks nothing: archives carry decoy members, which must not spoil the others.
func parseSegments(data []byte) []segment {
	segments := make([]segment, 0, len(data)/segmentSize)
	for start := int64(0); len(data) >= segmentSize; data = data[segmentSize:] {
		s := segment{
			start:      start,
			method:     binary.LittleEndian.Uint32(data) & methodMask,
			offset:     int64At(data, 4),
			size:       int64At(data, 12),
			storedSize: int64At(data, 20),
		}
		segments = append(segments, s)
		start += s.size
	}
	return segments
}
