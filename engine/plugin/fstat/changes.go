package fstat

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

func (m *module) installChanges() {
	for _, suffix := range []string{"", "NoNormalize"} {
		m.attemptOnFolder("createDirectory"+suffix, m.createFolder)
		m.attempt("copyFile"+suffix, 2, func(c *script.Call) error { return m.copyFile(c.String(0), c.String(1), c.Bool(2)) })
	}
	m.attemptOnFolder("removeDirectory", m.removeFolder)
	m.attempt("deleteFile", 1, func(c *script.Call) error { return m.deleteFile(c.String(0)) })
	m.attempt("moveFile", 2, func(c *script.Call) error { return m.move(c.String(0), c.String(1)) })
	m.attempt("truncateFile", 2, m.truncate)
	native.Procedure(m.storages, "exportFile", 2, func(c *script.Call) error {
		data, err := m.files.ReadFile(c.String(0))
		if err != nil {
			return err
		}
		return m.files.WriteFile(c.String(1), data)
	})
}

// checkParent fails unless the folder that would hold name exists.
func (m *module) checkParent(name string) error {
	parent, _ := assets.SplitName(strings.TrimSuffix(m.files.FullPath(name), "/"))
	return m.checkFolder(parent)
}

func (m *module) createFolder(folder string) error {
	if _, err := m.stat(strings.TrimSuffix(folder, "/")); err == nil {
		return fs.ErrExist
	}
	if err := m.checkParent(folder); err != nil {
		return err
	}
	return m.files.MakeFolder(folder)
}

func (m *module) removeFolder(folder string) error {
	if entries, err := m.files.List(folder); err != nil || len(entries) > 0 {
		return cmp.Or(err, fs.ErrExist)
	}
	return m.files.Remove(folder)
}

func (m *module) deleteFile(name string) error {
	if err := m.checkFile(name); err != nil {
		return err
	}
	return m.files.Remove(name)
}

func inArchive(name string) bool { return strings.Contains(name, ">") }

// copyFile copies a real file, which it seeks on the auto path too, with its date.
func (m *module) copyFile(from, to string, keepExisting bool) error {
	source, err := m.files.Stat(from)
	switch {
	case err != nil:
		return err
	case inArchive(source.Name):
		return assets.ErrNotFound
	case source.Name == m.files.FullPath(to), keepExisting && m.checkFile(to) == nil:
		return fs.ErrExist
	}
	data, err := m.files.ReadFile(from)
	if err = cmp.Or(err, m.checkParent(to)); err != nil {
		return err
	}
	if err := m.files.WriteFile(to, data); err != nil {
		return err
	}
	// In the game folder, the date says which of two copies is read, so there it must be the present.
	if strings.HasPrefix(m.files.FullPath(to), m.files.Folders().Save) {
		_ = m.files.SetModTime(to, source.ModTime) // the copy is good without it
	}
	return nil
}

// move renames a file, or a folder with all that it holds.
func (m *module) move(from, to string) error {
	source, err := m.stat(from)
	to = strings.TrimSuffix(m.files.FullPath(to), "/")
	if err = cmp.Or(err, m.checkParent(to)); err != nil || to == strings.TrimSuffix(source.Name, "/") {
		return err
	}
	if !source.IsDir {
		return m.files.Move(source.Name, to)
	}
	if strings.HasPrefix(to, source.Name) {
		return errors.New("a folder cannot move into itself")
	}
	// Only the save folder's own files can be taken away, and half a move would be worse than none.
	if !strings.HasPrefix(source.Name, m.files.Folders().Save) {
		return fmt.Errorf("%s: %w", from, assets.ErrConfined)
	}
	entries, err := m.files.List(source.Name)
	if err == nil {
		err = m.createFolder(to + "/")
	}
	for i := 0; i < len(entries) && err == nil; i++ {
		err = m.move(source.Name+entries[i].Name, to+"/"+entries[i].Name)
	}
	if err != nil {
		return err
	}
	return m.files.Remove(source.Name)
}

// truncate cuts a file to a size, or pads it with zeros.
func (m *module) truncate(c *script.Call) error {
	name, size := c.String(0), c.Int64(1)
	if err := cmp.Or(c.Err(), m.checkFile(name)); err != nil {
		return err
	}
	if size < 0 || size > assets.MaxFileSize {
		return assets.ErrTooLarge
	}
	data, err := m.files.ReadFile(name)
	if err != nil {
		return err
	}
	resized := make([]byte, size)
	copy(resized, data)
	return m.files.WriteFile(name, resized)
}

// temporaryFiles are deleted when their object goes. A folder's name ends in a slash.
type temporaryFiles struct{ names []string }

func (m *module) installTemporaryFiles() {
	class := script.NewClass(m.env.VM, "TemporaryFiles", func(*script.Call) (*temporaryFiles, error) { return &temporaryFiles{}, nil })
	for method, check := range map[string]func(string) error{"entry": m.checkFile, "entryFolder": m.checkFolder} {
		class.Method(method, 1, func(t *temporaryFiles, c *script.Call) (script.Value, error) {
			if check(c.String(0)) != nil {
				return script.Bool(false), nil
			}
			info, err := m.stat(c.String(0))
			t.names = append(t.names, info.Name)
			return script.Bool(true), err
		})
	}
	class.OnInvalidate(func(t *temporaryFiles) {
		// What a folder holds sorts after it, and must go first.
		slices.Sort(t.names)
		for _, name := range slices.Backward(t.names) {
			m.outcome("TemporaryFiles", m.files.Remove(name))
		}
	})
}
