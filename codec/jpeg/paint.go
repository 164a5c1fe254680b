package jpeg

// rowMargin is the room on either side of a row of samples, for its edges'
// neighbours and for kernels that work in whole vectors.
const rowMargin = 32

// A plane is one channel on its way from coefficients to samples.
type plane struct {
	channel
	dc, ac *huffman
	lastDC int16
	scales [blockSize]float32

	blocksAcross int
	blockRows    [][]block
	// samples holds the last two rows of units, since interpolation reaches across their border.
	samples  []byte
	stride   int
	enlarged []byte // one row at the picture's width
}

func newPlane(c channel, f *File) plane {
	p := plane{channel: c, blocksAcross: f.unitsAcross * c.across, enlarged: make([]byte, f.Width+2*rowMargin)}
	p.stride = p.blocksAcross*blockSide + 2*rowMargin
	p.samples = make([]byte, 2*c.down*blockSide*p.stride)
	return p
}

func (p *plane) blockRow(y int) []block { return p.blockRows[y] }

// from returns the samples from column x of row y on. Rows outside the picture repeat its edge.
func (p *plane) from(x, y int) []byte {
	y = min(max(y, 0), p.height-1)
	return p.samples[y%(2*p.down*blockSide)*p.stride+rowMargin+x:]
}

// paintUnits transforms a row of units, and paints as many rows of pixels as that allows.
func (d *decoder) paintUnits(row int) {
	for i := range d.planes {
		p := &d.planes[i]
		for y := row * p.down; y < (row+1)*p.down; y++ {
			if top := y * blockSide; top < p.height {
				d.inverseDCT(p.from(0, top), p.stride, p.blockRow(y), &p.scales)
			}
		}
	}
	end := (row+1)*d.unitHeight*blockSide - 1 // the last row waits for the chroma below it
	if row == d.unitsDown-1 {
		end = d.Height
	}
	for ; d.painted < end; d.painted++ {
		y := d.painted
		out, luma := d.dst.Pix[y*d.dst.Stride:][:4*d.Width], d.enlarge(&d.planes[0], y)
		if d.Gray {
			neutral := d.planes[0].enlarged
			for x := 0; y == 0 && x < len(neutral); x++ {
				neutral[x] = 128
			}
			d.convert(out, luma, neutral, neutral)
		} else {
			d.convert(out, luma, d.enlarge(&d.planes[1], y), d.enlarge(&d.planes[2], y))
		}
	}
}

// enlarge returns a channel's samples for row y of the picture.
func (d *decoder) enlarge(p *plane, y int) []byte {
	near := y * p.down / d.unitHeight
	switch d.unitWidth {
	case p.across:
		return p.from(0, near)
	case 2 * p.across:
		far := near
		if d.unitHeight == 2*p.down {
			far += y%2*2 - 1
		}
		d.doubleWidth(p.enlarged, p.withEdges(near), p.withEdges(far), p.width)
	default:
		samples := p.from(0, near)
		for x := range d.Width {
			p.enlarged[x] = samples[x*p.across/d.unitWidth]
		}
	}
	return p.enlarged
}

// withEdges returns a row with its first and last samples repeated.
func (p *plane) withEdges(y int) []byte {
	row := p.from(-1, y)
	row[0], row[p.width+1] = row[1], row[p.width]
	return row
}

// doubleWidth makes two samples of each of count, weighing the nearer neighbour
// three to one in both directions. near and far are from withEdges.
func doubleWidth(out, near, far []byte, count int) {
	column := func(x int) int { return 3*int(near[x]) + int(far[x]) }
	left, center := column(0), column(1)
	for x := range count {
		right := column(x + 2)
		out[2*x], out[2*x+1] = byte((3*center+left+8)>>4), byte((3*center+right+7)>>4)
		left, center = center, right
	}
}

// convertFrom paints a row from pixel x on, rounding as the vector kernel does.
func convertFrom(x int, out, luma, blue, red []byte) {
	weigh := func(chroma byte, weight int) int { return ((int(chroma)-128)*weight + 64) >> 7 }
	sample := func(v int) byte { return byte(min(max(v>>6, 0), 255)) }
	for ; x < len(out)/4; x++ {
		level, pixel := int(luma[x])<<6+32, out[4*x:4*x+4]
		pixel[0] = sample(level + weigh(red[x], 11485))
		pixel[1] = sample(level + weigh(blue[x], -2819) + weigh(red[x], -5850))
		pixel[2] = sample(level + weigh(blue[x], 14516))
		pixel[3] = 0xff
	}
}
