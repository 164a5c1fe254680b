package packer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/krkr/krkr/assets/output"
	"github.com/krkr/krkr/assets/xp3"
)

type input struct {
	path, name string
	size       int64
}

// Pack makes an archive of the files in and below a folder, but for hidden ones.
func Pack(ctx context.Context, folder, path string, options Options) (summary Summary, err error) {
	previous, err := os.Lstat(path)
	if err == nil && !options.Force {
		return summary, fmt.Errorf("%s %w", path, output.ErrExists)
	}
	inputs, err := gather(folder, previous)
	if err != nil {
		return summary, err
	}
	for _, in := range inputs {
		summary.Files, summary.Size = summary.Files+1, summary.Size+in.size
	}
	progress := options.progress(summary.Size)
	err = output.Write(path, func(file *os.File) error {
		writer := xp3.NewWriter(file)
		for _, in := range inputs {
			if err := add(ctx, writer, in, progress); err != nil {
				return err
			}
		}
		err := writer.Close()
		summary.StoredSize = writer.Size()
		return errors.Join(err, file.Sync())
	})
	return summary, err
}

func add(ctx context.Context, writer *xp3.Writer, in input, progress io.Writer) error {
	file, err := os.Open(in.path)
	if err != nil {
		return err
	}
	if err := errors.Join(writer.Add(in.name, watch(ctx, file, progress)), file.Close()); err != nil {
		return fmt.Errorf("%s: %w", in.path, err)
	}
	return nil
}

// gather lists the files to pack, leaving out the archive that is being replaced.
func gather(folder string, previous fs.FileInfo) ([]input, error) {
	if info, err := os.Stat(folder); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s: is not a folder", folder)
	}
	var inputs []input
	taken := map[string]string{}
	// The final separator makes the walk enter a folder that is given by a link.
	top := filepath.Clean(folder) + string(filepath.Separator)
	err := filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		isHidden := err == nil && path != top && strings.HasPrefix(entry.Name(), ".")
		switch {
		case isHidden && entry.IsDir():
			return fs.SkipDir
		case err != nil, isHidden, entry.IsDir():
			return err
		}
		info, err := os.Stat(path)
		if err != nil || previous != nil && os.SameFile(info, previous) {
			return err
		}
		name, err := filepath.Rel(top, path)
		name = norm.NFC.String(filepath.ToSlash(name)) // macOS stores kana decomposed; scripts do not
		key := strings.ToLower(name)
		switch {
		case !info.Mode().IsRegular():
			return fmt.Errorf("%s: only files, and links to files, can be packed", path)
		case strings.ContainsAny(name, `\>`):
			return fmt.Errorf(`%s: a name in an archive cannot hold \ or >`, path)
		case taken[key] != "":
			return fmt.Errorf("%s and %s differ only in letter case, which games ignore", taken[key], path)
		}
		taken[key], inputs = path, append(inputs, input{path, name, info.Size()})
		return err
	})
	if err == nil && len(inputs) == 0 {
		err = fmt.Errorf("%s: holds no files to pack", folder)
	}
	return inputs, err
}
