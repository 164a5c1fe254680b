// Package watch tells when the files of a project have been edited.
package watch

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// quiet is how long the files must rest, since an editor saves in several steps.
const quiet = 120 * time.Millisecond

// Folder calls changed, on another goroutine, after each edit below root. It passes over the folder except,
// and hidden and backup files. stop returns once changed is no longer called.
func Folder(root, except string, changed func()) (stop func(), err error) {
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := watcher{notifier, resolved(root), resolved(except)}
	if err := w.addBelow(w.root); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		w.run(changed)
	}()
	return func() {
		_ = w.Close() // nothing is lost if it fails
		<-done
	}, nil
}

func resolved(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		path = real
	}
	path, _ = filepath.Abs(path) // it fails only where no file could be opened either
	return path
}

type watcher struct {
	*fsnotify.Watcher
	root, except string
}

func (w watcher) ignores(path string) bool {
	name := filepath.Base(path)
	return path != w.root && (path == w.except || name[0] == '.' || name[0] == '#' || strings.HasSuffix(name, "~"))
}

func (w watcher) addBelow(folder string) error {
	return filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
			return err
		case w.ignores(path):
			return fs.SkipDir
		}
		return w.Add(path)
	})
}

func (w watcher) run(changed func()) {
	var rested <-chan time.Time
	for {
		select {
		case event, open := <-w.Events:
			if !open {
				return
			}
			if event.Op == fsnotify.Chmod || w.ignores(event.Name) {
				continue
			}
			if event.Has(fsnotify.Create) {
				_ = w.addBelow(event.Name) // it may have gone again
			}
			rested = time.After(quiet)
		case <-w.Errors: // events were lost, so anything may have changed
			rested = time.After(quiet)
		case <-rested:
			changed()
		}
	}
}
