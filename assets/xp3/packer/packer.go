// Package packer moves files between folders and XP3 archives, for the command krkr xp3.
//
// Everything streams. A file appears under its name only once it is whole.
package packer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/krkr/krkr/assets/xp3"
)

// Options adjust Pack and Extract.
type Options struct {
	// Force allows existing files to be replaced.
	Force bool
	// Progress, if set, is told the number of bytes to come, and returns a writer that is given them.
	Progress func(total int64) io.Writer
}

func (o Options) progress(total int64) io.Writer {
	if o.Progress == nil {
		return io.Discard
	}
	return o.Progress(total)
}

// Summary is what Pack or Extract has done.
type Summary struct {
	Files int
	// Size is that of the files, and StoredSize what they take in the archive.
	Size, StoredSize int64
	// BadChecksums counts the extracted files that are not what was packed, as in a protected archive.
	BadChecksums int
}

// withArchive opens the archive at path for the length of a call.
func withArchive(path string, use func(*xp3.Archive) error) (err error) {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.IsDir() {
		return fmt.Errorf("%s: is a folder, not an archive", path)
	}
	archive, err := xp3.Open(file, info.Size())
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return use(archive)
}

// List returns the members of the archive at path.
func List(path string) (members []xp3.Member, err error) {
	err = withArchive(path, func(archive *xp3.Archive) error {
		members = archive.Members
		return nil
	})
	return members, err
}

// watched is a reader that stops when a context does.
type watched struct {
	io.Reader
	stopped func() error
}

func watch(ctx context.Context, r io.Reader, progress io.Writer) io.Reader {
	return watched{io.TeeReader(r, progress), ctx.Err}
}

func (w watched) Read(p []byte) (int, error) {
	if err := w.stopped(); err != nil {
		return 0, err
	}
	return w.Reader.Read(p)
}
