// Package demo is the story that krkr plays when it is given no game.
package demo

import (
	"embed"
	"io/fs"
)

//go:generate go run ./generate

// Name tells the demo's saves from other games'.
const Name = "krkr-demo"

//go:embed game
var files embed.FS

// Files returns the project.
func Files() fs.FS {
	game, _ := fs.Sub(files, "game") // it fails only for a malformed name
	return game
}
