package bundle

import (
	"archive/zip"
	"io"
	"io/fs"
)

// archive is a ZIP file whose stored members can be read at any offset, so that a game's own
// archives and videos are used in place.
type archive struct {
	fs.FS
	source io.ReaderAt
	stored map[string]*zip.File
}

// OpenArchive opens the ZIP file that holds a web export's game.
func OpenArchive(source io.ReaderAt, size int64) (fs.FS, error) {
	reader, err := zip.NewReader(source, size)
	if err != nil {
		return nil, err
	}
	a := archive{reader, source, map[string]*zip.File{}}
	for _, member := range reader.File {
		if member.Method == zip.Store && member.Mode().IsRegular() {
			a.stored[member.Name] = member
		}
	}
	return a, nil
}

func (a archive) Open(name string) (fs.File, error) {
	member := a.stored[name]
	if member == nil {
		return a.FS.Open(name)
	}
	offset, err := member.DataOffset()
	if err != nil {
		return nil, err
	}
	return storedFile{io.NewSectionReader(a.source, offset, member.FileInfo().Size()), member}, nil
}

type storedFile struct {
	*io.SectionReader
	member *zip.File
}

func (f storedFile) Stat() (fs.FileInfo, error) { return f.member.FileInfo(), nil }
func (f storedFile) Close() error               { return nil }
