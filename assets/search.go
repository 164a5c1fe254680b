package assets

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// node is a file or folder that has been found, on a volume or in an archive.
type node interface {
	isDir() bool
	stat() (Info, error)
	open() (File, error)
}

// autoPath is a folder in which names are sought.
type autoPath struct {
	folder string
	index  map[string]node // what it holds, by key; nil until it is needed
}

// AddAutoPath makes folder the first place where names are sought, unless it is on the auto path already.
// Its name must end in a delimiter; it need not exist.
func (s *Storage) AddAutoPath(folder string) error {
	return s.editAutoPaths(folder, func(full string, at int) {
		if at < 0 {
			s.autoPaths = append(s.autoPaths, &autoPath{folder: full})
		}
	})
}

// RemoveAutoPath takes folder off the auto path.
func (s *Storage) RemoveAutoPath(folder string) error {
	return s.editAutoPaths(folder, func(_ string, at int) {
		if at >= 0 {
			s.autoPaths = slices.Delete(s.autoPaths, at, at+1)
		}
	})
}

func (s *Storage) editAutoPaths(folder string, edit func(full string, at int)) error {
	if folder == "" || folder != asFolder(folder) {
		return fmt.Errorf(`%s: an auto path must end in /, \ or >`, folder)
	}
	full := s.FullPath(folder)
	s.mu.Lock()
	defer s.mu.Unlock()
	edit(full, slices.IndexFunc(s.autoPaths, func(p *autoPath) bool { return p.folder == full }))
	return nil
}

// search finds a file as it is named, and otherwise on the auto path.
func (s *Storage) search(name string) (string, node, error) {
	full := s.FullPath(name)
	_, base := SplitName(full)
	if base == "" {
		return "", nil, ErrNotFound
	}
	found, err := s.locateFile(full)
	if !errors.Is(err, ErrNotFound) {
		return full, found, err
	}
	if err := s.indexAutoPaths(); err != nil {
		return "", nil, err
	}
	onDisk := diskKey(base)
	for _, path := range slices.Backward(s.autoPaths) {
		if !strings.HasPrefix(path.folder, scheme) {
			_, exact := SplitName(name)
			if found, err := s.locateOnMedium(path.folder + exact); err == nil {
				return path.folder + exact, found, nil
			}
			continue
		}
		key := onDisk
		if strings.Contains(path.folder, archiveDelimiter) {
			key = base
		}
		if found, ok := path.index[key]; ok && !found.isDir() {
			return path.folder + base, found, nil
		}
	}
	return "", nil, ErrNotFound
}

func (s *Storage) indexAutoPaths() error {
	for _, path := range s.autoPaths {
		if path.index != nil {
			continue
		}
		index, err := s.children(path.folder)
		if errors.Is(err, ErrNotFound) {
			index = map[string]node{}
		} else if err != nil {
			return err
		}
		path.index = index
	}
	return nil
}

// locateFile finds the file with exactly this full name.
func (s *Storage) locateFile(full string) (node, error) {
	if !strings.HasPrefix(full, scheme) {
		return s.locateOnMedium(full)
	}
	outer, member, inArchive := strings.Cut(full, archiveDelimiter)
	if !inArchive {
		if found, ok := s.locateOnVolumes(full); ok && !found.isDir() {
			return found, nil
		}
		if s.placeholders[full] {
			return memoryFile{}, nil
		}
		return nil, ErrNotFound
	}
	a, err := s.archive(outer)
	if err != nil {
		return nil, err
	}
	folder, base := SplitName(member)
	if found, ok := a.folders[folder][base]; ok && !found.isDir() {
		return found, nil
	}
	return nil, ErrNotFound
}

// locateFolder finds the folder with this full name, which ends in a delimiter.
func (s *Storage) locateFolder(full string) (node, error) {
	outer, member, inArchive := strings.Cut(full, archiveDelimiter)
	if !inArchive {
		if found, ok := s.locateOnVolumes(full); ok && found.isDir() {
			return found, nil
		}
		return nil, ErrNotFound
	}
	a, err := s.archive(outer)
	if err != nil {
		return nil, err
	}
	if _, ok := a.folders[member]; !ok {
		return nil, ErrNotFound
	}
	return archiveFolder{archive: a}, nil
}

// children returns what a folder holds, by key. The caller must not change the map.
func (s *Storage) children(full string) (map[string]node, error) {
	folder, err := s.locateFolder(full)
	if err != nil {
		return nil, err
	}
	if inside, ok := folder.(archiveFolder); ok {
		_, member, _ := strings.Cut(full, archiveDelimiter)
		return inside.archive.folders[member], nil
	}
	return s.childrenOnVolumes(full), nil
}
