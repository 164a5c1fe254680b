package assets

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// mount gives a game access to the names under prefix. A name that no mount covers does not exist.
type mount struct {
	prefix string // a folder's full name, or one file's
	// Files are written to writable, and read from whichever of the two has the newer copy.
	readOnly, writable place
	foldersOnly        bool // files directly in the folder are out of reach
}

// place is a folder or file on a volume, which need not exist yet. The zero place is nowhere.
type place struct {
	volume *volume
	path   string // a folder's ends in a slash, or is empty
}

func (p place) find(rest string) (volumeNode, bool) {
	if p.volume == nil {
		return volumeNode{}, false
	}
	found, missing := p.volume.root().walk(p.path + rest)
	return found, missing == ""
}

// addMount puts m ahead of every mount that is no more specific.
func (s *Storage) addMount(m mount) {
	s.mounts = slices.Insert(s.mounts, 0, m)
	slices.SortStableFunc(s.mounts, func(a, b mount) int { return len(b.prefix) - len(a.prefix) })
}

// mountOf returns the mount that covers a full name, and the rest of the name. It may be the zero mount.
func (s *Storage) mountOf(full string) (mount, string) {
	for _, m := range s.mounts {
		if rest, ok := strings.CutPrefix(full, m.prefix); ok && (rest == "" || strings.HasSuffix(m.prefix, "/")) {
			if m.foldersOnly && !strings.Contains(rest, "/") {
				break
			}
			return m, rest
		}
	}
	return mount{}, ""
}

func (s *Storage) locateOnVolumes(full string) (volumeNode, bool) {
	m, rest := s.mountOf(full)
	original, hasOriginal := m.readOnly.find(rest)
	written, hasWritten := m.writable.find(rest)
	switch {
	case hasOriginal && hasWritten:
		return newer(original, written), true
	case hasOriginal:
		return original, true
	}
	return written, hasWritten
}

func newer(original, written volumeNode) volumeNode {
	a, errOriginal := original.stat()
	b, errWritten := written.stat()
	if errWritten != nil || errOriginal == nil && a.ModTime.After(b.ModTime) {
		return original
	}
	return written
}

func (s *Storage) childrenOnVolumes(full string) map[string]node {
	m, rest := s.mountOf(full)
	children := map[string]node{}
	for _, p := range []place{m.readOnly, m.writable} {
		folder, ok := p.find(rest)
		if !ok || !folder.dir {
			continue
		}
		for key, child := range folder.volume.list(folder.path, true) {
			if original, ok := children[key].(volumeNode); ok {
				child = newer(original, child)
			}
			children[key] = child
		}
	}
	return children
}

// LocalName returns the path on this machine that a name stands for, whether or not the file exists.
// It is for showing to the player: opening it would bypass confinement.
func (s *Storage) LocalName(name string) (string, error) {
	full := s.FullPath(name)
	if !strings.HasPrefix(full, scheme) || strings.Contains(full, archiveDelimiter) {
		return "", fmt.Errorf("%s: not a local file", name)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	m, rest := s.mountOf(full)
	p := m.readOnly
	if p.volume == nil {
		p = m.writable
	}
	if p.volume == nil || p.volume.local == "" {
		return filepath.FromSlash(full[len(scheme)-1:]), nil
	}
	found, missing := p.volume.root().walk(p.path + rest)
	local := filepath.Join(p.volume.local, found.path, missing)
	if strings.HasSuffix(full, "/") {
		local += string(filepath.Separator)
	}
	return local, nil
}

// Grant lets the game read one file that the player has picked, or write it too, and returns its name.
func (s *Storage) Grant(path string, writable bool) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if isHiddenName(filepath.Base(path)) {
		return "", named(path, errors.New("hidden files are out of a game's reach"))
	}
	full := nameOfLocal(path)
	s.mu.Lock()
	defer s.mu.Unlock()
	current, _ := s.mountOf(full)
	if _, ok := s.locateOnVolumes(full); ok && (!writable || current.readOnly.volume == nil) {
		return full, nil
	}
	folder, err := s.addLocalVolume(filepath.Dir(path))
	if err != nil {
		return "", err
	}
	if file := (place{folder, filepath.Base(path)}); writable {
		s.addMount(mount{prefix: full, writable: file})
	} else {
		s.addMount(mount{prefix: full, readOnly: file})
	}
	return full, nil
}
