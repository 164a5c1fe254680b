package convert

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/krkr/krkr/assets/images/format"
)

// An input is a file that the user named, or one found in a folder.
type input struct {
	path string
	// name is the path below the folder that was searched, or the base name of a file that was named.
	name  string
	found bool
	err   error
}

// gather lists each input once. It does not enter hidden folders or the folder skip, which may be nil.
func gather(paths []string, skip fs.FileInfo) []input {
	var inputs []input
	seen := map[string]bool{}
	for _, path := range paths {
		for _, in := range search(path, skip) {
			if key := absolute(in.path); !seen[key] {
				seen[key], inputs = true, append(inputs, in)
			}
		}
	}
	return inputs
}

func search(folder string, skip fs.FileInfo) (inputs []input) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return []input{{path: folder, name: filepath.Base(folder), err: err}}
	}
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error { // faults become inputs
		path := filepath.Join(folder, filepath.FromSlash(name))
		switch hidden := strings.HasPrefix(filepath.Base(name), "."); {
		case err != nil:
			inputs = append(inputs, input{path: path, err: err})
		case name == ".":
		case entry.IsDir():
			if info, err := entry.Info(); hidden || err == nil && skip != nil && os.SameFile(info, skip) {
				return fs.SkipDir
			}
		case !hidden && kindOf(name) != "":
			inputs = append(inputs, input{path: path, name: filepath.FromSlash(name), found: true})
		}
		return nil
	})
	if inputs == nil {
		return []input{{path: folder, err: errors.New("the folder holds no pictures")}}
	}
	return inputs
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// fold returns what a path has in common with those that a game cannot tell from it.
func fold(path string) string { return strings.ToLower(absolute(path)) }

// listings finds files by their folded paths, reading each folder once.
type listings struct {
	read  map[string]bool
	files map[string]string
}

func newListings() listings { return listings{map[string]bool{}, map[string]string{}} }

// picture returns the picture that a path without an extension stands for, or "".
func (l listings) picture(stem, preferredExtension string) string {
	if folder := filepath.Dir(stem); !l.read[folder] {
		l.read[folder] = true
		entries, _ := os.ReadDir(folder) // a folder that cannot be listed has no companions
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			l.files[fold(path)] = path
		}
	}
	for _, extension := range append([]format.Extension{{Text: preferredExtension}}, extensions()...) {
		if path := l.files[fold(stem+extension.Text)]; kindOf(path) != "" {
			return path
		}
	}
	return ""
}

// isProvince reports whether a file is the province image of a picture beside it.
func (l listings) isProvince(path string) bool {
	stem := withoutExtension(path)
	owner := stem[:max(len(stem)-len(format.ProvinceSuffix), 0)]
	return strings.EqualFold(stem[len(owner):], format.ProvinceSuffix) && l.picture(owner, "") != ""
}

// maxFileSize is more than the largest picture takes uncompressed.
const maxFileSize = 1 << 30

func readFile(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a file")
	case info.Size() > maxFileSize:
		return nil, fmt.Errorf("it is over the limit of %d MiB", maxFileSize>>20)
	}
	return os.ReadFile(path)
}

// named puts a file's name before an error that does not begin with it.
func named(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok && inner.Path == path {
		err = inner.Err
	}
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", path, err)
}

// Description is what the start of a file says about it.
type Description struct {
	Path string
	Size int64
	format.Header
	Err error
}

// Describe reads the headers of files, and of the pictures in folders.
func Describe(paths []string) (all []Description) {
	for _, in := range gather(paths, nil) {
		d := Description{Path: in.path, Err: in.err}
		var data []byte
		if d.Err == nil {
			data, d.Err = readFile(in.path)
		}
		if d.Err == nil {
			d.Header, d.Err = format.ReadAnyHeader(data)
		}
		d.Size, d.Err = int64(len(data)), named(in.path, d.Err)
		all = append(all, d)
	}
	return all
}
