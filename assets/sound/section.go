package sound

import (
	"errors"
	"io"
)

const sectionBufferSize = 32 << 10

// section is a buffered, seekable part of a file. The decoders make many small
// reads and short seeks, which it serves from memory.
type section struct {
	file        io.ReadSeeker
	start, size int64 // within file
	offset      int64
	buffer      []byte
	bufferAt    int64
}

func newSection(file io.ReadSeeker) (*section, error) {
	size, err := file.Seek(0, io.SeekEnd)
	return &section{file: file, size: size}, err
}

// slice returns up to size bytes from offset on, as a section of their own.
func (s *section) slice(offset, size int64) *section {
	offset = min(offset, s.size)
	return &section{file: s.file, start: s.start + offset, size: min(size, s.size-offset)}
}

// bytesAt returns as many of the size bytes at offset as can be read, and rewinds.
func (s *section) bytesAt(offset int64, size int) []byte {
	s.offset = offset
	data := make([]byte, size)
	n, _ := io.ReadFull(s, data)
	s.offset = 0
	return data[:n]
}

func (s *section) Read(p []byte) (int, error) {
	if s.offset >= s.size {
		return 0, io.EOF
	}
	if s.offset < s.bufferAt || s.offset >= s.bufferAt+int64(len(s.buffer)) {
		if err := s.fill(); err != nil {
			return 0, err
		}
	}
	n := copy(p, s.buffer[s.offset-s.bufferAt:])
	s.offset += int64(n)
	return n, nil
}

func (s *section) fill() error {
	if s.buffer == nil {
		s.buffer = make([]byte, 0, min(s.size, sectionBufferSize))
	}
	if _, err := s.file.Seek(s.start+s.offset, io.SeekStart); err != nil {
		return err
	}
	n, err := io.ReadAtLeast(s.file, s.buffer[:min(int64(cap(s.buffer)), s.size-s.offset)], 1)
	s.buffer, s.bufferAt = s.buffer[:n], s.offset
	return err
}

func (s *section) Seek(offset int64, whence int) (int64, error) {
	switch whence {
	case io.SeekCurrent:
		offset += s.offset
	case io.SeekEnd:
		offset += s.size
	}
	if offset < 0 {
		return 0, errors.New("seek before the start of the sound")
	}
	s.offset = offset
	return offset, nil
}
