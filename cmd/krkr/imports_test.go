package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const modulePrefix = "github.com/krkr/krkr/"

// mayImport gives, for each top folder, the others that it may use.
var mayImport = map[string][]string{
	"cmd":    {"engine", "script", "layer", "assets", "codec"},
	"engine": {"script", "layer", "assets", "codec"},
	"assets": {"layer/pixel", "codec"}, // pictures decode straight into bitmaps
	"script": {},
	"layer":  {},
	"codec":  {},
}

// onlyImporter keeps each device library behind one folder.
var onlyImporter = map[string]string{
	"github.com/hajimehoshi/ebiten/v2": "engine/desktop",
	"github.com/ebitengine/oto/v3":     "engine/audio/speaker",
}

func isBelow(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

func TestImportsPointOneWay(t *testing.T) {
	root := filepath.Join("..", "..")
	documented := map[string]bool{}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || entry.IsDir() {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, name), nil, parser.ImportsOnly|parser.ParseComments)
		if err != nil {
			return err
		}
		documented[path.Dir(name)] = documented[path.Dir(name)] || file.Doc != nil
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // it has parsed
			if !isAllowed(name, imported) {
				t.Errorf("%s imports %s", name, imported)
			}
		}
		return nil
	})
	if err != nil || len(documented) < len(mayImport) {
		t.Fatalf("read %d packages: %v", len(documented), err)
	}
	for folder, hasComment := range documented {
		if !hasComment {
			t.Errorf("%s has no package comment", folder)
		}
	}
}

func isAllowed(file, imported string) bool {
	top, _, _ := strings.Cut(file, "/")
	others, known := mayImport[top]
	if own, isOwn := strings.CutPrefix(imported, modulePrefix); isOwn {
		return known && (isBelow(own, top) || slices.ContainsFunc(others, func(other string) bool { return isBelow(own, other) }))
	}
	for library, folder := range onlyImporter {
		// The last-resort font is plain data that Ebitengine's module happens to hold.
		if isBelow(imported, library) && !strings.HasSuffix(imported, "/resources/fonts") {
			return isBelow(file, folder)
		}
	}
	return known && imported != "C"
}
