package main

func premultiply(p *value) *value { return p.product(p.alpha().splat().solid()) }

func unpremultiply(p *value) *value {
	alpha := p.byteAt(colors)
	return p.alpha().splat().isZero().choose(p.g.bits(0), p.quotient(func(int) *value { return alpha }).withAlpha(p))
}

func swap(g *graph, a, b stream) {
	first, second := g.load(a), g.load(b)
	g.early = []*value{first, second}
	g.store(a, second)
	g.store(b, first)
}

// adjustments change one picture.
func adjustments() []formula {
	return []formula{
		block("fill", func(in inputs) *value { return in.argument }),
		block("copy", func(in inputs) *value { return in.under }),
		block("copyOpaque", func(in inputs) *value { return in.under.solid() }),
		block("premultiply", func(in inputs) *value { return premultiply(in.under).unlessOpaque(in.under) }),
		block("unpremultiply", func(in inputs) *value { return unpremultiply(in.under).unlessOpaque(in.under) }),
		// The bytes of a summary are those that pixel.classify reads.
		block("summarize", func(in inputs) *value {
			p := in.over
			color := p.byteAt(0).or(p.byteAt(1)).or(p.byteAt(2))
			return in.under.or(color).or(p.alpha().splat().xor(p.g.bits(0xff0000)).and(p.g.bits(0xffff00)))
		}),
		oneRow("swap", func(g *graph) { swap(g, g.row("a"), g.row("b")) }),
		oneRow("swapMirrored", func(g *graph) { swap(g, g.scratch("a"), g.backward("b")) }),
		block("erase", func(in inputs) *value { return erase(in.under, in.argument.half(0)) }),
		block("gray", func(in inputs) *value {
			p := in.under
			share := func(c int, of256 uint16) *value { return p.channel(c).times(p.g.word(of256)) }
			return share(0, 54).plus(share(1, 183)).plus(share(2, 19)).shr(8).splat().withAlpha(p)
		}),
		block("colorKey", func(in inputs) *value {
			p, g := in.under, in.under.g
			differs := p.xor(in.argument).and(g.bits(colorMask)).atMost(g.bits(1))
			return p.withAlpha(g.bits(0).minus(differs))
		}),
		block("gamma", func(in inputs) *value {
			p := in.under
			return p.alpha().splat().isZero().solid().choose(p, p.throughCurves(in.table))
		}),
		// Colour in excess of alpha is added light, which the curves leave alone.
		block("gammaAddAlpha", func(in inputs) *value {
			p := in.under
			curved := unpremultiply(p).throughCurves(in.table).withAlpha(p)
			return premultiply(curved).addSat(p.subSat(p.alpha().splat()))
		}),
	}
}
