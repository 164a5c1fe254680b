package shell_test

import (
	"path/filepath"
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
	"github.com/krkr/krkr/engine/host"
)

func TestDialogsByKeyboard(t *testing.T) {
	folder := enginetest.Project(t, map[string]string{"b.TXT": "", "a.png": "", ".hidden.txt": "", "sub/c.txt": ""})
	var (
		confirm = host.Dialog{Kind: host.Confirm}
		name    = host.Dialog{Kind: host.AskText, Initial: "no body"}
		open    = host.Dialog{Kind: host.OpenFile, Folder: folder, Filters: []string{"Text|*.txt"}}
		save    = host.Dialog{Kind: host.SaveFile, Folder: filepath.Join(folder, "sub"), Filters: open.Filters}
	)
	ok := func(text string) []host.Answer { return []host.Answer{{OK: true, Text: text}} }
	for title, c := range map[string]struct {
		question host.Dialog
		words    []string
		want     []host.Answer
	}{
		"a message":               {host.Dialog{}, []string{"Space"}, ok("")},
		"Enter does not agree":    {confirm, []string{"Enter"}, []host.Answer{{}}},
		"Y agrees":                {confirm, []string{"Y"}, ok("")},
		"a pad agrees":            {confirm, []string{"PadLeft", "Pad1"}, ok("")},
		"typing replaces":         {name, []string{"杏子", "Enter"}, ok("杏子")},
		"editing":                 {name, []string{"End", "BkSp", "Home", "Del", "so", "Enter"}, ok("soo bod")},
		"cut and paste":           {name, []string{"End", "Ctrl+Shift+Left", "Ctrl+X", "Home", "Ctrl+V", "Enter"}, ok("bodyno ")},
		"Escape cancels":          {name, []string{"Ann", "Esc"}, []host.Answer{{}}},
		"a list":                  {host.Dialog{Kind: host.Choose, Choices: []string{"a", "b", "c"}, Initial: "b"}, []string{"Down", "Down", "Enter"}, ok("c")},
		"folders, then the kind":  {open, []string{"Down", "Down", "Enter"}, ok(filepath.Join(folder, "b.TXT"))},
		"into a folder":           {open, []string{"Down", "Enter", "Down", "Enter"}, ok(filepath.Join(folder, "sub", "c.txt"))},
		"a missing file":          {open, []string{"none.txt", "Enter"}, nil},
		"the extension is added":  {save, []string{"new", "Enter"}, ok(filepath.Join(folder, "sub", "new.txt"))},
		"replacing is asked":      {save, []string{"c.txt", "Enter"}, nil},
		"replacing is then taken": {save, []string{"c.txt", "Enter", "Enter"}, ok(filepath.Join(folder, "sub", "c.txt"))},
	} {
		t.Run(title, func(t *testing.T) {
			p := newPlayer(t, mainWindow())
			p.ask(c.question)
			p.act(c.words...)
			p.expectAnswers(c.want...)
			p.expect()
		})
	}
}
