package watch

import (
	"os"
	"path/filepath"
	"testing"
)

func TestEditsAreReportedInFoldersMadeLater(t *testing.T) {
	root, changes := t.TempDir(), make(chan bool, 100)
	stop, err := Folder(root, filepath.Join(root, "savedata"), func() { changes <- true })
	if err != nil {
		t.Fatal(err)
	}
	defer stop()
	if err := os.Mkdir(filepath.Join(root, "bgimage"), 0o777); err != nil {
		t.Fatal(err)
	}
	<-changes
	if err := os.WriteFile(filepath.Join(root, "bgimage", "sky.png"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	<-changes
}

func TestSavesAndEditorsFilesAreIgnored(t *testing.T) {
	w := watcher{root: ".story", except: filepath.Join(".story", "savedata")}
	for name, want := range map[string]bool{"": false, "first.ks": false, "savedata": true, ".first.ks.swp": true, "first.ks~": true} {
		if got := w.ignores(filepath.Join(".story", name)); got != want {
			t.Errorf("ignores(%q) = %v", name, got)
		}
	}
}
