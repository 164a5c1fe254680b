package assets

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// volume is a tree of files seen without regard to letter case. Every path is found by walking folder
// listings, and what they leave out (hidden files, devices, links that lead away) cannot be named at all.
type volume struct {
	files    fs.FS
	local    string // its real path on this machine, if it has one
	listings map[string]listing
	held     map[string]string // the temporary file that stands for each path until Commit
}

type listing struct {
	modTime time.Time
	entries map[string]volumeNode // by diskKey
}

func (s *Storage) addVolume(files fs.FS, local string) *volume {
	v := &volume{files: files, local: local, listings: map[string]listing{}, held: map[string]string{}}
	s.volumes = append(s.volumes, v)
	return v
}

// diskKey folds a name as Windows would, and undoes the decomposition that macOS applies to kana.
func diskKey(name string) string { return strings.ToLower(norm.NFC.String(name)) }

func isHiddenName(name string) bool { return strings.HasPrefix(name, ".") }

func (v *volume) root() volumeNode { return volumeNode{volume: v, path: ".", dir: true} }

// list returns a folder's entries from the cache, after checking its date if fresh is set.
func (v *volume) list(folder string, fresh bool) map[string]volumeNode {
	cached, ok := v.listings[folder]
	if ok && !fresh {
		return cached.entries
	}
	info, err := fs.Stat(v.files, folder)
	if err != nil {
		return nil
	}
	if ok && info.ModTime().Equal(cached.modTime) {
		return cached.entries
	}
	found, _ := fs.ReadDir(v.files, folder) // a folder that cannot be read holds nothing
	entries := make(map[string]volumeNode, len(found))
	for _, entry := range found {
		if child, ok := v.reach(folder, entry); ok {
			entries[diskKey(entry.Name())] = child
		}
	}
	for target := range v.held {
		if path.Dir(target) == folder {
			entries[diskKey(path.Base(target))] = volumeNode{volume: v, path: target}
		}
	}
	v.listings[folder] = listing{info.ModTime(), entries}
	return entries
}

// reach returns the node for a folder's entry, if a game may see it.
func (v *volume) reach(folder string, entry fs.DirEntry) (volumeNode, bool) {
	child, kind := path.Join(folder, entry.Name()), entry.Type()
	if isHiddenName(entry.Name()) || isMarkedHidden(entry) {
		return volumeNode{}, false
	}
	if kind&fs.ModeSymlink != 0 {
		target, err := fs.Stat(v.files, child)
		if err != nil || v.leadsToHidden(child) {
			return volumeNode{}, false
		}
		kind = target.Mode().Type()
	}
	return volumeNode{volume: v, path: child, dir: kind.IsDir()}, kind.IsDir() || kind&^fs.ModeIrregular == 0
}

// leadsToHidden covers what os.Root does not: a link that stays inside, but ends in a hidden place.
func (v *volume) leadsToHidden(link string) bool {
	if v.local == "" {
		return true
	}
	target, err := filepath.EvalSymlinks(filepath.Join(v.local, link))
	if err == nil {
		target, err = filepath.Rel(v.local, target)
	}
	return err != nil || slices.ContainsFunc(strings.Split(filepath.ToSlash(target), "/"), isHiddenName)
}

// volumeNode is a file or folder on a volume.
type volumeNode struct {
	volume *volume
	path   string
	dir    bool
}

// child finds one entry of a folder. A miss checks whether another program has changed the folder.
func (n volumeNode) child(name string) (volumeNode, bool) {
	if !n.dir {
		return volumeNode{}, false
	}
	key := diskKey(name)
	found, ok := n.volume.list(n.path, false)[key]
	if !ok {
		found, ok = n.volume.list(n.path, true)[key]
	}
	return found, ok
}

// walk follows a slashed path as far as it exists, and returns the part that does not.
func (n volumeNode) walk(rest string) (volumeNode, string) {
	for rest != "" {
		name, after, _ := strings.Cut(rest, "/")
		next, ok := n.child(name)
		if !ok {
			break
		}
		n, rest = next, after
	}
	return n, rest
}

// content is the path that holds the node's bytes at present.
func (n volumeNode) content() string {
	if temporary, ok := n.volume.held[n.path]; ok {
		return temporary
	}
	return n.path
}

func (n volumeNode) isDir() bool { return n.dir }

func (n volumeNode) stat() (Info, error) {
	info, err := fs.Stat(n.volume.files, n.content())
	if err != nil {
		return Info{}, err
	}
	return Info{Name: path.Base(n.path), Size: info.Size(), ModTime: info.ModTime(), IsDir: n.dir}, nil
}

// sectionFile is a File that can also be read at any offset, from several goroutines.
type sectionFile struct {
	*io.SectionReader
	io.Closer
}

func (n volumeNode) open() (File, error) {
	file, err := n.openSection()
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (n volumeNode) openSection() (sectionFile, error) {
	file, err := n.volume.files.Open(n.content())
	if err != nil {
		return sectionFile{}, err
	}
	info, err := file.Stat()
	source, seekable := file.(io.ReaderAt)
	if err == nil && !seekable {
		var data []byte
		data, err = io.ReadAll(io.LimitReader(file, MaxFileSize))
		source = bytes.NewReader(data)
	}
	if err != nil {
		return sectionFile{}, errors.Join(err, file.Close())
	}
	return sectionFile{io.NewSectionReader(source, 0, info.Size()), file}, nil
}
