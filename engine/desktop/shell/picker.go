package shell

import (
	"cmp"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/krkr/krkr/engine/desktop/widget"
	"github.com/krkr/krkr/engine/host"
)

// picker is the body of a dialog that asks for a file, or for a game.
type picker struct {
	question host.Dialog
	isGame   func(path string) bool // nil unless a game is wanted
	folder   string
	filter   int
	entries  []entry
	list     widget.List
	name     widget.Editor
	problem  string
	// replacing is the existing file that the player has been warned about.
	replacing string
}

type entryKind int

const (
	recentGame entryKind = iota
	folderEntry
	fileEntry
)

type entry struct {
	kind entryKind
	name string
}

func newPicker(question host.Dialog) *picker {
	p := &picker{question: question}
	folder, name := filepath.Split(question.Initial)
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(question.Folder, folder)
	}
	folder, _ = filepath.Abs(folder)
	// The offered folder may not exist yet, as the save folder does not before the first save.
	for !p.enter(folder) && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	for _, game := range slices.Backward(question.Choices) {
		p.entries = slices.Insert(p.entries, 0, entry{recentGame, game})
	}
	p.name.SetText(name)
	p.name.SelectAll()
	return p
}

// patterns returns the name and the patterns of the current filter.
func (p *picker) patterns() (string, []string) {
	if len(p.question.Filters) == 0 {
		return "", []string{"*"}
	}
	name, patterns, named := strings.Cut(p.question.Filters[p.filter], "|")
	if !named {
		patterns = name
	}
	return name, strings.Split(strings.ReplaceAll(strings.ToLower(patterns), "*.*", "*"), ";")
}

// enter lists a folder, and reports whether it could.
func (p *picker) enter(folder string) bool {
	found, err := os.ReadDir(folder)
	if err != nil {
		p.problem = "This folder cannot be read."
		return false
	}
	p.folder, p.entries, p.problem = folder, nil, ""
	_, patterns := p.patterns()
	for _, file := range found {
		matches := func(pattern string) bool {
			matched, _ := filepath.Match(strings.TrimSpace(pattern), strings.ToLower(file.Name()))
			return matched
		}
		switch info, err := os.Stat(filepath.Join(folder, file.Name())); {
		case err != nil || strings.HasPrefix(file.Name(), "."):
		case info.IsDir():
			p.entries = append(p.entries, entry{folderEntry, file.Name()})
		case slices.ContainsFunc(patterns, matches):
			p.entries = append(p.entries, entry{fileEntry, file.Name()})
		}
	}
	slices.SortFunc(p.entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name)))
	})
	p.list.Select(-1)
	return true
}

// path returns what the name field stands for.
func (p *picker) path() string {
	if name := strings.TrimSpace(p.name.Text()); filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(p.folder, strings.TrimSpace(p.name.Text()))
}

func (p *picker) verb() string {
	switch {
	case p.replacing != "":
		return "Replace"
	case p.question.Kind == host.SaveFile:
		return "Save"
	}
	return "Open"
}

// accept returns the chosen path, or false after entering a folder or finding a problem.
func (p *picker) accept() (string, bool) {
	path, kind := p.path(), p.question.Kind
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		if p.isGame != nil && p.isGame(path) {
			return path, true
		}
		if p.enter(path) {
			p.name.SetText("")
		}
		return "", false
	case kind != host.SaveFile && err != nil:
		p.problem = "There is no such file."
		return "", false
	case kind != host.SaveFile:
		return path, true
	}
	// The extension is added here, so that the warning is about the file that will be written.
	if _, patterns := p.patterns(); filepath.Ext(path) == "" && !strings.ContainsAny(filepath.Ext(patterns[0]), "*?") {
		path += strings.TrimSpace(filepath.Ext(patterns[0]))
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		p.problem = "There is no such folder."
		return "", false
	}
	if _, err := os.Stat(path); err == nil && path != p.replacing {
		p.problem, p.replacing = filepath.Base(path)+" exists already.", path
		return "", false
	}
	return path, true
}

// run reports whether the player opened an entry by a double click.
func (p *picker) run(ui *widget.UI, area image.Rectangle) bool {
	height, gap, font := ui.Px(widget.ButtonHeight), ui.Px(dialogGap), ui.Plain()
	place := widget.CutTop(&area, height)
	if ui.IconButton(widget.CutLeft(&place, height), widget.Back) || ui.Input.Is(host.KeyBackspace) && p.name.Text() == "" {
		p.enter(filepath.Dir(p.folder))
	}
	if label, _ := p.patterns(); len(p.question.Filters) > 1 {
		if ui.Button(widget.CutRight(&place, min(ui.ButtonWidth(label), place.Dx()/2)), label, false) {
			p.filter = (p.filter + 1) % len(p.question.Filters)
			p.enter(p.folder)
		}
	}
	widget.CutLeft(&place, ui.Px(4))
	ui.Label(place, font, tail(font, p.folder, place.Dx()-gap), widget.FaintInk)
	widget.CutTop(&area, gap)

	edited := p.name.Field(ui, widget.CutBottom(&area, height), font)
	widget.CutBottom(&area, gap)
	selected, opened := p.list.Run(ui, area, len(p.entries), func(ui *widget.UI, row image.Rectangle, i int) {
		icons := [...]widget.Icon{recentGame: widget.Play, folderEntry: widget.Folder, fileEntry: widget.File}
		ui.Icon(widget.CutLeft(&row, ui.Px(16)), icons[p.entries[i].kind], widget.FaintInk)
		widget.CutLeft(&row, ui.Px(10))
		ui.Label(row, font, tail(font, p.entries[i].name, row.Dx()), widget.Ink)
	})
	if selected {
		p.name.SetText(p.entries[p.list.Selected()].name)
		p.name.SelectAll()
	}
	if selected || edited {
		p.problem, p.replacing = "", ""
	}
	return opened
}

func (p *picker) runFooter(ui *widget.UI, area image.Rectangle) {
	ui.Label(area, ui.Plain(), p.problem, widget.Warning)
}

// tail shortens a path from its start, since its end tells the most.
func tail(font widget.Font, path string, width int) string {
	if font.Width(path) <= width {
		return path
	}
	runes := []rune(path)
	for len(runes) > 0 && font.Width("..."+string(runes)) > width {
		runes = runes[1:]
	}
	return "..." + string(runes)
}
