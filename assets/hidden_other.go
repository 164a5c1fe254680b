//go:build !windows && !darwin

package assets

import "io/fs"

// isMarkedHidden is false where only a name's first dot hides it.
func isMarkedHidden(fs.DirEntry) bool { return false }
