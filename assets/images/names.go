package images

import (
	"errors"
	"fmt"
	"strings"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/assets/images/format"
)

// A source is one version of an image file. The zero value is no file.
type source struct {
	name     string // the full storage name
	kind     format.Kind
	size     int64
	modified int64
}

func (s source) exists() bool { return s.name != "" }

// find returns the file of exactly this name, if there is one.
func (l *Loader) find(name string, kind format.Kind) (source, error) {
	full, err := l.storage.Find(name)
	if full == "" {
		return source{}, err
	}
	info, err := l.storage.Stat(full)
	if errors.Is(err, assets.ErrNotFound) {
		return source{}, nil
	}
	return source{name: full, kind: kind, size: info.Size, modified: info.ModTime.UnixNano()}, err
}

// guess returns the file that a name without an extension stands for, if there is one.
func (l *Loader) guess(stem string) (source, error) {
	for _, extension := range format.Extensions() {
		if file, err := l.find(stem+extension.Text, extension.Kind); file.exists() || err != nil {
			return file, err
		}
	}
	return source{}, nil
}

// locate returns the file that a script's name stands for. The extension alone says what kind it is.
func (l *Loader) locate(name string) (file source, err error) {
	given := assets.Ext(name)
	if given == "" {
		if file, err = l.guess(name); err == nil && !file.exists() {
			err = fmt.Errorf("%s: %w, with any image extension", name, assets.ErrNotFound)
		}
		return file, err
	}
	for _, extension := range format.Extensions() {
		if strings.EqualFold(given, extension.Text) {
			if file, err = l.find(name, extension.Kind); err == nil && !file.exists() {
				err = fmt.Errorf("%s: %w", name, assets.ErrNotFound)
			}
			return file, err
		}
	}
	return file, fmt.Errorf("%s: %q is not the extension of an image format that games can load", name, given)
}

// Find returns the reason why a name stands for no picture, or nil. It reads nothing.
func (l *Loader) Find(name string) error {
	_, err := l.locate(name)
	return err
}

// resolve finds the files behind a script's name.
func (l *Loader) resolve(name string, use usage, key ColorKey) (r recipe, err error) {
	r.use = use
	if r.file, err = l.locate(name); err != nil || use != asColor {
		return r, err
	}
	if key.is(PaletteKey) {
		r.paletteKey = key
	}
	// A mask with the picture's own extension comes first.
	stem := assets.ChopExt(name) + format.MaskSuffix
	if given := assets.Ext(name); given != "" {
		if r.mask, err = l.find(stem+given, r.file.kind); r.mask.exists() || err != nil {
			return r, err
		}
	}
	r.mask, err = l.guess(stem)
	return r, err
}
