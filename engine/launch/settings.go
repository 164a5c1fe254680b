package launch

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/desktop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer/text"
)

const readEncodingOption = "-readencoding"

// Settings are a player's choices for one game. A zero field is no choice.
type Settings struct {
	// Edition is "2" or "z".
	Edition string `json:"edition,omitempty"`
	// Font is a face's name or a font file's path.
	Font string `json:"font,omitempty"`
	// Scaling is "sharp" or "smooth".
	Scaling      string  `json:"scaling,omitempty"`
	ReadEncoding string  `json:"readEncoding,omitempty"`
	FullScreen   *bool   `json:"fullScreen,omitempty"`
	Zoom         float64 `json:"zoom,omitempty"`
}

// Check reports a choice that is not on offer.
func (s Settings) Check() error {
	if !slices.Contains([]string{"", "2", "z", "Z"}, s.Edition) {
		return fmt.Errorf("--edition is %q, but must be 2 or z", s.Edition)
	}
	if !slices.Contains([]string{"", "sharp", "smooth"}, s.Scaling) {
		return fmt.Errorf("--scaling is %q, but must be sharp or smooth", s.Scaling)
	}
	return nil
}

// lasting returns the settings as they can be used from any folder, with those among the original's options.
func (s Settings) lasting(original []string) Settings {
	arguments := native.Arguments{}
	arguments.Add(original...)
	s.ReadEncoding = cmp.Or(arguments[readEncodingOption], s.ReadEncoding)
	if path, err := filepath.Abs(s.Font); err == nil && text.IsFontFile(s.Font) {
		s.Font = path
	}
	return s
}

// over fills in the choices that s does not make.
func (s Settings) over(older Settings) Settings {
	return Settings{
		Edition: cmp.Or(s.Edition, older.Edition), Font: cmp.Or(s.Font, older.Font), Scaling: cmp.Or(s.Scaling, older.Scaling),
		ReadEncoding: cmp.Or(s.ReadEncoding, older.ReadEncoding),
		FullScreen:   cmp.Or(s.FullScreen, older.FullScreen), Zoom: cmp.Or(s.Zoom, older.Zoom),
	}
}

// flagsBeyond spells, as the command line would, the choices that change what a game does and that given does not make.
func (s Settings) flagsBeyond(given Settings) string {
	var flags []string
	add := func(name, value, givenValue string) {
		if value != "" && givenValue == "" {
			flags = append(flags, name+"="+value)
		}
	}
	add("--edition", s.Edition, given.Edition)
	add("--font", s.Font, given.Font)
	add(readEncodingOption, s.ReadEncoding, given.ReadEncoding)
	return strings.Join(flags, " ")
}

func (s Settings) options(options engine.Options) engine.Options {
	if s.Edition == "2" {
		options.Edition = native.Kirikiri2
	}
	if s.ReadEncoding != "" {
		options.Arguments = slices.Concat([]string{readEncodingOption + "=" + s.ReadEncoding}, options.Arguments)
	}
	return options
}

func (s Settings) view() desktop.View {
	return desktop.View{Zoom: s.Zoom, FullScreen: s.FullScreen != nil && *s.FullScreen, Smooth: s.Scaling == "smooth"}
}

// useFont draws all of a game's text in the face that --font gives, if it gives one.
func useFont(fonts *text.Library, face string) error {
	if text.IsFontFile(face) {
		data, err := os.ReadFile(face)
		if err != nil {
			return fmt.Errorf("--font: %w", err)
		}
		// The alias tells this file's face from an installed one of the same name.
		const alias = "--font"
		if _, err := fonts.Add(data, alias); err != nil {
			return fmt.Errorf("--font: %s: %w", face, err)
		}
		face = alias
	}
	if face != "" && !fonts.Override(face) {
		return fmt.Errorf("--font: no face named %q is installed; give an installed one's name, or a .ttf, .otf or .ttc file", face)
	}
	return nil
}
