// Package layerexdraw stands in for layerExDraw.dll: vector drawing on layers, in the terms of GDI+.
package layerexdraw

import (
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/plugin/internal/shape"
	"github.com/krkr/krkr/script"
)

// A plugin holds the classes of one game.
type plugin struct {
	env         *native.Env
	points      *script.Class[*shape.Point]
	rects       *script.Class[*shape.Rect]
	images      *script.Class[*picture]
	fonts       *script.Class[*font]
	appearances *script.Class[*appearance]
	paths       *script.Class[*shape.Path]
	surfaces    *script.Class[*surface]
}

// Install defines the class GdiPlus with those inside it, and adds the drawing members to Layer.
func Install(env *native.Env) {
	p, gdiPlus := &plugin{env: env}, env.VM.NewNamespace("GdiPlus")
	p.defineConstants(gdiPlus)
	p.definePoint(gdiPlus)
	p.defineRect(gdiPlus)
	defineMatrix(gdiPlus)
	p.defineAppearance(gdiPlus)
	p.defineSurface()
	p.defineTransforms()
	p.defineFigures(gdiPlus)
	p.defineText(gdiPlus)
	p.defineImages(gdiPlus)
	p.defineRecords()
	p.defineExports()
}
