// Package output writes the files that krkr itself makes, each whole or not at all.
package output

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
)

// ErrExists reports a file that is in the way.
var ErrExists = errors.New("exists already; use --force to replace it")

// WriteIn fills a temporary file, and gives it its name below root if that succeeds.
func WriteIn(root *os.Root, name string, fill func(*os.File) error) error {
	temporary := filepath.Join(filepath.Dir(name), ".krkr-"+rand.Text())
	file, err := root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if err = errors.Join(fill(file), file.Close()); err == nil {
		err = root.Rename(temporary, name)
	}
	if err != nil {
		return errors.Join(err, root.Remove(temporary))
	}
	return nil
}

// Write is [WriteIn] for a path, whose folder it makes if need be. It replaces only files and links.
func Write(path string, fill func(*os.File) error) error {
	if info, err := os.Lstat(path); err == nil && info.Mode().Type()&^os.ModeSymlink != 0 {
		return errors.New(path + " is not a file, and cannot be replaced")
	}
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	return errors.Join(WriteIn(root, filepath.Base(path), fill), root.Close())
}
