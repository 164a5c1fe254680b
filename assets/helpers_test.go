package assets_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/krkr/krkr/assets"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tree writes files into a new folder, and returns its path.
func tree(t testing.TB, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, content := range files {
		path := filepath.Join(root, filepath.FromSlash(name))
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(content), 0o666))
	}
	return root
}

// contents reads every file below a folder, by its slashed path.
func contents(t testing.TB, root string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(root, name))
		files[name] = string(data)
		return err
	}))
	return files
}

func open(t testing.TB, path string, options assets.Options) *assets.Storage {
	t.Helper()
	if options.ConfigDir == "" {
		options.ConfigDir = t.TempDir()
	}
	files, err := assets.Open(path, options)
	must(t, err)
	t.Cleanup(func() { must(t, files.Close()) })
	return files
}

func expectContent(t testing.TB, files *assets.Storage, name, want string) {
	t.Helper()
	if got, err := files.ReadFile(name); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", name, got, err, want)
	}
}

func link(t testing.TB, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skipf("this system makes no links: %v", err)
	}
}
