package assets

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/krkr/krkr/assets/xp3"
)

// archive is an open XP3 file with its members arranged in folders.
type archive struct {
	*xp3.Archive
	source  volumeNode
	file    io.Closer
	info    Info
	folders map[string]map[string]node // by folded path with its final slash, then by folded base name
}

// maxFolderDepth bounds the folders made for one member's name.
const maxFolderDepth = 64

// maxArchiveFolders bounds them in all: a few bytes of index can name dozens, and each takes hundreds of bytes.
const maxArchiveFolders = 100_000

func (s *Storage) archive(full string) (*archive, error) {
	if a, ok := s.archives[full]; ok {
		return a, nil
	}
	_, base := SplitName(full)
	source, ok := s.locateOnVolumes(full)
	if !ok || source.isDir() {
		// Not ErrNotFound: unlike a missing member, this ends a search.
		return nil, fmt.Errorf("the archive %s is missing", base)
	}
	a, err := openArchive(source)
	if err != nil {
		return nil, named(base, err)
	}
	s.archives[full] = a
	return a, nil
}

func openArchive(source volumeNode) (*archive, error) {
	info, err := source.stat()
	if err != nil {
		return nil, err
	}
	file, err := source.openSection()
	if err != nil {
		return nil, err
	}
	index, err := xp3.Open(file, file.Size())
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	a := &archive{Archive: index, source: source, file: file, info: info, folders: map[string]map[string]node{"": {}}}
	for i := range a.Members {
		member := &a.Members[i]
		folder, base := SplitName(clean(fold(member.Name)))
		if base != "" && strings.Count(folder, "/")+strings.Count(folder, archiveDelimiter) <= maxFolderDepth {
			a.folder(folder)[base] = archiveMember{a, member}
		}
		if len(a.folders) > maxArchiveFolders {
			return nil, errors.Join(fmt.Errorf("the archive is over the limit of %d folders", maxArchiveFolders), file.Close())
		}
	}
	return a, nil
}

// folder returns a folder's children, making it and its parents as needed.
func (a *archive) folder(path string) map[string]node {
	children, ok := a.folders[path]
	if !ok {
		children = map[string]node{}
		a.folders[path] = children
		parent, base := SplitName(path[:len(path)-1])
		a.folder(parent)[base+"/"] = archiveFolder{a, base}
	}
	return children
}

func (a *archive) isCurrent() bool {
	info, err := a.source.stat()
	return err == nil && info.Size == a.info.Size && info.ModTime.Equal(a.info.ModTime)
}

type archiveFolder struct {
	archive *archive
	name    string
}

func (archiveFolder) isDir() bool         { return true }
func (archiveFolder) open() (File, error) { return nil, ErrNotFound }

func (f archiveFolder) stat() (Info, error) {
	return Info{Name: f.name, ModTime: f.archive.info.ModTime, IsDir: true}, nil
}

type archiveMember struct {
	archive *archive
	member  *xp3.Member
}

func (archiveMember) isDir() bool { return false }

func (m archiveMember) stat() (Info, error) {
	_, base := SplitName(m.member.Name)
	return Info{Name: base, Size: m.member.Size, ModTime: m.archive.info.ModTime}, nil
}

func (m archiveMember) open() (File, error) {
	reader, err := m.archive.OpenMember(m.member)
	if err != nil {
		return nil, named(m.archive.info.Name, err)
	}
	return memberFile{reader}, nil
}

// memberFile shares its archive's file, so it has nothing to close.
type memberFile struct{ *xp3.Reader }

func (memberFile) Close() error { return nil }
