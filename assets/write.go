package assets

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"
	"unicode"
)

const (
	temporaryPrefix = ".krkr-"
	// abandonedAfter is the age at which a temporary file cannot belong to a running copy of the game.
	abandonedAfter = 24 * time.Hour
)

// WriteFile replaces a file, making its folders. A crash or a full disk leaves the old file or the new.
// A name in the game folder is kept in the save folder; one outside both gives ErrConfined.
func (s *Storage) WriteFile(name string, data []byte) error { return s.WriteBinary(name, "", data) }

// WriteBinary is WriteFile with a script's mode string. With an offset, such as "o1024", it overwrites
// that part of an existing file and keeps the rest.
func (s *Storage) WriteBinary(name, mode string, data []byte) error {
	if err := s.write(s.FullPath(name), parseMode(mode), data); err != nil {
		return fmt.Errorf("cannot write %w", named(name, err))
	}
	return nil
}

// Hold delays the last step of each write until Commit or Rollback, so that a file written in several
// steps changes on disk only once. The game reads its own writes meanwhile. Holds nest, as events do
// inside a modal dialog: the inner one's end settles every write so far, and the outer one goes on.
func (s *Storage) Hold() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.holds++
}

// Commit syncs the held writes, puts them in place, and ends one hold. With none it is cheap.
func (s *Storage) Commit() error { return s.endHold((*volume).commit) }

// Rollback drops the held writes, as a kill would, and ends one hold.
func (s *Storage) Rollback() {
	_ = s.endHold(func(v *volume, target string) error {
		v.discard(target)
		return nil
	})
}

func (s *Storage) endHold(settle func(v *volume, target string) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.holds = max(0, s.holds-1)
	var failures error
	for _, v := range s.volumes {
		if len(v.held) == 0 {
			continue
		}
		for _, target := range slices.Sorted(maps.Keys(v.held)) {
			if err := settle(v, target); err != nil {
				failures = errors.Join(failures, fmt.Errorf("cannot write %w", named(target, err)))
			}
		}
	}
	return failures
}

func (s *Storage) write(full string, mode accessMode, data []byte) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if medium, path := s.mediumOf(full); medium != nil {
		if data, err = s.content(full, mode, data); err != nil {
			return err
		}
		return medium.WriteFile(path, slices.Clone(data))
	}
	v, target, err := s.writeTarget(full)
	if err != nil {
		return err
	}
	if _, base := SplitName(full); base == "" {
		return errors.New("it names a folder")
	}
	defer s.forget(full, v, target)
	if data, err = s.content(full, mode, data); err != nil {
		v.discard(target) // the steps before this one are no save by themselves
		return err
	}
	if err := v.stage(target, data); err != nil || s.holds > 0 {
		return err
	}
	return v.commit(target)
}

// content returns all that a file holds once data has been written to it.
func (s *Storage) content(full string, mode accessMode, data []byte) ([]byte, error) {
	switch {
	case mode.offset > MaxFileSize-int64(len(data)):
		return nil, ErrTooLarge
	case mode.hasOffset:
		return s.patched(full, mode.offset, data)
	}
	return data, nil
}

// writeTarget returns where writes to a full name go, in the letter case of whatever exists already.
func (s *Storage) writeTarget(full string) (*volume, string, error) {
	if strings.Contains(full, archiveDelimiter) {
		return nil, "", errors.New("archives are read-only")
	}
	m, rest := s.mountOf(full)
	if m.writable.volume == nil {
		return nil, "", ErrConfined
	}
	if strings.ContainsFunc(rest, func(r rune) bool { return unicode.IsControl(r) || strings.ContainsRune(`:*?"<|`, r) }) {
		return nil, "", errors.New("the name has a character that file names may not")
	}
	if slices.ContainsFunc(strings.Split(rest, "/"), isHiddenName) {
		return nil, "", ErrConfined
	}
	v := m.writable.volume
	found, missing := v.root().walk(m.writable.path + rest)
	if missing == "" && found.dir && !strings.HasSuffix(full, "/") {
		return nil, "", errors.New("it is a folder")
	}
	// Something that exists but was not listed is out of reach, such as a link to a hidden folder.
	if first, _, _ := strings.Cut(missing, "/"); first != "" {
		if info, err := fs.Lstat(v.files, path.Join(found.path, first)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return nil, "", ErrConfined
		}
	}
	return v, path.Join(found.path, missing), nil
}

// patched returns a file's content with data laid over it at offset.
func (s *Storage) patched(full string, offset int64, data []byte) ([]byte, error) {
	found, err := s.locateFile(full)
	if err != nil {
		return nil, err
	}
	file, err := found.open()
	if err != nil {
		return nil, err
	}
	content, err := readFrom(file, 0)
	if err != nil {
		return nil, err
	}
	if grow := int(offset) + len(data) - len(content); grow > 0 {
		content = append(content, make([]byte, grow)...)
	}
	copy(content[offset:], data)
	return content, nil
}

// forget drops what is cached about a file that has changed, and about the folders above it.
func (s *Storage) forget(full string, v *volume, target string) {
	for target != "." {
		target = path.Dir(target)
		delete(v.listings, target)
	}
	for _, p := range s.autoPaths {
		if strings.HasPrefix(full, p.folder) || strings.HasPrefix(p.folder, full) {
			p.index = nil
		}
	}
	delete(s.archives, full)
}

// saves returns the files of a volume that is some mount's writable side.
func (v *volume) saves() SaveFS { return v.files.(SaveFS) } //nolint:forcetypeassert // true of every such volume

func temporaryName(folder string) string { return path.Join(folder, temporaryPrefix+rand.Text()) }

// stage writes data beside target. If that fails, earlier steps are dropped too, so the old file stays.
func (v *volume) stage(target string, data []byte) error {
	v.discard(target)
	if err := v.saves().MkdirAll(path.Dir(target), 0o777); err != nil {
		return err
	}
	v.held[target] = temporaryName(path.Dir(target))
	err := v.saves().WriteFile(v.held[target], data, 0o666)
	if err != nil {
		v.discard(target)
	}
	return err
}

func (v *volume) commit(target string) error {
	if err := v.saves().Replace(v.held[target], target); err != nil {
		v.discard(target)
		return err
	}
	delete(v.held, target)
	return nil
}

func (v *volume) discard(target string) {
	if temporary, ok := v.held[target]; ok {
		_ = v.saves().Remove(temporary) // it is hidden, and swept up later if this fails
		delete(v.held, target)
		delete(v.listings, path.Dir(target))
	}
}

// sweep removes the temporary files that killed runs have left in the top folder.
func (v *volume) sweep() {
	entries, _ := fs.ReadDir(v.files, ".")
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), temporaryPrefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = v.saves().Remove(entry.Name())
		}
	}
}

// MakeFolder makes a folder and its parents, under the same rules as WriteFile.
func (s *Storage) MakeFolder(name string) error {
	full := asFolder(s.FullPath(name))
	s.mu.Lock()
	defer s.mu.Unlock()
	v, target, err := s.writeTarget(full)
	if err != nil {
		return named(name, err)
	}
	defer s.forget(full, v, target)
	return named(name, v.saves().MkdirAll(target, 0o777))
}

// Remove deletes a file that the game has written, or an empty folder, whose name ends in a slash.
func (s *Storage) Remove(name string) error {
	full := s.FullPath(name)
	s.mu.Lock()
	defer s.mu.Unlock()
	v, target, err := s.writeTarget(full)
	if err != nil {
		return named(name, err)
	}
	defer s.forget(full, v, target)
	_, wasHeld := v.held[target]
	v.discard(target)
	if err := v.saves().Remove(target); err != nil && (!wasHeld || !errors.Is(err, fs.ErrNotExist)) {
		return named(name, err)
	}
	return nil
}
