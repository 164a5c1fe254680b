package tlg

// TLG6 cuts a picture into square blocks, each with a filter byte: the
// predictor in its lowest bit, and above that a colour transform.
const (
	blockSide    = 8
	blockSamples = blockSide * blockSide

	averageBit  = 1 // predict by the average rather than the median edge detector
	transforms  = 16
	filterCount = 2 * transforms

	// grayTransform adds blue to green and red, which spreads a lone channel to all three.
	grayTransform = 11
)

// The colour channels, in the order of their streams.
const (
	blue = iota
	green
	red
)

// An addition adds one channel of a residual to another, modulo 256.
type addition struct{ to, from int }

// undoTransform lists the additions that a decoder makes for each transform.
var undoTransform = [transforms][]addition{
	{},
	{{red, green}, {blue, green}},
	{{green, blue}, {red, green}},
	{{green, red}, {blue, green}},
	{{blue, red}, {green, blue}, {red, green}},
	{{blue, red}, {green, blue}},
	{{blue, green}},
	{{green, blue}},
	{{red, green}},
	{{red, blue}, {green, red}, {blue, green}},
	{{green, red}, {blue, red}},
	{{red, blue}, {green, blue}},
	{{red, blue}, {green, red}},
	{{blue, green}, {red, blue}, {green, red}},
	{{green, red}, {blue, green}, {red, blue}},
	{{red, blue}, {green, blue}, {red, blue}, {green, blue}},
}

// filterHistory is what the LZSS window holds before the filter bytes: every
// pair of short runs.
func filterHistory() []byte {
	history := make([]byte, 0, windowSize)
	for i := range byte(32) {
		for j := range byte(16) {
			history = append(history, i, i, i, i, j, j, j, j)
		}
	}
	return history
}

// scanStart returns where row y of a block of the given size begins among the
// block's residuals, and the step to its next pixel. The scan snakes down the
// even blocks of a band and up the odd ones.
func scanStart(block, y, width, rows int) (index, step int) {
	index = y * width
	if block%2 == 1 {
		index = (rows - 1 - y) * width
	}
	if y%2 == 1 {
		return index + width - 1, -1
	}
	return index, 1
}

// medianEdge predicts a sample from its neighbours to the left, above and above left.
func medianEdge(left, up, corner int) int {
	return left + up - min(max(corner, min(left, up)), max(left, up))
}

// predictPixel applies a filter's predictor to all four samples.
func predictPixel(filter byte, left, up, corner uint32) uint32 {
	switch {
	case filter&averageBit != 0:
		return (left | up) - (left^up)&^0x01010101>>1
	case corner == up:
		return left
	}
	sample := func(shift int) uint32 {
		return uint32(medianEdge(int(left>>shift&0xff), int(up>>shift&0xff), int(corner>>shift&0xff))) << shift
	}
	return sample(0) | sample(8) | sample(16) | sample(24)
}
