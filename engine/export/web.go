package export

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"html"
	"io"
)

var (
	//go:embed page/index.html
	pageTemplate []byte
	//go:embed page/loader.js
	loaderScript []byte
)

// pageFiles are the page that plays a game, and the game as one download.
func pageFiles(title string, game []file) []file {
	archive := file{name: "game.zip", write: func(w io.Writer) error { return writeArchive(w, game) }}
	for _, f := range game {
		archive.size += f.size
	}
	page := bytes.ReplaceAll(pageTemplate, []byte("{{title}}"), []byte(html.EscapeString(title)))
	return []file{fileOf("index.html", page), fileOf("loader.js", loaderScript), archive}
}

// writeArchive stores files uncompressed: art and sound are compressed already, and the engine reads them in place.
func writeArchive(w io.Writer, files []file) error {
	archive := zip.NewWriter(w)
	for _, f := range files {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: f.name, Method: zip.Store, Modified: f.modified})
		if err == nil {
			err = f.write(member)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}
