package packer

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/krkr/krkr/assets/xp3"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func filesBelow(t *testing.T, folder string) (names []string) {
	must(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			names = append(names, name)
		}
		return err
	}))
	return names
}

func TestExtractionStaysInItsFolder(t *testing.T) {
	top := t.TempDir()
	path, target := filepath.Join(top, "a.xp3"), filepath.Join(top, "out")
	refused := []string{"../up", `..\up2`, "a/../../up3", "link/through", "bell\a", ""}
	file, err := os.Create(path)
	must(t, err, os.Mkdir(target, 0o777))
	if err := os.Symlink(top, filepath.Join(target, "link")); err != nil {
		t.Skip(err)
	}
	w := xp3.NewWriter(file)
	for _, name := range append(refused, "/rooted", `dir\kept`) {
		must(t, w.Add(name, strings.NewReader("x")))
	}
	must(t, w.Close(), file.Close())

	summary, err := Extract(t.Context(), path, target, Options{})
	if err == nil || strings.Count(err.Error(), "\n")+1 != len(refused) || summary.Files != 2 {
		t.Errorf("extracted %d files; error: %v", summary.Files, err)
	}
	if got, want := filesBelow(t, top), []string{"a.xp3", "out/dir/kept", "out/rooted"}; !slices.Equal(got, want) {
		t.Errorf("the files are %q, want %q", got, want)
	}
}

func TestInterruptionLeavesNoPartialFile(t *testing.T) {
	top := t.TempDir()
	folder, path := filepath.Join(top, "data"), filepath.Join(top, "data.xp3")
	must(t, os.Mkdir(folder, 0o777), os.WriteFile(filepath.Join(folder, "large"), make([]byte, 9<<20), 0o666))
	interrupted := func(transfer func(context.Context, string, string, Options) (Summary, error), from, to string, want ...string) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		_, err := transfer(ctx, from, to, Options{Progress: func(int64) io.Writer { return onWrite(cancel) }})
		if got := filesBelow(t, top); !errors.Is(err, context.Canceled) || !slices.Equal(got, want) {
			t.Errorf("the files are %q, want %q; error: %v", got, want, err)
		}
	}
	interrupted(Pack, folder, path, "data/large")
	_, err := Pack(t.Context(), folder, path, Options{})
	must(t, err)
	interrupted(Extract, path, filepath.Join(top, "out"), "data/large", "data.xp3")
}

type onWrite func()

func (f onWrite) Write(p []byte) (int, error) {
	f()
	return len(p), nil
}
