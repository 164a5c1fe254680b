package assets_test

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/krkr/krkr/assets"
)

// saveBookmark writes a slot in KAG's two steps.
func saveBookmark(files *assets.Storage, thumbnail, data string) error {
	name := files.Folders().Save + "slot"
	if err := files.WriteFile(name, []byte(thumbnail)); err != nil {
		return err
	}
	return files.WriteBinary(name, fmt.Sprint("o", len(thumbnail)), []byte(data))
}

func gameWithSave(t *testing.T) (files *assets.Storage, expectOnDisk func(slot string)) {
	game := tree(t, map[string]string{"startup.tjs": "", "savedata/slot": "old"})
	return open(t, game, assets.Options{}), func(slot string) {
		t.Helper()
		saves := contents(t, filepath.Join(game, "savedata"))
		if saves["slot"] != slot {
			t.Errorf("the disk has %q, want %q", saves, slot)
		}
	}
}

func TestHeldWritesLandTogether(t *testing.T) {
	files, expectOnDisk := gameWithSave(t)
	files.Hold()
	files.Hold() // an event inside a dialog that asks whether to save
	must(t, files.Commit())
	must(t, saveBookmark(files, "picture", "+data"))
	expectContent(t, files, files.Folders().Save+"slot", "picture+data")
	expectOnDisk("old")
	must(t, files.Commit())
	expectOnDisk("picture+data")
}

func TestRollbackKeepsTheOldSave(t *testing.T) {
	files, expectOnDisk := gameWithSave(t)
	files.Hold()
	must(t, files.WriteFile(files.Folders().Save+"slot", []byte("picture")))
	must(t, files.WriteFile(files.Folders().Save+"new", nil))
	files.Rollback()
	expectOnDisk("old")
	expectContent(t, files, files.Folders().Save+"slot", "old")
	if files.Exists(files.Folders().Save + "new") {
		t.Error("a dropped file is still seen")
	}
}

func TestARefusedSecondStepDropsTheFirst(t *testing.T) {
	files, expectOnDisk := gameWithSave(t)
	name := files.Folders().Save + "slot"
	files.Hold()
	must(t, files.WriteFile(name, []byte("picture")))
	if err := files.WriteBinary(name, "o99999999999", []byte("data")); !errors.Is(err, assets.ErrTooLarge) {
		t.Errorf("the write gives %v", err)
	}
	must(t, files.Commit())
	expectOnDisk("old")
}

// fillingDisk runs out of space at its nth operation, leaving a write half done.
type fillingDisk struct {
	assets.SaveFS
	operationsLeft *int
}

func (d fillingDisk) isFull() bool {
	*d.operationsLeft--
	return *d.operationsLeft < 0
}

func (d fillingDisk) WriteFile(name string, data []byte, perm fs.FileMode) error {
	if d.isFull() {
		return errors.Join(d.SaveFS.WriteFile(name, data[:len(data)/2], perm), syscall.ENOSPC)
	}
	return d.SaveFS.WriteFile(name, data, perm)
}

func (d fillingDisk) Replace(from, to string) error {
	if d.isFull() {
		return syscall.ENOSPC
	}
	return d.SaveFS.Replace(from, to)
}

func TestAFullDiskKeepsTheOldSaveAndIsReported(t *testing.T) {
	const operationsInASave = 3
	for operations := range operationsInASave {
		disk := assets.NewMemoryFS()
		must(t, disk.WriteFile("slot", []byte("old"), 0o666))
		files := open(t, tree(t, map[string]string{"startup.tjs": ""}), assets.Options{SaveFS: fillingDisk{disk, &operations}})
		files.Hold()
		err := errors.Join(saveBookmark(files, "picture", "+data"), files.Commit())
		if !errors.Is(err, syscall.ENOSPC) || !strings.Contains(err.Error(), "slot") {
			t.Errorf("the failure is reported as %v", err)
		}
		expectContent(t, files, files.Folders().Save+"slot", "old")
		if left, _ := fs.ReadDir(disk, "."); len(left) != 1 {
			t.Errorf("the disk holds %v", left)
		}
	}
}

func TestTwoCopiesOfAGameLeaveWholeSaves(t *testing.T) {
	game := tree(t, map[string]string{"startup.tjs": "", "savedata/slot": "aaaa"})
	var copies sync.WaitGroup
	for _, letter := range []string{"a", "b"} {
		files := open(t, game, assets.Options{})
		copies.Go(func() {
			for range 50 {
				files.Hold()
				if err := errors.Join(saveBookmark(files, letter+letter, letter+letter), files.Commit()); err != nil {
					t.Error(err)
				}
				if slot, err := files.ReadFile(files.Folders().Save + "slot"); string(slot) != "aaaa" && string(slot) != "bbbb" {
					t.Errorf("the slot holds %q (%v)", slot, err)
				}
			}
		})
	}
	copies.Wait()
	saves := contents(t, filepath.Join(game, "savedata"))
	if delete(saves, "slot"); !maps.Equal(saves, map[string]string{}) {
		t.Errorf("left behind: %q", saves)
	}
}
