//go:build !noasm

package tlg

// lanes is the number of bands that the vector decoder takes at once.
const lanes = 8

// samplesPerByte is the density of a batch below which its streams are mostly
// long runs of zeros, which the plain decoder skips faster than lanes step through them.
const samplesPerByte = 16

// A laneGroup is the state of one channel's streams. The kernels know its layout.
type laneGroup struct {
	position [lanes]uint32    // in bits
	run      [lanes]uint32    // values left in the current run
	nonzero  [lanes]uint32    // all ones during a run of values
	_        [4][lanes]uint32 // the Rice state and scratch, which start at zero and only the kernels touch
}

// A laneDecoder decodes the streams of several bands in lockstep.
type laneDecoder struct {
	groups [RGBA]laneGroup
	ends   [RGBA][lanes]uint32 // in bits
	limit  [lanes]uint32       // the last byte at which a fetch may begin
	steps  [blockSamples][lanes]uint32
	src    []byte // a padded copy of the streams
}

func decodeBandsInLanes(residuals []byte, f *File, first, count int) bool {
	whole := min(count, f.Height/blockSide-first)
	streams := f.streams[first*int(f.Channels):][:whole*int(f.Channels)]
	size := 0
	for _, s := range streams {
		size += len(s.data)
	}
	// Positions in bits must fit a lane, whatever padding a file has.
	const largest = 1 << 27
	samples := f.Width * blockSide
	if f.Channels == Gray || size*samplesPerByte < samples*lanes*int(f.Channels) || size > largest {
		return decodeBands(residuals, f, first, count)
	}
	const padding = 8
	src := borrow(size + padding)
	defer src.giveBack()
	d := laneDecoder{src: src.bytes}
	clear(d.src[size:])
	d.start(streams, int(f.Channels), size)
	return d.run(residuals[:4*samples*lanes], samples, f.Channels) &&
		decodeBands(residuals[whole*4*samples:], f, first+whole, count-whole)
}

// start loads the streams of up to eight bands. Spare lanes repeat the others.
func (d *laneDecoder) start(streams []stream, channels, size int) {
	at := 0
	for i, s := range streams {
		for lane := i / channels; lane < lanes; lane += len(streams) / channels {
			g := &d.groups[i%channels]
			g.position[lane], d.ends[i%channels][lane] = uint32(8*at+1), uint32(8*(at+len(s.data)))
			g.nonzero[lane] = uint32(peekBits(s.data, 0)&1) - 1 // the first step turns it over
			d.limit[lane] = uint32(size)
		}
		at += copy(d.src[at:], s.data)
	}
}

func (d *laneDecoder) run(residuals []byte, samples int, channels Channels) bool {
	decode := decodeLanes3
	if channels == RGBA {
		decode = decodeLanes4
	}
	groups := d.groups[:channels]
	for done := 0; done < samples; {
		steps := min(commonZeros(groups)&^(blockSide-1), samples-done)
		if steps > 0 {
			skipZeros(groups, steps)
			for lane := range lanes {
				clear(residuals[4*(lane*samples+done):][:4*steps])
			}
		} else {
			steps = min(len(d.steps), samples-done)
			decode(&d.steps[0][0], steps, &groups[0].position[0], &d.src[0], &d.limit[0])
			separateLanes(&residuals[4*done], 4*samples, &d.steps[0][0], steps)
		}
		done += steps
	}
	for c := range groups {
		for lane, end := range d.ends[c] {
			if groups[c].run[lane] != 0 || groups[c].position[lane] > end {
				return false
			}
		}
	}
	return true
}

// commonZeros returns the number of zeros that all streams are sure to give next.
func commonZeros(groups []laneGroup) int {
	shortest := uint32(MaxSide * blockSide)
	for i := range groups {
		for lane := range lanes {
			if shortest = min(shortest, groups[i].run[lane]&^groups[i].nonzero[lane]); shortest == 0 {
				return 0
			}
		}
	}
	return int(shortest)
}

func skipZeros(groups []laneGroup, n int) {
	for i := range groups {
		for lane := range lanes {
			groups[i].run[lane] -= uint32(n)
		}
	}
}
