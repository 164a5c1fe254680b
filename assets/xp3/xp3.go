// Package xp3 reads and writes Kirikiri's XP3 archives, including those bound to the end of a program.
//
// An archive is a signature, the offset of its index, the members' data and the index. The index lists
// each member's name and its segments, which are stored raw or compressed with zlib.
package xp3

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// Limits on what an archive may ask of a reader.
const (
	// MaxIndexSize is the largest index, once inflated: room for over half a million members.
	MaxIndexSize = 128 << 20
	// MaxProgramSize is how far into a program a bound archive is sought.
	MaxProgramSize = 64 << 20

	maxIndexBlocks = 1024
	// maxDeflateRatio is the most that deflate can expand by; a size beyond it is a lie.
	maxDeflateRatio = 1032
)

const (
	signature     = "XP3\r\n \n\x1a\x8bg\x01"
	programMark   = "MZ"
	bindAlignment = 16

	methodMask     = 0x07
	methodRaw      = 0
	methodZlib     = 1
	indexContinues = 0x80
)

var (
	// ErrNotArchive reports a file without the XP3 signature.
	ErrNotArchive = errors.New("not an XP3 archive")
	// ErrDamaged reports an archive that is cut short or contradicts itself.
	ErrDamaged = errors.New("damaged XP3 archive")

	errIndexTooLarge = fmt.Errorf("the XP3 index is over the limit of %d MiB", MaxIndexSize>>20)
)

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

// Archive is an open archive. It is safe for concurrent use if its source is.
type Archive struct {
	// Members are in the order of the index.
	Members []Member

	source *io.SectionReader // starts at the signature, which offsets count from
}

// Member is one file in an archive.
type Member struct {
	Name       string // as stored, in any letter case and with either kind of slash
	Size       int64
	StoredSize int64
	// Checksum is the Adler-32 of the content. Reading ignores it, as Kirikiri does.
	Checksum    uint32
	HasChecksum bool

	segments []segment
}

type segment struct {
	start      int64 // within the member
	offset     int64 // within the archive
	size       int64
	storedSize int64
	method     uint32
}

// Open reads the index of the archive that source holds or has bound to it.
func Open(source io.ReaderAt, size int64) (*Archive, error) {
	start, err := findSignature(source, size)
	if err != nil {
		return nil, err
	}
	archive := &Archive{source: io.NewSectionReader(source, start, size-start)}
	if err := archive.readIndex(); err != nil {
		return nil, err
	}
	return archive, nil
}

func findSignature(source io.ReaderAt, size int64) (int64, error) {
	head := make([]byte, len(signature))
	if n, err := source.ReadAt(head, 0); n < len(head) && !errors.Is(err, io.EOF) {
		return 0, err
	}
	if string(head) == signature {
		return 0, nil
	}
	if !bytes.HasPrefix(head, []byte(programMark)) {
		return 0, ErrNotArchive
	}
	block := make([]byte, 256<<10)
	for at := int64(0); at < min(size, MaxProgramSize); at += int64(len(block)) {
		n, err := source.ReadAt(block, at)
		if err != nil && !errors.Is(err, io.EOF) {
			return 0, err
		}
		for i := 0; i+len(signature) <= n; i += bindAlignment {
			if string(block[i:i+len(signature)]) == signature {
				return at + int64(i), nil
			}
		}
	}
	return 0, ErrNotArchive
}

// holds reports whether the archive is long enough to have size bytes at offset.
func (a *Archive) holds(offset, size int64) bool {
	return offset >= 0 && size >= 0 && offset <= a.source.Size() && size <= a.source.Size()-offset
}

// check reports why a segment cannot be read, before anything is allocated for it.
func (a *Archive) check(s segment) error {
	switch {
	case !a.holds(s.offset, s.storedSize):
		return damaged("it is cut short")
	case s.method > methodZlib:
		return damaged("unknown compression method %d", s.method)
	case s.size < 0, s.method == methodRaw && s.size > s.storedSize, s.size/maxDeflateRatio > s.storedSize:
		return damaged("%d stored bytes cannot hold %d", s.storedSize, s.size)
	}
	return nil
}

func int64At(data []byte, at int) int64 {
	return int64(binary.LittleEndian.Uint64(data[at:]))
}
