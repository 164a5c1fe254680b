package assets

import (
	"errors"
	"hash/adler32"
	"io"

	"github.com/krkr/krkr/assets/xp3"
)

// FilterScript is the file in the game folder with which a player says how to read protected archives.
const FilterScript = "xp3filter.tjs"

// ErrProtected reports a member that is not what was packed.
var ErrProtected = errors.New("the archive looks protected (encrypted): this file is garbage and fails its checksum; " +
	"the game needs a matching " + FilterScript + " beside its archives")

// Filter undoes the protection of archives. Given a member and its archive's full name, it returns the
// function that restores the bytes read at an offset, or nil. Any goroutine may call either.
type Filter func(archive string, member *xp3.Member) (Restorer, error)

// Restorer changes data, which was read at an offset of one member, in place.
type Restorer func(offset int64, data []byte) error

// SetFilter passes the archive members that are opened from now on through a filter.
func (s *Storage) SetFilter(filter Filter) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.filter = filter
}

type filteredFile struct {
	File
	restore Restorer
}

func (f filteredFile) Read(p []byte) (int, error) {
	offset, err := f.Seek(0, io.SeekCurrent)
	if err != nil {
		return 0, err
	}
	n, err := f.File.Read(p)
	if n > 0 {
		if err := f.restore(offset, p[:n]); err != nil {
			return 0, err
		}
	}
	return n, err
}

// Diagnose is for a file whose content made no sense. It returns ErrProtected if the file is an archive's
// member that fails its checksum, and otherwise the error given.
func (s *Storage) Diagnose(name string, failure error) error {
	s.mu.Lock()
	full, found, _ := s.search(name)
	s.mu.Unlock()
	in, ok := found.(archiveMember)
	if !ok || !in.member.HasChecksum {
		return failure
	}
	if data, err := s.ReadFile(full); err != nil || adler32.Checksum(data) == in.member.Checksum {
		return failure
	}
	_, base := SplitName(full)
	return named(in.archive.info.Name+archiveDelimiter+base, ErrProtected)
}
