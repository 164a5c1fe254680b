package export

import (
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/export/bundle"
)

// maxDepth is deeper than any game's folders go, unless a link leads in a circle.
const maxDepth = 32

// game is the files to ship. They are read as the game itself would read them, which leaves out
// hidden files, links that lead away, and the author's saves.
type game struct {
	storage *assets.Storage
	name    string
	files   []file
	// neighbours are the folders beside the game's that its scripts name.
	neighbours []string
}

// gather lists the files of the game at a path, which is absolute and has no links.
func gather(storage *assets.Storage, at string) (*game, error) {
	folders := storage.Folders()
	folder, err := storage.LocalName(folders.Game)
	if err != nil {
		return nil, err
	}
	folder, given := filepath.Clean(folder), filepath.Base(at)
	g := &game{storage: storage, name: portableName(filepath.Base(folder))}
	project := strings.TrimPrefix(folders.Project, folders.Game)
	switch {
	case project == "":
		return g, errors.Join(g.addFolder(folders.Game, g.name), g.addNeighbours())
	case at == folder:
		return g, g.addFolder(folders.Game, g.name)
	case strings.HasSuffix(project, "/"):
		return g, g.addFolder(folders.Project, path.Join(g.name, given))
	}
	return g, g.addArchive(given)
}

// portableName makes a folder's name fit for a file on every system.
func portableName(name string) string {
	name = strings.Trim(regexp.MustCompile(`[<>:"/\\|?*\x00-\x1f]`).ReplaceAllString(strings.ToValidUTF8(name, "_"), "_"), ". ")
	if name == "" {
		return "game"
	}
	return name
}

func (g *game) add(name, to string, info assets.Info) {
	g.files = append(g.files, file{name: to, size: info.Size, modified: info.ModTime, write: func(w io.Writer) error {
		from, err := g.storage.Open(name)
		if err != nil {
			return err
		}
		_, err = io.Copy(w, from)
		return errors.Join(err, from.Close())
	}, source: name})
}

func (g *game) addFolder(folder, to string) error {
	if strings.Count(to, "/") > maxDepth {
		return fmt.Errorf("%s: the folders are nested more than %d deep", to, maxDepth)
	}
	entries, err := g.storage.List(folder)
	if err != nil {
		return err
	}
	// An export that was made inside the project is no part of it.
	if slices.ContainsFunc(entries, func(entry assets.Info) bool { return entry.Name == bundle.ManifestName }) {
		return nil
	}
	for _, entry := range entries {
		if !entry.IsDir {
			g.add(folder+entry.Name, path.Join(to, entry.Name), entry)
		} else if !strings.EqualFold(entry.Name, "savedata") {
			if err := g.addFolder(folder+entry.Name+"/", path.Join(to, entry.Name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// addArchive adds a game that was named by a file. Its folder may be anybody's downloads, so only what belongs with it goes too.
func (g *game) addArchive(given string) error {
	folder := g.storage.Folders().Game
	entries, err := g.storage.List(folder)
	isInstalled := strings.EqualFold(given, "data.xp3") || strings.EqualFold(path.Ext(given), ".exe")
	if !strings.EqualFold(given, "data.xp3") {
		g.name = portableName(strings.TrimSuffix(given, path.Ext(given)))
	}
	for _, entry := range entries {
		switch name := strings.ToLower(entry.Name); {
		case entry.IsDir:
		case entry.Name == given && !isInstalled:
			g.add(folder+name, path.Join(g.name, "data.xp3"), entry)
		case entry.Name == given, name == assets.FilterScript, path.Ext(name) == ".cf", path.Ext(name) == ".xp3" && isInstalled:
			g.add(folder+name, path.Join(g.name, entry.Name), entry)
		}
	}
	return err
}

// addNeighbours adds each folder that a script names as ../NAME/, as KAG3's samples do ../template/.
func (g *game) addNeighbours() error {
	mention := regexp.MustCompile(`["'=]\.\.[/\\]+([^/\\"'.\s][^/\\"'\r\n]*)[/\\]`)
	seen := map[string]bool{g.storage.Folders().Game: true}
	for i := 0; i < len(g.files); i++ { // the list grows
		source := g.files[i].source
		if ext := strings.ToLower(path.Ext(source)); ext != ".tjs" && ext != ".ks" {
			continue
		}
		script, _ := g.storage.ReadText(source, "") // what cannot be read names nothing
		for _, match := range mention.FindAllStringSubmatch(script, -1) {
			name := match[1]
			folder := g.storage.FullPath("../" + name + "/")
			if info, err := g.storage.Stat(folder); err != nil || !info.IsDir || seen[folder] {
				continue
			}
			seen[folder], g.neighbours = true, append(g.neighbours, name)
			if err := g.addFolder(folder, name); err != nil {
				return err
			}
		}
	}
	return nil
}
