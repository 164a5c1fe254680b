package pixel

import (
	"errors"
	"fmt"
	"image"
	"math"
	"testing"
)

// clamped reads the pixel of a rectangle that is nearest to a point.
func clamped(b *Bitmap, r image.Rectangle, x, y int) shade {
	return shadeOf(b.At(min(max(x, r.Min.X), r.Max.X-1), min(max(y, r.Min.Y), r.Max.Y-1)))
}

func bilinear(b *Bitmap, r image.Rectangle, u, v float64) shade {
	x, y := int(math.Floor(u)), int(math.Floor(v))
	along := func(y int) shade { return mixed(clamped(b, r, x, y), clamped(b, r, x+1, y), u-float64(x)) }
	return mixed(along(y), along(y+1), v-float64(y))
}

// filtered resamples one direction, keeping the result within the range of a channel.
func filtered(s Sampling, covered, centre float64, at func(int) shade) shade {
	covered = math.Abs(covered)
	filter, widen := s.shape(covered), max(covered, 1)
	var sum shade
	total := 0.0
	for i := int(centre - filter.radius*widen - 1); float64(i) < centre+filter.radius*widen; i++ {
		if distance := math.Abs(float64(i)-centre) / widen; distance < filter.radius {
			sum, total = sum.plus(at(i).times(filter.weight(distance))), total+filter.weight(distance)
		}
	}
	for c := range sum {
		sum[c] = min(max(sum[c]/total, 0), 1)
	}
	return sum
}

func (d dice) rectIn(bounds image.Rectangle) image.Rectangle {
	left, top := d.IntN(bounds.Dx()/2+1), d.IntN(bounds.Dy()/2+1)
	return Rect(left, top, d.between(1, bounds.Dx()-left), d.between(1, bounds.Dy()-top))
}

func TestStretchMatchesItsFilter(t *testing.T) {
	d, all := newDice(), newPainters()
	for i := range 240 {
		s := Sampling{Filter: Filter(i % 20), ReadOutside: i%3 == 0, Sharpness: -1}
		source, before := d.bitmap(d.between(1, []int{12, 90, 700}[i%7/3]), d.between(1, 20)), d.bitmap(61, 14)
		from, clip := d.rectIn(source.Bounds()), d.rectIn(before.Bounds())
		to := image.Rectangle{image.Pt(d.between(-20, 80), d.between(-5, 20)), image.Pt(d.between(-20, 80), d.between(-5, 20))}
		got := all.draw(t, before, func(p *Painter, b *Bitmap) {
			must(p.StretchCopy(Canvas{Bitmap: b, Clip: clip}, to, source, from, s))
		})
		scaleX, scaleY := float64(from.Dx())/float64(to.Dx()), float64(from.Dy())/float64(to.Dy())
		readable := s.readable(source, from)
		comparison{tolerance: 2.5}.check(t, fmt.Sprint(s, from, to), before, got, func(x, y int) (shade, bool) {
			if !image.Pt(x, y).In(to.Canon().Intersect(clip)) {
				return shade{}, false
			}
			u := float64(from.Min.X) + (float64(x-to.Min.X)+0.5)*float64(from.Dx())/float64(to.Dx())
			v := float64(from.Min.Y) + (float64(y-to.Min.Y)+0.5)*float64(from.Dy())/float64(to.Dy())
			switch s.Filter {
			case Nearest:
				return clamped(source, from, int(u), int(v)), true
			case FastLinear, SemiFastLinear:
				return bilinear(source, readable, u-0.5, v-0.5), true
			default:
				return filtered(s, scaleX, u-0.5, func(x int) shade {
					return filtered(s, scaleY, v-0.5, func(y int) shade { return clamped(source, readable, x, y) })
				}), true
			}
		})
	}
}

func TestStretchKeepsFlatColorFlat(t *testing.T) {
	const color = 0xff80017f
	p, source, b := NewPainter(must(Detect()), nil), allocate(3000, 7), allocate(5, 40)
	p.Fill(Whole(source), source.Bounds(), color)
	for filter := range Filter(20) {
		must(p.StretchCopy(Whole(b), b.Bounds(), source, source.Bounds(), Sampling{Filter: filter, Sharpness: -1}))
		comparison{}.check(t, fmt.Sprint("filter ", filter), b, b, func(int, int) (shade, bool) { return shadeOf(color), true })
	}
}

func TestAffineMatchesItsMatrix(t *testing.T) {
	d, all := newDice(), newPainters()
	for i := range 200 {
		s := Sampling{Filter: Filter(i % 2), ReadOutside: i%3 == 0}
		source, before := d.bitmap(d.between(1, 200), d.between(1, 120)), d.bitmap(67, 23)
		from, clip := d.rectIn(source.Bounds()), d.rectIn(before.Bounds())
		sin, cos := math.Sincos(d.Float64() * 2 * math.Pi)
		scale := math.Exp(d.NormFloat64())
		m := Matrix{A: scale * cos, B: scale * sin, C: d.NormFloat64()/4 - scale*sin, D: scale * cos}
		m.X, m.Y = 30-(m.A*float64(from.Dx())+m.C*float64(from.Dy()))/2, 11-(m.B*float64(from.Dx())+m.D*float64(from.Dy()))/2
		m.X, m.Y = m.X+d.Float64(), m.Y+d.Float64()
		got := all.draw(t, before, func(p *Painter, b *Bitmap) {
			must(p.AffineCopy(Canvas{Bitmap: b, Clip: clip}, m, source, from, s))
		})
		comparison{tolerance: 2}.check(t, fmt.Sprint(s, from, m), before, got, func(x, y int) (shade, bool) {
			dx, dy, det := float64(x)-m.X, float64(y)-m.Y, m.A*m.D-m.B*m.C
			u, v := float64(from.Min.X)+(m.D*dx-m.C*dy)/det, float64(from.Min.Y)+(m.A*dy-m.B*dx)/det
			nearest := image.Pt(int(math.Floor(u+0.5)), int(math.Floor(v+0.5)))
			switch tie := min(math.Abs(math.Remainder(u+0.5, 1)), math.Abs(math.Remainder(v+0.5, 1))) < 1e-3; {
			case !image.Pt(x, y).In(clip) || !nearest.In(from):
				return shade{}, false
			case s.Filter != Nearest:
				return bilinear(source, s.readable(source, from), u, v), true
			case tie:
				return shadeOf(got.At(x, y)), true
			}
			return shadeOf(source.At(nearest.X, nearest.Y)), true
		})
	}
}

func TestResamplingOntoItsOwnSource(t *testing.T) {
	before, all := newDice().bitmap(300, 200), newPainters()
	s, how := Sampling{Filter: FastLinear}, Blend{Alpha, 200}
	for name, draw := range map[string]func(p *Painter, b, source *Bitmap){
		"stretch": func(p *Painter, b, source *Bitmap) {
			must(p.OperateStretch(Whole(b), b.Bounds(), source, Rect(9, 9, 200, 150), s, how))
		},
		"affine": func(p *Painter, b, source *Bitmap) {
			must(p.OperateAffine(Whole(b), Matrix{1, 0.1, -0.1, 1, 4, 5}, source, b.Bounds(), s, how))
		},
		"affine with clear": func(p *Painter, b, source *Bitmap) {
			must(p.AffineReplace(Whole(b), Matrix{1, 0.1, -0.1, 1, 4, 5}, source, b.Bounds(), s, 7))
		},
	} {
		want := all.draw(t, before, func(p *Painter, b *Bitmap) { draw(p, b, before) })
		got := all.draw(t, before, func(p *Painter, b *Bitmap) { draw(p, b, b) })
		comparison{}.check(t, name, want, got, func(int, int) (shade, bool) { return shade{}, false })
	}
}

func TestResamplingRefusesASourceOutsideTheImage(t *testing.T) {
	p, b := NewPainter(must(Detect()), nil), allocate(8, 8)
	if _, err := p.StretchCopy(Whole(b), b.Bounds(), b, Rect(4, 4, 5, 4), Sampling{}); !errors.Is(err, ErrSourceRect) {
		t.Errorf("stretch: %v", err)
	}
	if _, err := p.AffineCopy(Whole(b), Matrix{A: 1, D: 1}, b, Rect(-1, 0, 4, 4), Sampling{}); !errors.Is(err, ErrSourceRect) {
		t.Errorf("affine: %v", err)
	}
}

// Scripts choose these numbers. Whatever they are, every back end stays in its memory and gives the same pixels.
func FuzzResampling(f *testing.F) {
	f.Add(1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1, int32(9), int32(9))
	f.Add(0.0, 0.0, 0.0, 0.0, 3.0, 3.0, 3, int32(math.MinInt32), int32(math.MaxInt32))
	f.Add(1e-9, 0.0, 0.0, 1e-9, 3.0, 3.0, 1, int32(1), int32(-1))
	f.Add(1e300, 1e300, -1e300, 1e300, 0.0, 0.0, 14, int32(math.MaxInt32), int32(1))
	f.Add(math.NaN(), 0.0, 0.0, math.Inf(1), 0.0, 0.0, 3, int32(40), int32(40))
	f.Add(1.0, 1.0, 1.0, 1.0000001, 2.0, 2.0, 0x10001, int32(2), int32(300))
	d, all := newDice(), newPainters()
	source, before := d.bitmap(40, 30), d.bitmap(37, 21)
	f.Fuzz(func(t *testing.T, a, b, c, e, x, y float64, stretchType int, width, height int32) {
		s, from := SamplingOf(stretchType, a), Rect(1, 2, 39, 28)
		all.draw(t, before, func(p *Painter, dst *Bitmap) {
			must(p.StretchCopy(Whole(dst), Rect(9, 9, int(width), int(height)), source, from, s))
			must(p.AffineCopy(Whole(dst), Matrix{a, b, c, e, x, y}, source, from, s))
			must(p.BoxBlur(Whole(dst), int(width), int(height)))
		})
	})
}

func TestBoxBlurIsTheMeanOfItsBox(t *testing.T) {
	d, all := newDice(), newPainters()
	for i, c := range []struct{ size, radius image.Point }{
		{image.Pt(47, 40), image.Pt(1, 1)}, {image.Pt(47, 40), image.Pt(9, 0)}, {image.Pt(33, 9), image.Pt(0, 30)},
		{image.Pt(1, 20), image.Pt(5, 2)}, {image.Pt(300, 250), image.Pt(2, 3)}, {image.Pt(400, 3), image.Pt(127, 1)},
		{image.Pt(400, 3), image.Pt(128, 1)}, {image.Pt(5, 300), image.Pt(1, 200)},
	} {
		before := d.bitmap(c.size.X, c.size.Y)
		for _, canvas := range []Canvas{{Clip: before.Bounds(), Face: FaceAddAlpha}, {Clip: before.Bounds().Inset(i % 3)}} {
			got := all.draw(t, before, func(p *Painter, b *Bitmap) {
				canvas.Bitmap = b
				must(p.BoxBlur(canvas, c.radius.X, c.radius.Y))
			})
			weighted := canvas.Face == FaceAlpha
			comparison{2, weighted}.check(t, fmt.Sprint(c, canvas.Face), before, got, func(x, y int) (shade, bool) {
				box := Rect(x-c.radius.X, y-c.radius.Y, 2*c.radius.X+1, 2*c.radius.Y+1).Intersect(before.Bounds())
				return mean(before, box, weighted), image.Pt(x, y).In(canvas.Clip)
			})
		}
	}
}

func mean(b *Bitmap, box image.Rectangle, weighted bool) (sum shade) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for _, p := range b.span(box, y) {
			s := shadeOf(p)
			if weighted {
				s = s.premultiplied()
			}
			sum = sum.plus(s.times(1 / float64(box.Dx()*box.Dy())))
		}
	}
	if weighted && sum[3] > 0 {
		return sum.times(1 / sum[3]).withAlpha(sum[3])
	}
	return sum
}

func TestBoxBlurKeepsFlatColorFlat(t *testing.T) {
	const color = 0xfffe8001
	p, b := NewPainter(must(Detect()), nil), allocate(300, 2)
	p.Fill(Whole(b), b.Bounds(), color)
	for radius := range 140 {
		must(p.BoxBlur(Whole(b), radius, 1))
		comparison{}.check(t, fmt.Sprint("radius ", radius), b, b, func(int, int) (shade, bool) { return shadeOf(color), true })
	}
}
