package bundle

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"syscall/js"
	"testing/fstest"
	"time"

	"github.com/krkr/krkr/assets"
)

// Find returns the game that the page's script has downloaded, or nil if there is no such page.
func Find() (*Bundle, error) {
	page := js.Global().Get("krkrPage")
	if !page.Truthy() {
		return nil, nil
	}
	manifest, err := parseManifest([]byte(page.Get("manifest").String()))
	if err != nil {
		return nil, err
	}
	found := &Bundle{Manifest: manifest, Path: manifest.Game, Saves: loadSaves(page)}
	if manifest.Game != "" {
		blob := pageBytes{page.Get("archive")}
		found.Folders, err = OpenArchive(blob, blob.size())
	}
	return found, err
}

// pageBytes is a Uint8Array. A game stays in one, outside WebAssembly's memory, which is small and never shrinks.
type pageBytes struct{ js.Value }

func (b pageBytes) size() int64 { return int64(b.Length()) }

func (b pageBytes) ReadAt(p []byte, offset int64) (int, error) {
	n := js.CopyBytesToGo(p, b.Call("subarray", offset, offset+int64(len(p))))
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

// pageSaves keeps saves in memory and in the browser's database. A save is written under a temporary
// name and then renamed, so only renaming and removing reach the database.
type pageSaves struct {
	assets.SaveFS
	page js.Value
}

func loadSaves(page js.Value) pageSaves {
	files, saved := fstest.MapFS{}, page.Get("saves")
	for i := range saved.Length() {
		save := saved.Index(i)
		data := make([]byte, save.Get("data").Length())
		js.CopyBytesToGo(data, save.Get("data"))
		files[save.Get("name").String()] = &fstest.MapFile{Data: data, Mode: 0o666, ModTime: time.UnixMilli(int64(save.Get("modified").Float()))}
	}
	return pageSaves{assets.MemoryFSOf(files), page}
}

func (s pageSaves) Replace(from, to string) error {
	data, err := fs.ReadFile(s, from)
	if err != nil {
		return err
	}
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	if err := s.keep(to, array); err != nil {
		return err
	}
	return s.SaveFS.Replace(from, to)
}

func (s pageSaves) Remove(name string) error {
	return errors.Join(s.keep(name, js.Null()), s.SaveFS.Remove(name))
}

// keep stores a file, or with null removes it, and waits until the browser has done so.
func (s pageSaves) keep(name string, data js.Value) error {
	result := make(chan js.Value, 1)
	done := js.FuncOf(func(_ js.Value, args []js.Value) any {
		result <- args[0]
		return nil
	})
	defer done.Release()
	s.page.Call("keep", name, data, done)
	if failure := <-result; failure.Truthy() {
		return fmt.Errorf("the browser did not store it: %s", failure.String())
	}
	return nil
}
