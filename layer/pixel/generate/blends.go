package main

import "slices"

// blend makes a formula of the pixel below, the pixel above and the opacity, a level.
func blend(name string, result func(d, s, opacity *value) *value) formula {
	return block(name, func(in inputs) *value { return result(in.under, in.over, in.argument.half(0)) })
}

// held makes a formula that keeps the alpha of the pixel below.
func held(name string, result func(d, s, opacity *value) *value) formula {
	return blend(name, func(d, s, opacity *value) *value { return result(d, s, opacity).withAlpha(d) })
}

func blends() []formula {
	return slices.Concat(composingBlends(), classicBlends(), photoshopBlends(), transitions(), masks())
}

func fade(d, s, opacity *value) *value { return mix(d, s, opacity.weight()) }

// cover lays a straight pixel on a premultiplied or opaque one.
func cover(d, s, opacity *value) *value { return mix(d, s.solid(), s.alpha().weightWith(opacity)) }

// glow lays a premultiplied pixel on a premultiplied or opaque one.
func glow(d, s *value) *value { return d.scale(s.alpha().weight().rest()).addSat(s) }

func fadedGlow(d, s, opacity *value) *value { return glow(d, s.scale(opacity.weight())) }

// stack lays the colour of s, at a weight, on the colour of d with a level of straight alpha.
func stack(d, below, s, weight *value) *value {
	own := weight.times(d.g.word(255))
	total := own.plus(below.times(weight.rest()))
	share := own.widen().shl(8).dividedBy(total.widen()).half(0)
	return mix(d, s, share).withAlpha(total.plus(d.g.word(128)).widen().shl(16))
}

func pile(d, s, opacity *value) *value { return stack(d, d.alpha(), s, s.alpha().weightWith(opacity)) }

func composingBlends() []formula {
	return []formula{
		blend("mix", fade),
		held("opaqueOnHeld", fade),
		blend("opaqueOnAlpha", func(d, s, opacity *value) *value { return stack(d, d.alpha(), s, opacity.weight()) }),
		blend("opaqueOnAddAlpha", func(d, s, opacity *value) *value {
			return d.scale(opacity.weight().rest()).addSat(s.withAlpha(opacity.splat()))
		}),
		blend("alphaOnAddAlpha", cover),
		blend("alphaOnAlpha", func(d, s, opacity *value) *value {
			return pile(d, s, opacity).unlessZero(s.and(s.g.bits(alphaMask)), d)
		}),
		blend("addAlphaOnAddAlpha", fadedGlow),
		held("addAlphaOnHeld", fadedGlow),
		block("merge", func(in inputs) *value { return in.argument.choose(in.over, in.under) }),
	}
}

func screen(d, s *value) *value { return d.invert().product(s.invert()).invert() }

func dodge(d, s *value) *value { return d.quotient(s.invert().byteAt) }

// fullDodge differs from dodge in that white turns even black to white.
func fullDodge(d, s *value) *value { return dodge(d, s).or(s.invert().isZero()) }

// overlay multiplies where d is dark and screens where it is light, both twice as strongly.
func overlay(d, s *value) *value {
	flip := d.belowHalf().invert()
	dark := d.xor(flip)
	return dark.addSat(dark).product(s.xor(flip)).xor(flip)
}

// classicBlends ignore the alpha of the pixel above.
func classicBlends() []formula {
	faded := func(name string, full func(d, s *value) *value) formula {
		return held(name, func(d, s, opacity *value) *value { return fade(d, full(d, s), opacity) })
	}
	colorAt := func(s, opacity *value) *value { return s.scale(opacity.weight()).and(s.g.bits(colorMask)) }
	return []formula{
		blend("additive", func(d, s, opacity *value) *value { return d.addSat(colorAt(s, opacity)) }),
		blend("subtractive", func(d, s, opacity *value) *value { return d.subSat(colorAt(s.invert(), opacity)) }),
		faded("multiplicative", (*value).product),
		held("dodge", func(d, s, opacity *value) *value { return dodge(d, s.product(opacity.splat())) }),
		faded("darken", (*value).darker),
		faded("lighten", (*value).lighter),
		faded("screen", screen),
	}
}

// photoshopBlends weigh their effect by the alpha of the pixel above.
func photoshopBlends() []formula {
	effect := func(in inputs, full *value) *value {
		return mix(in.under, full, in.over.alpha().weightWith(in.argument.half(0))).withAlpha(in.under)
	}
	ps := func(name string, full func(d, s *value) *value) formula {
		return block(name, func(in inputs) *value { return effect(in, full(in.under, in.over)) })
	}
	// Photoshop 5 weighed the source and not the effect.
	ps5 := func(name string, full func(d, s *value) *value) formula {
		return held(name, func(d, s, opacity *value) *value { return full(d, s.product(s.alpha().levelTimes(opacity).splat())) })
	}
	return []formula{
		ps("psNormal", func(_, s *value) *value { return s }),
		ps("psAdditive", (*value).addSat),
		ps("psSubtractive", func(d, s *value) *value { return d.subSat(s.invert()) }),
		ps("psMultiplicative", (*value).product),
		ps("psScreen", screen),
		ps("psOverlay", overlay),
		ps("psHardLight", func(d, s *value) *value { return overlay(s, d) }),
		block("psSoftLight", func(in inputs) *value {
			return effect(in, eachColor(func(c int) *value { return in.over.byteAt(c).shl(8).or(in.under.byteAt(c)).lookup(in.table, 0) }))
		}),
		ps("psColorDodge", fullDodge),
		ps5("psColorDodge5", fullDodge),
		ps("psColorBurn", func(d, s *value) *value { return d.invert().quotient(s.byteAt).or(s.isZero()).invert() }),
		ps("psLighten", (*value).lighter),
		ps("psDarken", (*value).darker),
		ps("psDifference", (*value).difference),
		ps5("psDifference5", (*value).difference),
		ps("psExclusion", func(d, s *value) *value {
			both := d.product(s)
			return d.subSat(both).addSat(s.subSat(both))
		}),
	}
}

// dissolve fades two straight pixels in opposite directions, and lays the new one on the old.
func dissolve(d, s, phase *value) *value {
	return stack(d, d.alpha().levelTimes(d.g.word(255).minus(phase)), s, s.alpha().weightWith(phase))
}

func transitions() []formula {
	// The two arguments hold the fields of pixel.Wipe.
	wipe := func(name string, result func(d, s, phase *value) *value) formula {
		return block(name, func(in inputs) *value {
			edge, width, slope, base := in.argument.half(0), in.argument.half(1), in.extra.half(0), in.extra.half(1)
			return result(in.under, in.over, edge.subSat(in.mask.half(0)).atMost(width).times(slope).addSat(base).shr(8))
		})
	}
	return []formula{
		blend("fadeAlpha", func(d, s, phase *value) *value { return dissolve(d, s, phase).withAlpha(fade(d, s, phase)) }),
		wipe("wipe", fade),
		wipe("wipeAlpha", dissolve),
	}
}

// erase takes away a share of alpha, given as a level.
func erase(d, level *value) *value {
	return d.withAlpha(d.alpha().levelTimes(d.g.word(255).minus(level)).splat())
}

// masks paint the argument, a pixel, through the mask.
func masks() []formula {
	mask := func(name string, result func(d, color, coverage *value) *value) formula {
		return block(name, func(in inputs) *value { return result(in.under, in.argument, in.mask.half(0)) })
	}
	return []formula{
		mask("maskOnAddAlpha", cover),
		mask("maskOnHeld", func(d, color, coverage *value) *value { return cover(d, color, coverage).withAlpha(d) }),
		mask("maskOnAlpha", pile),
		mask("maskErase", func(d, color, coverage *value) *value { return erase(d, color.alpha().levelTimes(coverage)) }),
	}
}
