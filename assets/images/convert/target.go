package convert

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/krkr/krkr/assets/images/format"
)

// A Target is a format that pictures can be converted to. All are lossless.
type Target string

// The targets, by their names on the command line.
const (
	TLG5 Target = "tlg5"
	TLG6 Target = "tlg6"
	PNG  Target = "png"
	BMP  Target = "bmp"
)

// ParseTarget returns the target of a name, in either letter case.
func ParseTarget(name string) (Target, error) {
	switch target := Target(strings.ToLower(name)); target {
	case TLG5, TLG6, PNG, BMP:
		return target, nil
	case "tlg":
		return TLG6, nil
	}
	return "", fmt.Errorf("cannot write the format %q: use tlg5, tlg6, png or bmp", name)
}

// extension is .tlg for both versions, which every Kirikiri guesses.
func (t Target) extension() string { return "." + strings.TrimRight(string(t), "56") }

// extensions are those of the files that a folder is searched for.
func extensions() []format.Extension {
	return append(format.Extensions(), format.Extension{Text: ".gif", Kind: format.GIF})
}

// kindOf returns the kind that a path's extension stands for, or "".
func kindOf(path string) format.Kind {
	for _, extension := range extensions() {
		if strings.EqualFold(filepath.Ext(path), extension.Text) {
			return extension.Kind
		}
	}
	return ""
}

func withoutExtension(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }
