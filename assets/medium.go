package assets

import (
	"bytes"
	"hash/crc32"
	"io"
	"strings"
	"time"
)

// Medium holds files outside any folder, under names such as "var://./a/b", whose letter case is kept.
// It is given the part after "://./". It must not call the Storage.
type Medium interface {
	// ReadFile returns bytes that nobody will change.
	ReadFile(path string) (data []byte, found bool)
	// WriteFile may keep data.
	WriteFile(path string, data []byte) error
}

// AddMedium gives the names that start with name and "://./" to a medium. From then on s belongs
// to the calling goroutine, so the medium needs no lock.
func (s *Storage) AddMedium(name string, medium Medium) {
	if s.media == nil {
		s.media = map[string]Medium{}
	}
	s.media[fold(name)] = medium
}

// Background returns the same files without the media, for any goroutine.
func (s *Storage) Background() *Storage { return &Storage{storageState: s.storageState} }

func (s *Storage) mediumOf(full string) (Medium, string) {
	name, path, found := strings.Cut(full, "://./")
	if !found {
		return nil, ""
	}
	return s.media[name], path
}

func (s *Storage) locateOnMedium(full string) (node, error) {
	if medium, path := s.mediumOf(full); medium != nil {
		if data, found := medium.ReadFile(path); found {
			return memoryFile{data}, nil
		}
	}
	return nil, ErrNotFound
}

// AddPlaceholder makes a name stand for an empty file where there is no real one. Listings leave it out.
func (s *Storage) AddPlaceholder(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.placeholders[s.FullPath(name)] = true
}

// memoryFile is a file of a medium, or a placeholder.
type memoryFile struct{ data []byte }

func (memoryFile) isDir() bool { return false }

// stat gives the checksum in place of a date, so that caches see a change.
func (f memoryFile) stat() (Info, error) {
	return Info{Size: int64(len(f.data)), ModTime: time.Unix(0, int64(crc32.ChecksumIEEE(f.data)))}, nil
}

func (f memoryFile) open() (File, error) {
	content := bytes.NewReader(f.data)
	return sectionFile{io.NewSectionReader(content, 0, content.Size()), io.NopCloser(content)}, nil
}
