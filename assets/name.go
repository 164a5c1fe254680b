package assets

import (
	"path/filepath"
	"strings"
)

const (
	scheme           = "file://./"
	archiveDelimiter = ">"
	delimiters       = `/\>`
)

// SplitName splits a storage name after its last slash, backslash or archive delimiter.
func SplitName(name string) (folder, base string) {
	at := strings.LastIndexAny(name, delimiters) + 1
	return name[:at], name[at:]
}

// Ext returns a storage name's extension with its dot, or "".
func Ext(name string) string {
	_, base := SplitName(name)
	if at := strings.LastIndexByte(base, '.'); at >= 0 {
		return base[at:]
	}
	return ""
}

// ChopExt returns a storage name without its extension.
func ChopExt(name string) string { return name[:len(name)-len(Ext(name))] }

// fold lowers ASCII letters, the only ones that Kirikiri folds, and turns backslashes into slashes.
func fold(name string) string {
	var folded []byte
	for i := range len(name) {
		c := name[i]
		switch {
		case 'A' <= c && c <= 'Z':
			c += 'a' - 'A'
		case c == '\\':
			c = '/'
		default:
			continue
		}
		if folded == nil {
			folded = []byte(name)
		}
		folded[i] = c
	}
	if folded == nil {
		return name
	}
	return string(folded)
}

// clean drops empty folders from a slashed path and resolves those made of dots: n dots go up n-1 levels,
// stopping at the top. The part after the last slash stays as it is.
func clean(path string) string {
	if !strings.Contains(path, "./") && !strings.Contains(path, "//") {
		return strings.TrimPrefix(path, "/")
	}
	parts := strings.Split(path, "/")
	base, kept := parts[len(parts)-1], parts[:0]
	for _, part := range parts[:len(parts)-1] {
		if strings.Trim(part, ".") != "" {
			kept = append(kept, part)
		} else if part != "" {
			kept = kept[:max(0, len(kept)-len(part)+1)]
		}
	}
	return strings.Join(append(kept, base), "/")
}

// isMediumName reports whether what stands before :// names a Medium, and not a drive or the files.
func isMediumName(name string) bool {
	return len(name) != 1 && fold(name) != "file" && !strings.ContainsAny(name, delimiters)
}

// fullName normalises name, taking a relative one from the folder current.
func fullName(current, name string) string {
	if name == "" {
		return ""
	}
	if medium, rest, found := strings.Cut(name, "://"); found && isMediumName(medium) {
		domain, path, _ := strings.Cut(strings.ReplaceAll(rest, `\`, "/"), "/")
		return fold(medium) + "://" + domain + "/" + clean(path)
	}
	name = fold(name)
	medium, rest, hasMedium := strings.Cut(name, "://")
	switch {
	case len(name) >= 2 && name[1] == ':' && 'a' <= name[0] && name[0] <= 'z':
		name = name[:1] + "/" + name[2:]
	case hasMedium && medium == "file":
		name = rest
	case name[0] != '/':
		name = current[len(scheme):] + name
	}
	outer, member, inArchive := strings.Cut(name, archiveDelimiter)
	if inArchive {
		return scheme + clean(outer) + archiveDelimiter + clean(member)
	}
	return scheme + clean(outer)
}

// nameOfLocal returns the full storage name of an absolute path of this machine. Characters that storage
// names reserve become their full-width forms; mounts, not names, lead back to the real path.
func nameOfLocal(path string) string {
	return fullName(scheme, strings.NewReplacer(`\`, "＼", ">", "＞", "://", "：/").Replace(filepath.ToSlash(path)))
}

func nameOfLocalFolder(path string) string { return asFolder(nameOfLocal(path)) }

// asFolder gives a name the final delimiter that marks a folder.
func asFolder(name string) string {
	if _, base := SplitName(name); base != "" {
		return name + "/"
	}
	return name
}
