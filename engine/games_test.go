package engine_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/krkr/krkr/assets/xp3/packer"
	"github.com/krkr/krkr/engine/enginetest"
)

// publicGame is a walk through somebody else's game: one sitting that ends with a save, and one that loads it.
type publicGame struct {
	checkout  string
	arguments []string
	// project is the folder to pack, or "" for a game that reads the folders beside it.
	project    string
	save, load string
	// savedAt is the scenario and label at the save, and so after the load.
	savedAt string
}

func press(x, y int) string {
	return fmt.Sprintf("move %d %d\nwait 100\nclick %[1]d %[2]d\nwait 2500\n", x, y)
}

func pages(count int) string {
	return strings.Repeat("wait 2500\nkey Enter\n", count) + "wait 9000\n"
}

func publicGames() map[string]publicGame {
	// Plain KAG3 saves and loads from the menu bar, for which replays have no step.
	const byMenuSave, byMenuLoad = "eval kag.saveBookMark(0)\n", "wait 5000\neval kag.loadBookMark(0)\n"
	firstSlot := press(300, 150) + press(425, 250)
	closeSlots := press(500, 258) + press(730, 562)
	kagex := func(checkout string) publicGame {
		return publicGame{
			checkout: checkout, savedAt: "char.ks*start",
			save: "wait 12000\n" + press(400, 350) + press(400, 196) + pages(6) + press(415, 370) + press(200, 150) + "rclick 400 300\n",
			load: "wait 12000\n" + press(400, 400) + press(200, 150) + press(345, 315),
		}
	}
	return map[string]publicGame{
		"kag3": {checkout: "kag3", project: "data", save: pages(1) + byMenuSave, load: byMenuLoad, savedAt: "first.ks*start"},
		"kag3_ham": {
			checkout: "kag3_ham", project: "data", savedAt: "1.ks*start",
			// Its title turns saving off, and its one scene does not turn it on again.
			save: "wait 2000\n" + press(60, 37) + "eval kag.storeEnabled = true\n" + press(765, 25) + press(640, 149) + firstSlot + closeSlots,
			load: "wait 2000\n" + press(50, 68) + firstSlot,
		},
		"hamoten4krkrz": {
			checkout: "hamoten4krkrz/src/template", project: "data", savedAt: "scenario/content/chapter1/3.ks*scene-start",
			save: "wait 6000\n" + pages(50) + press(330, 200) + pages(8) + "rclick 300 300\nwait 2000\n" + press(290, 408) + firstSlot + closeSlots,
			load: "wait 12000\neval kag.loadBookMark(0)\n",
		},
		"kagex":   kagex("kagex"),
		"kag3ex1": kagex("krkr2/kirikiri2/branches/kag3ex1"),
		"kag3ex2": kagex("krkr2/kirikiri2/branches/kag3ex2"),
		"kag3ex3": kagex("krkr2/kirikiri2/branches/kag3ex3"),
		"microkiri": {
			checkout: "microkiri", project: "data", savedAt: "first.ks*start:2", load: byMenuLoad,
			save: "wait 3000\n" + press(70, 65) + press(300, 300) + press(60, 97) + press(300, 300) + byMenuSave,
		},
		"The_Haunting": {
			checkout: "The_Haunting", project: "Data", arguments: []string{"-readencoding=gbk"}, savedAt: "script.ks*move", load: byMenuLoad,
			save: "wait 5000\n" + press(440, 320) + pages(36) + "key Down\nkey Enter\n" + pages(40) + byMenuSave,
		},
	}
}

func TestPublicGamesSaveAndLoad(t *testing.T) {
	// A read-only game's saves go below the user's folder.
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	forms := map[string]func(*testing.T, publicGame, string){
		"folder": func(*testing.T, publicGame, string) {}, "packed": pack, "read-only": writeProtect,
	}
	for name, game := range publicGames() {
		for form, prepare := range forms {
			t.Run(name+"/"+form, func(t *testing.T) {
				folder := copyOf(t, enginetest.Checkout(t, game.checkout))
				prepare(t, game, folder)
				for _, steps := range []string{game.save, game.load} {
					steps += "wait 9000\neval kag.conductor.curStorage + kag.currentLabel\n"
					lines := strings.Fields(enginetest.Play(t, folder, steps, append(game.arguments, "-datapath=")...))
					if got := lines[len(lines)-1]; got != game.savedAt {
						t.Fatalf("stopped at %s, want %s, after:\n%s", got, game.savedAt, steps[max(len(steps)-300, 0):])
					}
				}
			})
		}
	}
}

// copyOf copies a checkout, but for its history and its author's saves.
func copyOf(t *testing.T, checkout string) string {
	t.Helper()
	entries, err := os.ReadDir(checkout)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	for _, entry := range entries {
		from, to := filepath.Join(checkout, entry.Name()), filepath.Join(folder, entry.Name())
		if !entry.IsDir() {
			err = os.WriteFile(to, read(t, from), 0o666)
		} else if entry.Name() != ".git" && entry.Name() != "savedata" {
			err = os.CopyFS(to, os.DirFS(from))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func pack(t *testing.T, game publicGame, folder string) {
	if game.project == "" {
		t.Skip("the game reads ../template")
	}
	project := filepath.Join(folder, game.project)
	if _, err := packer.Pack(t.Context(), project, filepath.Join(folder, "data.xp3"), packer.Options{}); err != nil {
		t.Fatal(err)
	}
	if err := os.RemoveAll(project); err != nil {
		t.Fatal(err)
	}
}

func writeProtect(t *testing.T, _ publicGame, folder string) {
	setMode := func(mode fs.FileMode) {
		if err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error { return os.Chmod(path, mode) }); err != nil {
			t.Fatal(err)
		}
	}
	setMode(0o555)
	t.Cleanup(func() { setMode(0o755) })
	if os.Mkdir(filepath.Join(folder, "probe"), 0o777) == nil {
		t.Skip("this user can write anywhere")
	}
}
