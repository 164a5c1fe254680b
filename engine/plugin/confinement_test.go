package plugin_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
)

// Each attempt is a function of a file's name and of its folder's, which must throw or answer with nothing.
const attempts = `
var names = "fstat csvParser json saveStruct scriptsEx dirlist varfile addFont".split(" ");
for (var i = 0; i < names.count; i++) Plugins.link(names[i] + ".dll");
var window = new Window(), own = System.dataPath + "own.txt";
["own"].save(own);
var reads = [
	"Storages.fstat(file)", "Storages.getTime(file)", "Storages.getMD5HashString(file)", "Storages.getLastModifiedFileTime(file)",
	"Storages.copyFile(file, own, false)", "Storages.exportFile(file, own), 1", "Storages.searchPath('secret.txt', folder)",
	"Storages.getFileAttributes(file) != 0xffffffff", "Storages.isExistentStorageNoSearchNoNormalize(file)",
	"Storages.dirlist(folder)", "Storages.dirlistEx(folder)", "getDirList(folder)", "Storages.changeDirectory(folder)",
	"(new CSVParser()).initStorage(file), 1", "Scripts.evalJSONStorage(file)", "Scripts.safeEvalStorage(file)",
	"System.addFont(file) !== void", "[].load('var://./../../' + file)"];
var writes = [
	"Storages.deleteFile(file)", "Storages.truncateFile(file, 0)", "Storages.moveFile(file, own + '2')", "Storages.moveFile(own, file + '2')",
	"Storages.moveFile(folder, own + '3')", "Storages.copyFile(own, file, false)", "Storages.copyFileNoNormalize(own, file + '2', false)",
	"Storages.exportFile(own, file), 1", "Storages.createDirectory(folder + 'new/')", "Storages.removeDirectory(folder + 'empty/')",
	"Storages.setTime(file, %[mtime: new Date(2001, 1, 1)])", "Storages.setLastModifiedFileTime(file, 128444736000000000)",
	"(new TemporaryFiles()).entry(file), 0", "Scripts.saveJSON(file, []), 1", "['x'].save2(file), 1", "[].saveStruct2(file), 1"];
function successes(list, place) {
	global.folder = place;
	global.file = place + "secret.txt";
	var found = [];
	for (var i = 0; i < list.count; i++) {
		try { var answer = list[i]!; if (answer !== void && answer !== 0) found.add(list[i]); } catch (e) {}
	}
	return found;
}`

func snapshot(t *testing.T, root string) map[string]string {
	files := map[string]string{}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			files[path] = fs.FormatFileInfo(info)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestPluginsAreConfined(t *testing.T) {
	root := enginetest.Project(t, map[string]string{
		"outside/secret.txt": "1", "games/game/data/startup.tjs": attempts,
		"games/game/.hidden/secret.txt": "1", "games/game/shipped/secret.txt": "1",
	})
	for _, folder := range []string{"outside", "games/game/.hidden", "games/game/shipped"} {
		if err := os.Mkdir(filepath.Join(root, folder, "empty"), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	game := filepath.Join(root, "games", "game")
	_ = os.Symlink(filepath.Join(root, "outside"), filepath.Join(game, "link")) // Windows may refuse, which leaves one way less
	before := snapshot(t, root)
	var steps strings.Builder
	for _, place := range []string{
		`"` + filepath.ToSlash(root) + `/outside/"`, `System.exePath + "../../outside/"`, `"../../../outside/"`,
		`System.exePath + ".hidden/"`,
	} {
		fmt.Fprintf(&steps, "eval successes(reads, %s).join(' ') + successes(writes, %[1]s).join(' ')\n", place)
	}
	// The game's own files show that the attempts are sound. Writes aimed at its folder go to the save folder.
	for _, place := range []string{"link", "shipped"} {
		fmt.Fprintf(&steps, "eval successes(reads, System.exePath + '%s/').count\n", place)
		fmt.Fprintf(&steps, "eval successes(writes, System.exePath + '%s/').count > 0\n", place)
	}
	if got, want := enginetest.Play(t, game, steps.String()), "\n\n\n\n0\n1\n17\n1\n"; got != want {
		t.Errorf("printed:\n%s", got)
	}
	if after := snapshot(t, root); !maps.Equal(before, after) {
		t.Errorf("files have changed from\n%v\nto\n%v", before, after)
	}
}
