package main

// These match the constants of the same names in package pixel.
const (
	positionBits = 14
	weightBits   = 14
	groupTaps    = 4
)

func resamplers() []formula {
	return []formula{
		oneRow("pickColumns", func(g *graph) {
			dst, src := g.row("dst"), g.pixels("src")
			g.store(dst, fetch(g.load(g.scratch("columns")), nil, tap{src, 0})[0])
		}),
		oneRow("mixColumns", func(g *graph) {
			dst, src := g.row("dst"), g.pixels("src")
			pair := fetch(g.load(g.scratch("columns")), nil, tap{src, 0}, tap{src, 1})
			g.store(dst, mix(pair[0], pair[1], g.load(g.scratch("weights")).half(0)))
		}),
		oneRow("filterRows", func(g *graph) { filterRows(g, false) }),
		oneRow("filterMoreRows", func(g *graph) { filterRows(g, true) }),
		oneRow("filterColumns", func(g *graph) { filterColumns(g, false) }),
		oneRow("filterMoreColumns", func(g *graph) { filterColumns(g, true) }),
		oneRow("warpNearest", func(g *graph) {
			dst, src, u, v := warp(g)
			g.store(dst, fetch(u.shr(positionBits), v.shr(positionBits), tap{src, 0})[0])
		}),
		oneRow("warpLinear", func(g *graph) {
			dst, src, u, v := warp(g)
			below := g.pixels("below")
			four := fetch(u.shr(positionBits), v.shr(positionBits), tap{src, 0}, tap{src, 1}, tap{below, 0}, tap{below, 1})
			across, down := u.shr(positionBits-8).channel(0), v.shr(positionBits-8).channel(0)
			g.store(dst, mix(mix(four[0], four[1], across), mix(four[2], four[3], across), down))
		}),
		oneRow("blurDown", func(g *graph) { blurDown(g, narrowSums()) }),
		oneRow("blurAcross", func(g *graph) { blurAcross(g, narrowSums()) }),
		oneRow("blurFarDown", func(g *graph) { blurDown(g, wideSums()) }),
		oneRow("blurFarAcross", func(g *graph) { blurAcross(g, wideSums()) }),
	}
}

func filterRows(g *graph, more bool) {
	dst := g.row("dst")
	rows := []*value{g.load(g.row("a")), g.load(g.row("b")), g.load(g.row("c")), g.load(g.row("d"))}
	filter(dst, rows, g.uniform("weightsAB"), g.uniform("weightsCD"), more)
}

func filterColumns(g *graph, more bool) {
	dst, src := g.row("dst"), g.pixels("src")
	var taps []tap
	for offset := range groupTaps {
		taps = append(taps, tap{src, offset})
	}
	filter(dst, fetch(g.load(g.scratch("columns")), nil, taps...), g.load(g.scratch("weightsAB")), g.load(g.scratch("weightsCD")), more)
}

// filter stores the weighted sum of four pixels. With more, it adds them to the sums of earlier calls.
func filter(dst stream, four []*value, weightsAB, weightsCD *value, more bool) {
	g := weightsAB.g
	sums, second := weighted(four[0], four[1], weightsAB), weighted(four[2], four[3], weightsCD)
	for c := range sums {
		sums[c] = sums[c].plus(second[c])
		if more {
			plane := g.planes("sums", channels)[c]
			sums[c] = sums[c].plus(g.load(plane))
			g.store(plane, sums[c])
		}
		sums[c] = sums[c].plus(g.bits(1 << (weightBits - 1))).atLeast(g.bits(0)).shr(weightBits).atMost(g.bits(255))
	}
	g.store(dst, fromBytes(sums...))
}

// warp gives the source position of each pixel: a start plus an offset for its column, kept within the source.
func warp(g *graph) (dst, src stream, u, v *value) {
	dst, src = g.row("dst"), g.pixels("src")
	position := func(axis string) *value {
		return g.load(g.scratch("offsets" + axis)).plus(g.uniform("start" + axis)).atLeast(g.bits(0)).atMost(g.uniform("last" + axis))
	}
	u, v = position("U"), position("V")
	g.uniform("stride")
	g.uniform("ahead")
	return dst, src, u, v
}

// boxSums is how a blur holds the sums of a pixel's channels.
type boxSums struct {
	planes int
	split  func(pixel *value) []*value
	join   func([]*value) *value
	load   func(*graph, []stream) []*value
	store  func(*graph, []stream, []*value)
	mean   func(sum, divisor *value) *value
}

// narrowSums are words, enough for 255 pixels. A divisor holds a bias and a reciprocal.
func narrowSums() boxSums {
	return boxSums{
		planes: 2, split: (*value).levels, join: fromLevels, load: (*graph).loadWords, store: (*graph).storeWords,
		mean: func(sum, divisor *value) *value { return sum.plus(divisor.half(0)).mulHigh(divisor.half(1)) },
	}
}

// wideSums are 32-bit numbers, enough for any side of a bitmap. A divisor is the count.
func wideSums() boxSums {
	return boxSums{
		planes: channels,
		split:  func(p *value) []*value { return []*value{p.byteAt(0), p.byteAt(1), p.byteAt(2), p.byteAt(3)} },
		join:   func(bytes []*value) *value { return fromBytes(bytes...) },
		load: func(g *graph, planes []stream) (sums []*value) {
			for _, plane := range planes {
				sums = append(sums, g.load(plane))
			}
			return sums
		},
		store: func(g *graph, planes []stream, sums []*value) {
			for i, plane := range planes {
				g.store(plane, sums[i])
			}
		},
		mean: (*value).dividedBy,
	}
}

// blurDown moves each column's box down by a row, and stores the running totals of the columns' means.
// The row that enters the box takes the place of the one that leaves.
func blurDown(g *graph, box boxSums) {
	entering, leaving := g.load(g.row("entering")), g.scratch("leaving")
	sumPlanes, totalPlanes, divisor := g.planes("sums", box.planes), g.planes("totals", box.planes), g.uniform("divisor")
	sums, added, removed := box.load(g, sumPlanes), box.split(entering), box.split(g.load(leaving))
	totals := make([]*value, len(sums))
	for i := range sums {
		sums[i] = sums[i].plus(added[i]).minus(removed[i])
		totals[i] = box.mean(sums[i], divisor).runningSum()
	}
	box.store(g, sumPlanes, sums)
	g.store(leaving, entering)
	box.store(g, totalPlanes, totals)
}

// blurAcross turns the running totals at the two sides of each pixel's box into its mean.
func blurAcross(g *graph, box boxSums) {
	dst, before, after := g.row("dst"), box.load(g, g.planes("before", box.planes)), box.load(g, g.planes("after", box.planes))
	divisor := g.load(g.scratch("divisors"))
	for i := range after {
		after[i] = box.mean(after[i].minus(before[i]), divisor)
	}
	g.store(dst, box.join(after))
}
