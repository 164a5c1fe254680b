package graphics

import (
	"errors"
	"fmt"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer/text"
)

// maxGameFontBytes bounds the font files that one game can have in memory.
const maxGameFontBytes = 256 << 20

var errTooManyFonts = errors.New("the game's fonts take too much memory")

// fontFiles brings a game's own font files into the library as they are needed.
type fontFiles struct {
	env         *native.Env
	searched    bool
	bytes       int64
	faces       map[string]string // by file name: the face that it was added as, or "" if it could not be
	prerendered map[string]*text.Prerendered
}

func newFontFiles(env *native.Env) *fontFiles {
	return &fontFiles{env: env, faces: map[string]string{}, prerendered: map[string]*text.Prerendered{}}
}

func (f *fontFiles) resolve(settings *fontSettings) *text.Font {
	if !f.searched {
		f.searched = true
		f.addBundled()
	}
	return f.env.Fonts.Font(f.styleOf(settings))
}

// Font resolves a style among the game's own fonts and the system's.
func (f *fontFiles) Font(style text.Style) *text.Font { return f.resolve(&fontSettings{Style: style}) }

func (f *fontFiles) styleOf(settings *fontSettings) text.Style {
	style := settings.Style
	if settings.faceIsFileName {
		style.Face = f.add(style.Face)
	}
	return style
}

// addBundled adds the fonts that come with the game, which its manual would have players install.
func (f *fontFiles) addBundled() {
	folders := f.env.Storage.Folders()
	for _, root := range []string{folders.Project, folders.Game} {
		for _, folder := range []string{root, root + "font/", root + "fonts/"} {
			entries, _ := f.env.Storage.List(folder) // most games have no such folder
			for _, entry := range entries {
				if !entry.IsDir && text.IsFontFile(entry.Name) {
					f.add(folder + entry.Name)
				}
			}
		}
	}
}

// add returns a face name that stands for the first face of a file.
// A file that cannot be used is logged once, and stands for the default face.
func (f *fontFiles) add(name string) string {
	face, tried := f.faces[name]
	if tried {
		return face
	}
	face = fmt.Sprintf("font file %d", len(f.faces))
	data, err := f.read(name)
	if err == nil {
		_, err = f.env.Fonts.Add(data, face)
	}
	if err != nil {
		f.env.Log.Once("the font %s is not used: %v", name, err)
		face = ""
	}
	f.faces[name] = face
	return face
}

func (f *fontFiles) read(name string) ([]byte, error) {
	info, err := f.env.Storage.Stat(name)
	if err != nil {
		return nil, err
	}
	if f.bytes+info.Size > maxGameFontBytes {
		return nil, errTooManyFonts
	}
	f.bytes += info.Size
	return f.env.Storage.ReadFile(name)
}

func (f *fontFiles) mapPrerendered(settings *fontSettings, name string) error {
	fullName, err := f.env.Storage.Find(name)
	if err != nil {
		return err
	}
	if fullName == "" {
		f.env.Log.Once("the pre-rendered font %s is missing, so the outline face is used", name)
		return nil
	}
	font := f.prerendered[fullName]
	if font == nil {
		data, err := f.read(fullName)
		if err == nil {
			font, err = text.ParsePrerendered(data)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		f.prerendered[fullName] = font
	}
	f.env.Fonts.MapPrerendered(f.styleOf(settings), font)
	return nil
}
