package assets

import (
	"io/fs"
	"syscall"

	"golang.org/x/sys/unix"
)

// isMarkedHidden reports whether the file system hides a folder, as macOS does with ~/Library.
func isMarkedHidden(entry fs.DirEntry) bool {
	if !entry.IsDir() {
		return false
	}
	info, err := entry.Info()
	if err != nil {
		return true
	}
	data, ok := info.Sys().(*syscall.Stat_t)
	return ok && data.Flags&unix.UF_HIDDEN != 0
}
