package check

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/story/tags"
)

// maxFolderDepth ends a walk along links that lead in a circle.
const maxFolderDepth = 16

// file is one of the game's files.
type file struct {
	storage string // the full name
	path    string // for the author
	// own says that it lies in the project or its archives, and not in a framework beside them.
	own      bool
	read     bool
	scenario *scenario
}

// project is the inventory of the game's files.
type project struct {
	all       []*file
	folders   []string
	byStorage map[string]*file
	byName    map[string]*file // as scripts name them; nil if missing
	// sourceNames may be those of scripts and scenarios outside the project.
	sourceNames []string
}

// load reads every script and scenario of the game, and those elsewhere that they name.
func (c *checker) load() {
	folders := c.files.Folders()
	c.walk(folders.Project, "", 0)
	for _, folder := range tags.Folders() {
		c.addAutoPath(folder)
	}
	if !c.story {
		c.addArchives(folders)
	}
	for _, f := range slices.Clone(c.all) {
		c.read(f)
	}
	// What one file adds to the auto path can bring another within reach.
	sought := set{}
	for found := true; found; {
		for _, name := range c.sourceNames {
			sought[name] = true
		}
		c.sourceNames, found = nil, false
		for _, name := range slices.Sorted(maps.Keys(sought)) {
			if f := c.find(name); f != nil {
				found = found || !f.read
				c.read(f)
				delete(sought, name)
			}
		}
	}
}

func (c *checker) walk(folder, path string, depth int) {
	entries, err := c.files.List(folder)
	if err != nil {
		c.report(Error, place{file: &file{path: strings.TrimRight("./"+path, "/>")}}, err)
	}
	c.folders = append(c.folders, folder)
	for _, entry := range entries {
		storage := c.files.FullPath(folder + entry.Name)
		switch {
		case !entry.IsDir:
			f := &file{storage: storage, path: path + entry.Name, own: true}
			c.all, c.byStorage[storage] = append(c.all, f), f
		case depth < maxFolderDepth && (path != "" || !strings.EqualFold(entry.Name, "savedata")):
			c.walk(storage+"/", path+entry.Name+"/", depth+1)
		}
	}
}

// addArchives takes in the archives beside the project, which KAG3 puts on the auto path.
func (c *checker) addArchives(folders assets.Folders) {
	entries, _ := c.files.List(folders.Game) // a game in one file has no folder
	for _, entry := range entries {
		root := c.files.FullPath(folders.Game+entry.Name) + ">"
		if extension(entry.Name) == ".xp3" && !entry.IsDir && root != folders.Project {
			c.walk(root, entry.Name+">", 0)
			c.addAutoPath(root)
		}
	}
}

func (c *checker) addAutoPath(folder string) {
	// An archive that cannot be opened would fail every search, and the walk has reported it.
	if _, err := c.files.List(folder); err == nil && c.files.AddAutoPath(folder) == nil {
		clear(c.byName)
	}
}

// find returns the file that a script means by a name, or nil.
func (c *checker) find(name string) *file {
	f, known := c.byName[name]
	if known {
		return f
	}
	if storage, _ := c.files.Find(name); storage != "" {
		if f = c.byStorage[storage]; f == nil {
			f = &file{storage: storage, path: baseName(name)}
			c.byStorage[storage] = f
		}
	}
	c.byName[name] = f
	return f
}

func (c *checker) read(f *file) {
	if f.read {
		return
	}
	switch extension(f.storage) {
	case ".ks":
		c.readScenario(f)
	case ".tjs":
		c.readScript(f)
	case ".ma":
		c.readMapActions(f)
	}
	f.read = true
}

// text decodes a file, and reports it if that fails.
func (c *checker) text(f *file) (string, bool) {
	text, err := c.files.ReadText(f.storage, "")
	if undecodable, ok := errors.AsType[*assets.UndecodableError](err); ok {
		c.report(Error, place{f, undecodable.Line}, undecodable)
	} else if err != nil {
		c.failf(place{file: f}, "%s", strings.TrimPrefix(err.Error(), f.storage+": "))
	}
	return text, err == nil
}

func extension(name string) string { return strings.ToLower(assets.Ext(name)) }

func baseName(storage string) string {
	_, base := assets.SplitName(storage)
	return base
}

// stem is a file's name as far as the author has to write it.
func stem(name string) string { return strings.ToLower(assets.ChopExt(baseName(name))) }
