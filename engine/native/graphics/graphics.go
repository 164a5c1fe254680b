// Package graphics gives scripts the classes Layer and Font, and Kirikiri Z's Bitmap, Rect,
// ImageFunction and BitmapLayerTreeOwner. It converts arguments and keeps script objects alive;
// the work is done by packages layer, pixel, text and images.
//
// A plugin reaches a script's layer with [LayerOf], adds members through
// script.FindClass[*graphics.Layer](vm, "Layer"), and adds transitions to Env.Transitions.
package graphics

import (
	"image"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer/transition"
	"github.com/krkr/krkr/script"
)

// Install defines the classes.
func Install(env *native.Env) {
	env.Transitions = transition.Builtin()
	m := &module{env: env, fonts: newFontFiles(env), cursors: map[string]host.Cursor{}}
	env.GameFonts = m.fonts
	m.defineRect()
	m.defineFont()
	m.defineLayer()
	m.defineBitmap()
	m.defineImageFunction()
	m.defineTreeOwner()
}

// module is what the classes of one game share.
type module struct {
	env         *native.Env
	rectClass   *script.Class[*image.Rectangle]
	fontClass   *script.Class[*fontSettings]
	bitmapClass *script.Class[*Bitmap]

	fonts      *fontFiles
	cursors    map[string]host.Cursor // by full storage name
	treeOwners treeOwners
	lastHandle int
}

// newHandle returns a number that stands in for an address, which scripts never get.
func (m *module) newHandle() int {
	m.lastHandle++
	return m.lastHandle
}

// report hands the game an error that has no caller to go back to.
func report(env *native.Env, err error) {
	if err != nil {
		env.Loop.Do(func() error { return err })
	}
}
