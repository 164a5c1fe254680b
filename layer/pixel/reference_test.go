package pixel

import (
	"math"
	"math/rand/v2"
	"testing"
)

// shade is a pixel as red, green, blue and alpha from 0 to 1: the slow, obvious form that tests compute in.
type shade [4]float64

func shadeOf(p uint32) shade {
	return shade{float64(p&255) / 255, float64(p>>8&255) / 255, float64(p>>16&255) / 255, float64(p>>24) / 255}
}

func (s shade) withAlpha(a float64) shade { return shade{s[0], s[1], s[2], a} }

func (s shade) times(k float64) shade { return shade{s[0] * k, s[1] * k, s[2] * k, s[3] * k} }

func (s shade) plus(t shade) shade { return shade{s[0] + t[0], s[1] + t[1], s[2] + t[2], s[3] + t[3]} }

func (s shade) premultiplied() shade { return s.times(s[3]).withAlpha(s[3]) }

// distance is the largest difference between two shades in any channel, in levels.
func (s shade) distance(t shade) (levels float64) {
	for i := range s {
		levels = max(levels, 255*math.Abs(min(max(s[i], 0), 1)-min(max(t[i], 0), 1)))
	}
	return levels
}

type formula func(d, s shade, opacity float64) shade

func mixed(d, s shade, k float64) shade { return d.times(1 - k).plus(s.times(k)) }

func covered(d, s shade, k float64) shade { return mixed(d, s.withAlpha(1), s[3]*k) }

func added(d, s shade, k float64) shade { return d.times(1 - s[3]*k).plus(s.times(k)) }

func stacked(d, s shade, k float64) shade {
	a := s[3] * k
	if a == 0 {
		return d
	}
	union := a + d[3] - a*d[3]
	return mixed(d, s, a/union).withAlpha(union)
}

func dissolved(d, s shade, k float64) shade { return stacked(d.withAlpha(d[3]*(1-k)), s, k) }

func held(f formula) formula {
	return func(d, s shade, k float64) shade { return f(d, s, k).withAlpha(d[3]) }
}

func blendFormula(mode Mode, dest Dest) formula {
	switch mode {
	case Opaque:
		return [...]formula{
			mixed, held(mixed),
			func(d, s shade, k float64) shade { return stacked(d, s.withAlpha(1), k) },
			func(d, s shade, k float64) shade { return added(d, s.withAlpha(k), 1) },
		}[dest]
	case Alpha:
		return [...]formula{covered, held(covered), stacked, covered}[dest]
	case AddAlpha:
		return [...]formula{added, held(added), func(d, _ shade, _ float64) shade { return d }, added}[dest]
	default:
		return func(d, s shade, k float64) shade {
			if mode >= PsNormal {
				k *= s[3]
			}
			return shade{colorFormula(mode, d[0], s[0], k), colorFormula(mode, d[1], s[1], k), colorFormula(mode, d[2], s[2], k), d[3]}
		}
	}
}

func quotient(a, b float64) float64 {
	if a >= b {
		return 1
	}
	return a / b
}

func colorFormula(mode Mode, d, s, k float64) float64 {
	wholeLevel := func(v float64) float64 { return math.Round(v*255) / 255 }
	switch mode {
	case Additive:
		return d + s*k
	case Subtractive:
		return d - (1-s)*k
	case Dodge:
		return quotient(d, max(1-wholeLevel(s*k), 1e-9))
	case PsColorDodge5:
		return quotient(d, 1-wholeLevel(s*wholeLevel(k)))
	case PsDifference5:
		return math.Abs(d - s*k)
	default:
		return d + (fullEffect(mode, d, s)-d)*k
	}
}

func fullEffect(mode Mode, d, s float64) float64 {
	switch mode {
	case Multiplicative, PsMultiplicative:
		return d * s
	case Darken, PsDarken:
		return min(d, s)
	case Lighten, PsLighten:
		return max(d, s)
	case Screen, PsScreen:
		return d + s - d*s
	case PsAdditive:
		return min(d+s, 1)
	case PsSubtractive:
		return max(d+s-1, 0)
	case PsOverlay:
		if d < 0.5 {
			return 2 * d * s
		}
		return 1 - 2*(1-d)*(1-s)
	case PsHardLight:
		return fullEffect(PsOverlay, s, d)
	case PsSoftLight:
		if s < 0.5 {
			return math.Pow(d, 2-2*s)
		}
		return math.Pow(d, 0.5/s)
	case PsColorDodge:
		return quotient(d, 1-s)
	case PsColorBurn:
		return 1 - quotient(1-d, s)
	case PsDifference:
		return math.Abs(d - s)
	case PsExclusion:
		return d + s - 2*d*s
	default:
		return s
	}
}

func allModes() (modes []Mode) {
	for mode := range modeLimit {
		if mode.Valid() {
			modes = append(modes, mode)
		}
	}
	return modes
}

// dice makes repeatable test data.
type dice struct{ *rand.Rand }

func newDice() dice { return dice{rand.New(rand.NewPCG(1, 2))} }

// level is often at an end of the range, or beside its middle.
func (d dice) level() uint8 {
	return [...]uint8{0, 255, 127, 128, uint8(d.IntN(256))}[min(d.IntN(10), 4)]
}

func (d dice) pixel() uint32 { return RGBA(d.level(), d.level(), d.level(), d.level()) }

func (d dice) between(low, high int) int { return low + d.IntN(high-low+1) }

// bitmap is noise, in the padding between its rows too.
func (d dice) bitmap(width, height int) *Bitmap {
	b := allocate(width, height)
	for i := range b.pix {
		b.pix[i] = d.pixel()
	}
	return b
}

func (d dice) plane(width, height int) *Plane {
	p := &Plane{width, height, width, make([]uint8, width*height)}
	for i := range p.Pix {
		p.Pix[i] = d.level()
	}
	return p
}

// painters draws the same thing with every back end, and with threads, on copies of a bitmap.
type painters []*Painter

func newPainters() (all painters) {
	for _, k := range Backends() {
		all = append(all, NewPainter(k, nil))
	}
	return append(all, NewPainter(all[len(all)-1].kernels, NewPool(3)))
}

// draw checks that all give the same bytes, and returns them.
func (all painters) draw(t *testing.T, before *Bitmap, draw func(*Painter, *Bitmap)) *Bitmap {
	t.Helper()
	var want *Bitmap
	for _, p := range all {
		got := before.Share()
		got.Edit(got.Bounds())
		draw(p, got)
		if want == nil {
			want = got
		}
		for i, pixel := range got.pix {
			if pixel != want.pix[i] {
				t.Fatalf("%s on %d threads: (%d,%d) is %08x, but %08x in portable Go",
					p.kernels.name, p.pool.Threads(), i%got.stride, i/got.stride, pixel, want.pix[i])
			}
		}
	}
	return want
}

// comparison is how near a result must be to its reference.
type comparison struct {
	tolerance float64
	// visible weighs colour by alpha.
	visible bool
}

// check compares every pixel with a reference. Where that reports false, the pixel must be as it was before.
func (c comparison) check(t *testing.T, label string, before, got *Bitmap, reference func(x, y int) (shade, bool)) {
	t.Helper()
	for y := range got.height {
		for x := range got.width {
			want, drawn := reference(x, y)
			have := shadeOf(got.At(x, y))
			if !drawn && got.At(x, y) != before.At(x, y) {
				t.Fatalf("%s: (%d,%d) changed from %08x to %08x", label, x, y, before.At(x, y), got.At(x, y))
			}
			if c.visible {
				want, have = want.premultiplied(), have.premultiplied()
			}
			if drawn && !(have.distance(want) <= c.tolerance) {
				t.Fatalf("%s: (%d,%d) is %.1f, want %.1f", label, x, y, have.times(255), want.times(255))
			}
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
