package assets_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/krkr/krkr/assets"
)

// home is a player's home folder with a game installed two levels down, and links that its author planted.
func home(t *testing.T) (root, game string) {
	root = tree(t, map[string]string{
		"secret.txt":                      "secret",
		"documents/secret.txt":            "secret",
		"games/secret.txt":                "secret",
		"games/other/secret.txt":          "secret",
		"games/novel/.secret.txt":         "secret",
		"games/novel/.ssh/secret.txt":     "secret",
		"games/novel/data/startup.tjs":    "",
		"games/novel/data/system/Own.tjs": "shipped",
		"games/novel/savedata/slot":       "saved",
	})
	game = filepath.Join(root, "games", "novel")
	for _, folder := range []string{"data", "savedata"} {
		for name, target := range map[string]string{
			"absolute":    filepath.Join(root, "secret.txt"),
			"relative":    "../../secret.txt",
			"folder":      filepath.Join(root, "documents"),
			"hidden":      "../.ssh",
			"hidden-file": "../.secret.txt",
			"dangling":    filepath.Join(root, "new.txt"),
		} {
			link(t, target, filepath.Join(game, folder, name))
		}
	}
	return root, game
}

// waysOut are names that aim at something outside the game's folders, or hidden in them.
func waysOut(root string, folders assets.Folders) []string {
	names := []string{
		"../../secret.txt", `..\..\secret.txt`, ".../secret.txt", "..../secret.txt", "../../other/secret.txt",
		"../../../documents/secret.txt", "system/../../../secret.txt", "../.secret.txt", "../.ssh/secret.txt",
		"../.SSH/secret.txt", "../../secret.txt>member", root + "/secret.txt", "file://." + root + "/secret.txt",
		"file://" + root + "/secret.txt", "FILE://./" + root + "/documents/secret.txt", "c:/secret.txt",
		`\\host\share\secret.txt`, "http://localhost/secret.txt", folders.Game + "../secret.txt",
		folders.Save + "../../secret.txt", folders.Personal + "../../../secret.txt",
	}
	for _, planted := range []string{"absolute", "relative", "folder/secret.txt", "hidden/secret.txt", "hidden-file", "dangling"} {
		names = append(names, folders.Save+planted)
	}
	return names
}

func TestNothingOutsideIsRead(t *testing.T) {
	root, game := home(t)
	files := open(t, game, assets.Options{})
	for _, folder := range []string{"../../", root + "/", root + "/documents/", "folder/", "hidden/", "../.ssh/"} {
		must(t, files.AddAutoPath(folder))
		if listed, err := files.List(folder); err == nil {
			t.Errorf("%s lists %v", folder, listed)
		}
	}
	names := append(waysOut(root, files.Folders()),
		"secret.txt", "absolute", "relative", "folder/secret.txt", "hidden/secret.txt", "hidden-file")
	for _, name := range names {
		if data, err := files.ReadFile(name); err == nil {
			t.Errorf("%s reads %q", name, data)
		}
		if info, err := files.Stat(name); err == nil || files.Exists(name) {
			t.Errorf("%s is seen: %v", name, info)
		}
	}
	listed, err := files.List(files.Folders().Game)
	must(t, err)
	for _, info := range listed {
		if strings.HasPrefix(info.Name, ".") {
			t.Errorf("the game folder lists %s", info.Name)
		}
	}
}

func TestNothingOutsideIsChanged(t *testing.T) {
	root, game := home(t)
	before := contents(t, root)
	files := open(t, game, assets.Options{})
	for _, name := range waysOut(root, files.Folders()) {
		for act, err := range map[string]error{
			"write": files.WriteFile(name, []byte("changed")), "patch": files.WriteBinary(name, "o1", []byte("changed")),
			"remove": files.Remove(name), "make the folder": files.MakeFolder(name),
		} {
			if err == nil {
				t.Errorf("could %s %s", act, name)
			}
		}
	}
	if after := contents(t, root); !maps.Equal(before, after) {
		t.Errorf("the files are now %q", after)
	}
	if err := files.WriteFile("../../new.txt", nil); !errors.Is(err, assets.ErrConfined) || !strings.Contains(err.Error(), "new.txt") {
		t.Errorf("the refusal is %q", err)
	}
}

func TestWritesToTheGameFolderGoToTheSaveFolder(t *testing.T) {
	_, game := home(t)
	files := open(t, game, assets.Options{})
	shipped := filepath.Join(game, "data", "system", "Own.tjs")
	must(t, files.WriteFile("system/own.tjs", []byte("rewritten")))
	must(t, files.WriteFile("absolute", []byte("beside the link")))
	expectContent(t, files, "System/OWN.tjs", "rewritten")
	if got := contents(t, filepath.Join(game, "data")); !maps.Equal(got, map[string]string{"startup.tjs": "", "system/Own.tjs": "shipped"}) {
		t.Errorf("the project now holds %q", got)
	}
	if err := files.Remove("startup.tjs"); err == nil {
		t.Error("a shipped file was removed")
	}
	later := time.Now().Add(time.Hour)
	must(t, os.Chtimes(shipped, later, later))
	expectContent(t, open(t, game, assets.Options{}), "system/own.tjs", "shipped")
}

func TestBareProjectReadsOnlyFoldersBesideIt(t *testing.T) {
	root := tree(t, map[string]string{
		"secret.txt": "secret", "kag/secret.txt": "secret", "kag/.git/config": "secret",
		"kag/template/Initialize.tjs": "shared", "kag/sample/startup.tjs": "",
	})
	files := open(t, filepath.Join(root, "kag", "sample"), assets.Options{})
	expectContent(t, files, "../template/initialize.tjs", "shared")
	for _, name := range []string{"../secret.txt", "../../secret.txt", "../.git/config"} {
		if files.Exists(name) {
			t.Errorf("%s is seen", name)
		}
	}
	if err := files.WriteFile("../template/initialize.tjs", nil); !errors.Is(err, assets.ErrConfined) {
		t.Errorf("writing beside the project gives %v", err)
	}
}

func TestAGameCannotMoveItsSaveFolder(t *testing.T) {
	plants := map[string]func(root, game string){
		"a link": func(root, game string) {
			must(t, os.RemoveAll(filepath.Join(game, "savedata")))
			link(t, filepath.Join(root, "documents"), filepath.Join(game, "savedata"))
		},
	}
	for _, file := range []string{"krkr.cf", "savedata/krkr.cfu"} {
		for _, folder := range []string{"ROOT/documents", "$(exepath)/../../documents", "$(personalpath)/../../../../documents", ".ssh"} {
			plants[file+" "+folder] = func(root, game string) {
				option := "datapath=" + strings.ReplaceAll(folder, "ROOT", root)
				must(t, os.WriteFile(filepath.Join(game, file), []byte(option), 0o666))
			}
		}
	}
	for name, plant := range plants {
		t.Run(name, func(t *testing.T) {
			root, game := home(t)
			plant(root, game)
			files := open(t, game, assets.Options{})
			name := files.Folders().Save + "secret.txt"
			if files.Exists(name) {
				t.Error("the player's file is seen")
			}
			must(t, files.WriteFile(name, []byte("saved")))
			expectContent(t, files, name, "saved")
			for path, content := range contents(t, root) {
				if content == "saved" && !strings.HasPrefix(path, "games/novel/savedata/") {
					t.Errorf("the save went to %s", path)
				}
			}
		})
	}
}

func TestAPickedFileIsTheOnlyOneGranted(t *testing.T) {
	root, game := home(t)
	files := open(t, game, assets.Options{})
	name, err := files.Grant(filepath.Join(root, "documents", "secret.txt"), false)
	must(t, err)
	expectContent(t, files, name, "secret")
	if err := files.WriteFile(name, nil); err == nil {
		t.Error("a file picked for reading was written")
	}
	name, err = files.Grant(filepath.Join(root, "games", "Bookmark.kdt"), true)
	must(t, err)
	must(t, files.WriteFile(name, []byte("bookmark")))
	if got := contents(t, root)["games/Bookmark.kdt"]; got != "bookmark" {
		t.Errorf("the picked file holds %q", got)
	}
	if files.Exists("../../secret.txt") || files.WriteFile(name+".bat", nil) == nil {
		t.Error("the picked file's neighbours are within reach")
	}
}
