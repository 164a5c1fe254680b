package export

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"time"

	"github.com/krkr/krkr/assets/output"
	"github.com/krkr/krkr/engine/export/bundle"
)

// file is one file of an export, to be written at a slashed path.
type file struct {
	name       string
	size       int64
	modified   time.Time
	executable bool
	write      func(io.Writer) error
	// source is its storage name, if it is one of the game's.
	source string
}

func fileOf(name string, data []byte) file {
	return file{name: name, size: int64(len(data)), write: func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}}
}

// earlierFiles lists the files of the export that a folder holds. A folder with anything else in it is refused.
func earlierFiles(folder string) (map[string]int64, error) {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	earlier, err := bundle.ReadManifest(folder)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s is not empty, and holds no earlier export; name a new folder", folder)
	}
	return earlier.Files, err
}

// destination is the folder that an export is written to.
type destination struct {
	root *os.Root
	// progress is given every byte that is written.
	progress io.Writer
}

// replace writes an export over the earlier one's files, and leaves all others, such as saves.
func (d destination) replace(ctx context.Context, earlier map[string]int64, manifest *bundle.Manifest, files []file) error {
	// Until the end the manifest names both exports' files, so that one that is cut short can be tried again.
	manifest.Files = map[string]int64{}
	maps.Copy(manifest.Files, earlier)
	for _, f := range files {
		manifest.Files[f.name] = f.size
	}
	if err := d.writeManifest(manifest); err != nil {
		return err
	}
	// The old files go first, since a new one may differ from one of them only in letter case.
	for name := range earlier {
		if err := d.root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for folder := path.Dir(name); folder != "." && d.root.Remove(folder) == nil; { // as long as they are empty
			folder = path.Dir(folder)
		}
	}
	clear(manifest.Files)
	for _, f := range files {
		size, err := d.write(ctx, f)
		if err != nil {
			return fmt.Errorf("%s: %w", f.name, err)
		}
		manifest.Files[f.name] = size
	}
	return d.writeManifest(manifest)
}

func (d destination) writeManifest(manifest *bundle.Manifest) error {
	return output.WriteIn(d.root, bundle.ManifestName, func(to *os.File) error {
		encoder := json.NewEncoder(to)
		encoder.SetIndent("", "\t")
		return encoder.Encode(manifest)
	})
}

func (d destination) write(ctx context.Context, f file) (size int64, err error) {
	if err := d.root.MkdirAll(path.Dir(f.name), 0o777); err != nil {
		return 0, err
	}
	err = output.WriteIn(d.root, f.name, func(to *os.File) error {
		if err := f.write(io.MultiWriter(stopper(ctx.Err), to, d.progress)); err != nil {
			return err
		}
		if size, err = to.Seek(0, io.SeekCurrent); err == nil && f.executable {
			err = to.Chmod(0o755)
		}
		return err
	})
	return size, err
}

// stopper is a writer that fails once its function does.
type stopper func() error

func (s stopper) Write(p []byte) (int, error) { return len(p), s() }
