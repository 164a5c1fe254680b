package layer

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/krkr/krkr/layer/compose"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/transition"
)

// TestIncrementalFrameEqualsReference edits random trees at random. Every frame must equal the reference's,
// and must differ from the last only where Compose says. A failure prints the seed that repeats it.
func TestIncrementalFrameEqualsReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		for range rapid.IntRange(2, 9).Draw(t, "layers") {
			w.addLayer()
		}
		for range rapid.IntRange(1, 12).Draw(t, "frames") {
			for range rapid.IntRange(0, 4).Draw(t, "edits") {
				w.edit()
			}
			w.configure(
				compose.Split(w.below(4)), 1+w.below(4), pick(w, pixel.Backends()), pick(w, []int{0, 1, 2, 3, 5, 8, 16}),
			)
			w.checkFrame()
		}
		w.checkEverySetting()
	})
}

// world is a tree under test, with a copy of its frame that receives only the damage.
type world struct {
	t      *rapid.T
	random *rand.Rand
	tree   *Tree
	layers []*Layer
	tick   int64
	shown  *pixel.Bitmap
}

func newWorld(t *rapid.T) *world {
	w := &world{t: t, random: rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), tree: newTestTree(NoOwner{})}
	primary := w.newLayer(nil)
	w.must(primary.SetSize(image.Pt(140+w.below(260), 8+w.below(40))))
	w.paint(primary)
	return w
}

func (w *world) below(n int) int { return w.random.IntN(n) }

func pick[T any](w *world, choices []T) T { return choices[w.below(len(choices))] }

func (w *world) must(err error) {
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) newLayer(parent *Layer) *Layer {
	l, err := w.tree.NewLayer(parent, nil)
	w.must(err)
	w.layers = append(w.layers, l)
	return l
}

func (w *world) addLayer() *Layer {
	l := w.newLayer(pick(w, []*Layer{w.tree.Primary(), pick(w, w.layers)}))
	w.must(l.SetBounds(w.position(), w.size()))
	w.paint(l)
	w.must(l.SetType(w.kind()))
	w.must(l.SetOpacity(w.opacity()))
	w.must(l.SetVisible(w.below(8) > 0))
	return l
}

func (w *world) position() image.Point {
	return pick(w, []image.Point{{}, {w.below(60) - 20, w.below(16) - 6}, {w.below(300) - 60, w.below(40) - 10}})
}

func (w *world) size() image.Point {
	return pick(w, []image.Point{w.tree.Primary().size, {1 + w.below(60), 1 + w.below(20)}, {128 + w.below(200), 1 + w.below(50)}})
}

func (w *world) rectangle() image.Rectangle { return image.Rectangle{Max: w.size()}.Add(w.position()) }

func (w *world) opacity() int {
	return pick(w, []int{255, 255, 255, 255, w.below(256), w.below(300) - 20})
}

func (w *world) kind() Type {
	return pick(w, []Type{TypeAlpha, TypeAlpha, TypeOpaque, pixel.AddAlpha, TypeBinder, Type(w.below(int(pixel.PsExclusion) + 1))})
}

// paint covers a layer's image with slanted bands that are opaque, transparent, zero or mixed.
func (w *world) paint(l *Layer) {
	_ = l.Draw(func(c pixel.Canvas) (image.Rectangle, error) {
		c.Bitmap.Edit(c.Bitmap.Bounds())
		band, slant := 20+w.below(120), w.below(3)
		masks := [][2]uint32{{0, 0}, {pixel.ColorMask, 0}, {pixel.ColorMask, pixel.AlphaMask}, {^uint32(0), 0}}
		bands := [][2]uint32{pick(w, masks), pick(w, masks), pick(w, masks), pick(w, masks), pick(w, masks)}
		for y := range c.Bitmap.Height() {
			for x := range c.Bitmap.Width() {
				mask := bands[(x+y*slant)/band%len(bands)]
				c.Bitmap.Row(y)[x] = w.random.Uint32()&mask[0] | mask[1]
			}
		}
		return c.Bitmap.Bounds(), nil
	})
}

// edit makes one change. Many are refused, which must do no harm either.
func (w *world) edit() {
	l, other := pick(w, w.layers), pick(w, w.layers)
	begin := func() error { return w.beginTransition(l, other) }
	_ = pick(w, []func() error{
		func() error { w.addLayer(); return nil },
		func() error { w.paint(l); return nil },
		func() error { return l.SetPos(w.position()) },
		func() error { return l.SetSize(w.size()) },
		func() error { return l.SetImageSize(w.size()) },
		func() error { return l.SetImagePos(image.Pt(-w.below(20), -w.below(4))) },
		func() error { return l.SetVisible(!l.visible) },
		func() error { return l.SetOpacity(w.opacity()) },
		func() error { return l.SetType(w.kind()) },
		func() error { return l.SetHasImage(!l.HasImage()) },
		func() error { l.SetNeutralColor(w.random.Uint32()); return nil },
		func() error { return l.SetParent(other) },
		func() error { return l.SetOrder(w.below(4)) },
		func() error { return l.SetAbsolute(w.below(9)) },
		func() error { return l.AssignImages(other) },
		func() error { return w.fill(l) },
		func() error { return w.fill(l) },
		func() error { return w.destroy(l) },
		func() error { return w.checkPiledCopy(l, other) },
		func() error { w.tick += int64(w.below(400)); return nil },
		func() error { w.tick += int64(w.below(400)); return nil },
		begin, begin, begin, l.StopTransition,
	})()
}

func (w *world) fill(l *Layer) error {
	return l.Draw(func(c pixel.Canvas) (image.Rectangle, error) {
		return l.painter().Fill(c, w.rectangle(), pick(w, []uint32{0, opaqueWhite, w.random.Uint32()})), nil
	})
}

func (w *world) destroy(l *Layer) error {
	if l.IsPrimary() || l.transition != nil || len(l.sourceOf) > 0 && w.below(2) == 0 {
		return nil
	}
	if slices.ContainsFunc(l.sourceOf, (*Layer).IsPrimary) {
		return nil // the exchange would leave no primary layer to compare
	}
	w.layers = slices.DeleteFunc(w.layers, func(other *Layer) bool { return other == l })
	return l.Destroy()
}

func (w *world) beginTransition(l, source *Layer) error {
	withChildren := w.below(3) > 0
	if withChildren {
		_ = source.SetSize(l.size)
	} else if l.HasImage() {
		_ = source.SetImageSize(l.sideSize(false))
	}
	_ = source.SetVisible(w.below(4) == 0)
	rule, err := pixel.NewPlane(1+w.below(500), 1+w.below(60))
	w.must(err)
	grain := w.below(200)
	for y := range rule.Height {
		for x := range rule.Width {
			rule.Row(y)[x] = uint8(x/2 + y + w.below(1+grain)*(grain%2))
		}
	}
	err = l.BeginTransition(Transition{
		Provider: pick(w, []transition.Provider{transition.Crossfade, transition.Universal, transition.Scroll, newMirror}),
		Source:   source, WithChildren: withChildren, SelfUpdate: w.below(2) == 0,
		Options: transition.Values{
			Numbers: map[string]float64{"time": 1000, "vague": float64(w.below(100)), "from": float64(w.below(4)), "stay": float64(w.below(3))},
			Planes:  map[string]*pixel.Plane{"rule": rule},
		},
	})
	w.must(w.tree.Settle(w.tick))
	w.tick += int64(w.below(900))
	return err
}

func (w *world) configure(split compose.Split, threads int, kernels *pixel.Kernels, stripeHeight int) {
	c := w.tree.Compositor()
	c.Split, c.Kernels, c.StripeHeight = split, kernels, stripeHeight
	c.Painter().Pool().SetThreads(threads)
}

func (w *world) expectedFrame() *pixel.Bitmap {
	want := newReference().picture(w.tree.Primary())
	for i := range want.Pix() {
		want.Pix()[i] |= pixel.AlphaMask
	}
	return want
}

func (w *world) checkFrame() {
	w.must(w.tree.Settle(w.tick))
	w.present()
	w.compare(w.shown, w.expectedFrame())
}

func (w *world) present() {
	damage, err := w.tree.Compose()
	w.must(err)
	frame := w.tree.Frame()
	w.must(fitBitmap(&w.shown, frame.Bounds().Max))
	for _, r := range damage {
		put(w.shown, frame, image.Point{}, r)
	}
}

func (w *world) checkEverySetting() {
	want := w.expectedFrame()
	for split := range compose.SplitBidirectional + 1 {
		for _, kernels := range pixel.Backends() {
			for threads := 1; threads <= 3; threads++ {
				w.configure(split, threads, kernels, threads*3)
				clear(w.tree.Frame().Pix())
				w.tree.Invalidate()
				w.present()
				w.compare(w.shown, want)
			}
		}
	}
}

func (w *world) checkPiledCopy(l, source *Layer) error {
	if l.image == nil || source.image == nil {
		return nil
	}
	w.tree.pass++
	w.must(source.settle(w.tree.pass, true))
	at, from := w.position(), w.rectangle()
	want := filled(l.imageSize(), 0)
	put(want, l.image, image.Point{}, want.Bounds())
	put(want, newReference().picture(source), at.Sub(from.Min), from.Add(at.Sub(from.Min)))
	w.must(l.PiledCopy(at, source, from))
	w.compare(l.image, want)
	return nil
}

func (w *world) compare(got, want *pixel.Bitmap) {
	if got.Bounds() != want.Bounds() {
		w.t.Fatalf("the picture is %v, want %v", got.Bounds(), want.Bounds())
	}
	for y := range want.Height() {
		for x, color := range want.Row(y) {
			if got.At(x, y) != color {
				c := w.tree.Compositor()
				w.t.Fatalf("pixel %d,%d is %08x, want %08x (gsplit %v, %s, %d rows)\n%s",
					x, y, got.At(x, y), color, c.Split, c.Kernels.Name(), c.StripeHeight, w.tree.Dump())
			}
		}
	}
}
