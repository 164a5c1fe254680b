package assets

import (
	"io/fs"
	"syscall"
)

// isMarkedHidden reports whether the file system hides an entry, as Windows does with AppData.
func isMarkedHidden(entry fs.DirEntry) bool {
	info, err := entry.Info()
	if err != nil {
		return true
	}
	data, ok := info.Sys().(*syscall.Win32FileAttributeData)
	return ok && data.FileAttributes&syscall.FILE_ATTRIBUTE_HIDDEN != 0
}
