package assets

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing/fstest"
	"time"
)

// SaveFS is a file system that can hold saves. Storage calls it from one goroutine at a time, with
// paths as fs.FS takes them.
type SaveFS interface {
	fs.FS
	MkdirAll(name string, perm fs.FileMode) error
	WriteFile(name string, data []byte, perm fs.FileMode) error
	// Replace renames a file over another, so that a crash leaves one of the two whole.
	Replace(from, to string) error
	Remove(name string) error
}

// diskFS is a folder of this machine that no path or link leads out of.
type diskFS struct{ *os.Root }

func (s *Storage) addLocalVolume(path string) (*volume, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(path)
	if err != nil {
		return nil, err
	}
	return s.addVolume(diskFS{root}, path), nil
}

func (d diskFS) Open(name string) (fs.File, error) { return d.FS().Open(name) }

// ReadLink makes diskFS an fs.ReadLinkFS, without which fs.Lstat follows links.
func (d diskFS) ReadLink(name string) (string, error) { return d.Readlink(name) }

func (d diskFS) Replace(from, to string) error {
	if err := d.sync(from, os.O_WRONLY); err != nil {
		return err
	}
	if err := d.Rename(from, to); err != nil {
		return err
	}
	_ = d.sync(filepath.Dir(to), os.O_RDONLY) // Windows and some file systems cannot sync a folder
	return nil
}

func (d diskFS) sync(name string, flag int) error {
	file, err := d.OpenFile(name, flag, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// NewMemoryFS returns an empty SaveFS that lasts as long as the process.
func NewMemoryFS() SaveFS { return MemoryFSOf(fstest.MapFS{}) }

// MemoryFSOf returns a SaveFS that keeps its files in a map.
func MemoryFSOf(files fstest.MapFS) SaveFS { return memoryFS{files} }

type memoryFS struct{ fstest.MapFS }

func (m memoryFS) MkdirAll(name string, perm fs.FileMode) error {
	if name != "." {
		m.MapFS[name] = &fstest.MapFile{Mode: fs.ModeDir | perm}
	}
	return nil
}

func (m memoryFS) WriteFile(name string, data []byte, perm fs.FileMode) error {
	m.MapFS[name] = &fstest.MapFile{Data: append([]byte(nil), data...), Mode: perm, ModTime: time.Now()}
	return nil
}

func (m memoryFS) Replace(from, to string) error {
	file, ok := m.MapFS[from]
	if !ok {
		return fs.ErrNotExist
	}
	m.MapFS[to] = file
	return m.Remove(from)
}

func (m memoryFS) Chtimes(name string, _, modified time.Time) error {
	file, ok := m.MapFS[name]
	if !ok {
		return fs.ErrNotExist
	}
	file.ModTime = modified
	return nil
}

func (m memoryFS) Remove(name string) error {
	delete(m.MapFS, name)
	return nil
}
