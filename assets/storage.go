// Package assets is a game's view of files: storage names, the auto path, XP3 archives, confinement to
// the game's folders, atomic writes and the text rule.
//
// A storage name ignores letter case and takes either kind of slash. It is relative to the project
// ("image/sky.png"), full ("file://./games/demo/data/image/sky.png") or reaches into an archive
// ("data.xp3>image/sky.png"). A name that is not found loses its folders and is sought on the auto path.
//
// Every method of Storage is safe for concurrent use. In a game that may add a Medium, other goroutines
// than its own use Storage.Background.
package assets

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"time"
)

// MaxFileSize is the largest file that is read whole, or written. Streams have no limit.
const MaxFileSize = 512 << 20

// StartupScript is the file in the project that a game begins with.
const StartupScript = "startup.tjs"

// The errors below come wrapped in one that names the file.
var (
	// ErrNotFound reports a file that is missing or out of the game's reach. It is also fs.ErrNotExist.
	ErrNotFound error = kindError{"file not found", fs.ErrNotExist}
	// ErrConfined reports a write to a place that games may not change. It is also fs.ErrPermission.
	ErrConfined error = kindError{"a game may write only inside its own folders", fs.ErrPermission}
	// ErrTooLarge reports a file over MaxFileSize.
	ErrTooLarge = fmt.Errorf("the file is over the limit of %d MiB", MaxFileSize>>20)
)

type kindError struct {
	message string
	kind    error
}

func (e kindError) Error() string { return e.message }
func (e kindError) Unwrap() error { return e.kind }

// named puts the name that the caller used in front of err.
func named(name string, err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := err.(*fs.PathError); ok { //nolint:errorlint // only an outermost path is redundant
		err = inner.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// File is an open file, for one goroutine at a time.
type File interface {
	io.ReadSeekCloser
	Size() int64
}

// Info describes a file or folder.
type Info struct {
	// Name is the full storage name from Stat, and the base name, in its own letter case, from List.
	Name    string
	Size    int64
	ModTime time.Time // of the archive, for its members
	IsDir   bool
}

// Folders are the full storage names of a game's folders. Each ends in a delimiter.
type Folders struct {
	Project    string // holds startup.tjs; relative names start here
	Game       string // System.exePath
	Save       string // System.dataPath
	Personal   string // System.personalPath
	AppData    string // System.appDataPath
	SavedGames string // System.savedGamesPath
}

// Storage is the files of one game. Make one with Open or OpenFS.
type Storage struct {
	*storageState
	// media belong to the goroutine that added them; see Background.
	media map[string]Medium
}

func newStorage() *Storage {
	return &Storage{storageState: &storageState{archives: map[string]*archive{}, placeholders: map[string]bool{}}}
}

// storageState is what a Storage shares with its Background.
type storageState struct {
	// Fixed once the game is located.
	folders  Folders
	program  string
	defaults []string

	mu           sync.Mutex
	mounts       []mount // longest prefix first
	volumes      []*volume
	archives     map[string]*archive
	autoPaths    []*autoPath
	encoding     Encoding
	filter       Filter
	holds        int
	placeholders map[string]bool // by full name
}

// Folders returns the game's folders.
func (s *Storage) Folders() Folders { return s.folders }

// Program returns the full storage name of the game's .exe (System.exeName), which need not exist.
func (s *Storage) Program() string { return s.program }

// DefaultOptions returns the options in the game's .cf and .cfu files as "-name=value". A later one
// overrides an earlier one, and the command line overrides them all.
func (s *Storage) DefaultOptions() []string { return slices.Clone(s.defaults) }

// Close commits held writes and releases the game's folders and archives.
func (s *Storage) Close() error {
	err := s.Commit()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, a := range s.archives {
		err = errors.Join(err, a.file.Close())
	}
	for _, v := range s.volumes {
		if closer, ok := v.files.(io.Closer); ok {
			err = errors.Join(err, closer.Close())
		}
	}
	clear(s.archives)
	s.volumes, s.mounts = nil, nil
	return err
}

// FullPath normalises a name without looking for the file.
func (s *Storage) FullPath(name string) string { return fullName(s.folders.Project, name) }

// Find returns the full name of the file that name stands for, using the auto path, or "" if there is
// none. It fails only when an archive on the way cannot be opened.
func (s *Storage) Find(name string) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	full, _, err := s.search(name)
	if errors.Is(err, ErrNotFound) {
		return "", nil
	}
	return full, err
}

// Exists reports whether Find finds a file.
func (s *Storage) Exists(name string) bool {
	full, err := s.Find(name)
	return err == nil && full != ""
}

// Stat describes the file that name stands for, using the auto path, or the folder that it names.
func (s *Storage) Stat(name string) (Info, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	full, found, err := s.search(name)
	if errors.Is(err, ErrNotFound) && name != "" {
		full = asFolder(s.FullPath(name))
		found, err = s.locateFolder(full)
	}
	if err != nil {
		return Info{}, named(name, err)
	}
	info, err := found.stat()
	info.Name = full
	return info, named(name, err)
}

// List returns what a folder, on disk or in an archive, holds, sorted by name.
func (s *Storage) List(folder string) ([]Info, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	children, err := s.children(asFolder(s.FullPath(folder)))
	if err != nil {
		return nil, named(folder, err)
	}
	infos := make([]Info, 0, len(children))
	for _, child := range children {
		if info, err := child.stat(); err == nil {
			infos = append(infos, info)
		}
	}
	slices.SortFunc(infos, func(a, b Info) int { return strings.Compare(fold(a.Name), fold(b.Name)) })
	return infos, nil
}

// Open opens the file that name stands for, using the auto path.
func (s *Storage) Open(name string) (File, error) {
	var file File
	s.mu.Lock()
	full, found, err := s.search(name)
	if err == nil {
		file, err = found.open()
	}
	filter := s.filter
	s.mu.Unlock()
	if in, ok := found.(archiveMember); ok && err == nil && filter != nil {
		archive, _, _ := strings.Cut(full, archiveDelimiter)
		var restore Restorer
		if restore, err = filter(archive, in.member); restore != nil {
			file = filteredFile{file, restore}
		}
	}
	if err != nil {
		return nil, named(name, err)
	}
	return file, nil
}

// ReadFile returns the content of the file that name stands for, using the auto path.
func (s *Storage) ReadFile(name string) ([]byte, error) { return s.ReadBinary(name, "") }

// ReadBinary is ReadFile from the offset that a script's mode string gives, such as "o1024".
func (s *Storage) ReadBinary(name, mode string) ([]byte, error) {
	file, err := s.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := readFrom(file, parseMode(mode).offset)
	return data, named(name, err)
}

// readFrom reads the rest of file and closes it.
func readFrom(file File, offset int64) (data []byte, err error) {
	defer func() { err = errors.Join(err, file.Close()) }()
	size := max(0, file.Size()-offset)
	if size > MaxFileSize {
		return nil, ErrTooLarge
	}
	if size > 0 && offset > 0 {
		if _, err := file.Seek(offset, io.SeekStart); err != nil {
			return nil, err
		}
	}
	data = make([]byte, size)
	_, err = io.ReadFull(file, data)
	return data, err
}

// ClearCaches forgets folder listings, and archives that have changed since they were opened.
func (s *Storage) ClearCaches() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, v := range s.volumes {
		clear(v.listings)
	}
	for _, path := range s.autoPaths {
		path.index = nil
	}
	for name, a := range s.archives {
		if !a.isCurrent() {
			delete(s.archives, name) // open streams still use its file; the collector closes it after them
		}
	}
}
