package pixel

import (
	"math"
	"unsafe"
)

type rows struct {
	mix, opaqueOnHeld, opaqueOnAlpha, opaqueOnAddAlpha, alphaOnAddAlpha, psNormal, alphaOnAlpha kernel
	addAlphaOnAddAlpha, addAlphaOnHeld, fadeAlpha, merge                                        kernel
	wipe, wipeAlpha                                                                             kernel
	maskOnAddAlpha, maskOnHeld, maskOnAlpha, maskErase                                          kernel
	fill, copy, copyOpaque, premultiply, unpremultiply, gray, erase, colorKey                   kernel
}

func nativeBackends() []*Kernels { return nil }

// shade is a pixel as red, green, blue and alpha from 0 to 1.
type shade [4]float64

func shadeOf(p uint32) shade {
	return shade{float64(p&255) / 255, float64(p>>8&255) / 255, float64(p>>16&255) / 255, float64(p>>24) / 255}
}

func (s shade) pixel() (p uint32) {
	for i, v := range s {
		p |= uint32(min(max(v, 0), 1)*255+0.5) << (8 * i)
	}
	return p
}

func (s shade) withAlpha(a float64) shade { return shade{s[0], s[1], s[2], a} }

func (s shade) times(k float64) shade { return shade{s[0] * k, s[1] * k, s[2] * k, s[3] * k} }

func (s shade) plus(t shade) shade { return shade{s[0] + t[0], s[1] + t[1], s[2] + t[2], s[3] + t[3]} }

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

func wiped(d, s shade, k float64) shade { return stacked(d.withAlpha(d[3]*(1-k)), s, k) }

func held(f formula) formula {
	return func(d, s shade, k float64) shade { return f(d, s, k).withAlpha(d[3]) }
}

func perPixel(f func(under, over uint32, mask uint8, argument uint64) uint32) kernel {
	return func(dst, under, over *uint32, mask *uint8, ds, us, os, ms, w, h int, argument uint64) {
		for y := range h {
			for x := range w {
				var m uint8
				if mask != nil {
					m = unsafe.Slice(mask, y*ms+w)[y*ms+x]
				}
				unsafe.Slice(dst, y*ds+w)[y*ds+x] = f(unsafe.Slice(under, y*us+w)[y*us+x], unsafe.Slice(over, y*os+w)[y*os+x], m, argument)
			}
		}
	}
}

func (f formula) blendRow() kernel {
	return perPixel(func(d, s uint32, _ uint8, opacity uint64) uint32 {
		return f(shadeOf(d), shadeOf(s), float64(opacity)/255).pixel()
	})
}

func (f formula) wipeRow() kernel {
	return perPixel(func(d, s uint32, rule uint8, w uint64) uint32 {
		edge, width, slope, base := w&0xffff, w>>16&0xffff, w>>32&0xffff, w>>48
		weight := min(base+min(edge-min(edge, uint64(rule)), width)*slope, 65535) >> 8
		return f(shadeOf(d), shadeOf(s), float64(weight)/255).pixel()
	})
}

func (f formula) maskRow() kernel {
	return perPixel(func(d, _ uint32, coverage uint8, color uint64) uint32 {
		return f(shadeOf(d), shadeOf(uint32(color)), float64(coverage)/255).pixel()
	})
}

func eachPixel(f func(p, argument uint32) uint32) kernel {
	return perPixel(func(p, _ uint32, _ uint8, argument uint64) uint32 { return f(p, uint32(argument)) })
}

func quotient(a, b float64) float64 {
	if a >= b {
		return 1
	}
	return a / b
}

func genericRows() rows {
	erased := formula(func(d, s shade, k float64) shade { return d.withAlpha(d[3] * (1 - s[3]*k)) })
	return rows{
		mix:                formula(mixed).blendRow(),
		opaqueOnHeld:       held(mixed).blendRow(),
		opaqueOnAlpha:      formula(func(d, s shade, k float64) shade { return stacked(d, s.withAlpha(1), k) }).blendRow(),
		opaqueOnAddAlpha:   formula(func(d, s shade, k float64) shade { return added(d, s.withAlpha(k), 1) }).blendRow(),
		alphaOnAddAlpha:    formula(covered).blendRow(),
		psNormal:           held(covered).blendRow(),
		alphaOnAlpha:       formula(stacked).blendRow(),
		addAlphaOnAddAlpha: formula(added).blendRow(),
		addAlphaOnHeld:     held(added).blendRow(),
		fadeAlpha:          formula(func(d, s shade, k float64) shade { return wiped(d, s, k).withAlpha(mixed(d, s, k)[3]) }).blendRow(),
		merge:              perPixel(func(d, s uint32, _ uint8, mask uint64) uint32 { return d&^uint32(mask) | s&uint32(mask) }),
		wipe:               formula(mixed).wipeRow(),
		wipeAlpha:          formula(wiped).wipeRow(),
		maskOnAddAlpha:     formula(covered).maskRow(),
		maskOnHeld:         held(covered).maskRow(),
		maskOnAlpha:        formula(stacked).maskRow(),
		maskErase:          erased.maskRow(),
		fill:               eachPixel(func(_, v uint32) uint32 { return v }),
		copy:               eachPixel(func(p, _ uint32) uint32 { return p }),
		copyOpaque:         eachPixel(func(p, _ uint32) uint32 { return p | AlphaMask }),
		erase:              eachPixel(func(p, v uint32) uint32 { return erased(shadeOf(p), shadeOf(v<<24), 1).pixel() }),
		premultiply: eachPixel(func(p, _ uint32) uint32 {
			s := shadeOf(p)
			return s.times(s[3]).withAlpha(s[3]).pixel()
		}),
		unpremultiply: eachPixel(func(p, _ uint32) uint32 {
			s := shadeOf(p)
			if s[3] == 0 {
				return 0
			}
			return s.times(1 / s[3]).withAlpha(s[3]).pixel()
		}),
		gray: eachPixel(func(p, _ uint32) uint32 {
			return p&AlphaMask | (p&255*54+p>>8&255*183+p>>16&255*19)>>8*0x010101
		}),
		colorKey: eachPixel(func(p, key uint32) uint32 {
			if p&ColorMask == key {
				return key
			}
			return p | AlphaMask
		}),
	}
}

func (*rows) colorBlend(mode Mode) kernel {
	return formula(func(d, s shade, k float64) shade {
		if mode >= PsNormal {
			k *= s[3]
		}
		for i := range 3 {
			d[i] = colorFormula(mode, d[i], s[i], k)
		}
		return d
	}).blendRow()
}

func colorFormula(mode Mode, d, s, k float64) float64 {
	full := s
	switch mode {
	case Additive:
		return d + s*k
	case Subtractive:
		return d - (1-s)*k
	case Dodge, PsColorDodge5:
		return quotient(d, max(1-s*k, 1e-9))
	case PsDifference5:
		return math.Abs(d - s*k)
	case Multiplicative, PsMultiplicative:
		full = d * s
	case Darken, PsDarken:
		full = min(d, s)
	case Lighten, PsLighten:
		full = max(d, s)
	case Screen, PsScreen:
		full = d + s - d*s
	case PsAdditive:
		full = min(d+s, 1)
	case PsSubtractive:
		full = max(d+s-1, 0)
	case PsOverlay, PsHardLight:
		full = 2 * d * s
		if mode == PsOverlay && d > 0.5 || mode == PsHardLight && s > 0.5 {
			full = 1 - 2*(1-d)*(1-s)
		}
	case PsSoftLight:
		full = math.Pow(d, 2-2*s)
		if s > 0.5 {
			full = math.Pow(d, 0.5/s)
		}
	case PsColorDodge:
		full = quotient(d, 1-s)
	case PsColorBurn:
		full = 1 - quotient(1-d, s)
	case PsDifference:
		full = math.Abs(d - s)
	case PsExclusion:
		full = d + s - 2*d*s
	}
	return d + (full-d)*k
}
