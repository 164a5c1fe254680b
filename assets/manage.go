package assets

import (
	"errors"
	"io/fs"
	"path"
	"time"
)

// Move renames a file that the game has written to a name that is free, under the rules of WriteFile.
// It takes effect at once, even during a hold, and a crash leaves the file under one of its names.
func (s *Storage) Move(from, to string) error {
	from, to = s.FullPath(from), s.FullPath(to)
	s.mu.Lock()
	defer s.mu.Unlock()
	v, source, err := s.writeTarget(from)
	if err != nil {
		return named(from, err)
	}
	other, target, err := s.writeTarget(to)
	if err != nil {
		return named(to, err)
	}
	if _, taken := s.locateOnVolumes(to); taken {
		return named(to, fs.ErrExist)
	}
	if other != v {
		return named(to, errors.New("a file cannot move between the save folder and a picked file"))
	}
	defer s.forget(from, v, source)
	defer s.forget(to, v, target)
	if _, isHeld := v.held[source]; isHeld {
		if err := v.commit(source); err != nil {
			return named(from, err)
		}
	}
	if err := v.saves().MkdirAll(path.Dir(target), 0o777); err != nil {
		return named(to, err)
	}
	return named(from, v.saves().Replace(source, target))
}

// SetModTime changes the date of a file or folder that the game has written, if its SaveFS has a method
// Chtimes like os.Root's.
func (s *Storage) SetModTime(name string, modified time.Time) error {
	full := s.FullPath(name)
	s.mu.Lock()
	defer s.mu.Unlock()
	v, target, err := s.writeTarget(full)
	if err != nil {
		return named(name, err)
	}
	dated, ok := v.files.(interface {
		Chtimes(name string, accessed, modified time.Time) error
	})
	if !ok {
		return named(name, errors.ErrUnsupported)
	}
	return named(name, dated.Chtimes(volumeNode{volume: v, path: target}.content(), modified, modified))
}
