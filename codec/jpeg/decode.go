package jpeg

import (
	"fmt"
	"image"
)

// A few bytes can stand for a pass over all blocks, so passes are bounded. Encoders write about ten.
const (
	maxScans = 100
	// maxScannedBlocks allows a picture of 128 megapixels a dozen.
	maxScannedBlocks = 72 << 20
)

// A decoder works on its own copy of a File, whose tables and position it changes.
type decoder struct {
	File
	kernels
	dst        *image.NRGBA
	planes     []plane
	unstuffed  []byte
	painted    int // rows of dst
	incomplete bool
}

// DecodeInto overwrites dst, which must be of the file's size, with its
// pixels. If it returns [ErrIncomplete], dst still holds the picture: what is
// missing is grey or, in a progressive file, blurred.
func (f *File) DecodeInto(dst *image.NRGBA) error { return f.decodeWith(fastestKernels(), dst) }

func (f *File) decodeWith(k kernels, dst *image.NRGBA) error {
	if size := dst.Rect.Size(); size != image.Pt(f.Width, f.Height) {
		return fmt.Errorf("jpeg: cannot decode a %dx%d picture into %dx%d pixels", f.Width, f.Height, size.X, size.Y)
	}
	d := &decoder{File: *f, kernels: k, dst: dst, unstuffed: make([]byte, 0, len(f.rest)+blockPadding)}
	for _, c := range f.channels {
		d.planes = append(d.planes, newPlane(c, f))
	}
	s, err := d.newScan(f.firstScan)
	if err != nil {
		return err
	}
	// The usual file has everything in one scan, and needs only a row of coefficients at a time.
	if !f.progressive && len(s.planes) == len(d.planes) {
		d.keepCoefficients(1)
		d.readScan(s, d.paintUnits)
	} else if err := d.decodeScans(s); err != nil {
		return err
	}
	if d.incomplete {
		return ErrIncomplete
	}
	return nil
}

func (d *decoder) keepCoefficients(unitRows int) {
	for i := range d.planes {
		p := &d.planes[i]
		p.blockRows = make([][]block, d.unitsDown*p.down)
		blocks := make([]block, unitRows*p.down*p.blocksAcross)
		for y := range p.blockRows {
			p.blockRows[y] = blocks[y%(unitRows*p.down)*p.blocksAcross:][:p.blocksAcross]
		}
	}
}

// decodeScans gathers the coefficients of all scans, from s on, and then paints them.
func (d *decoder) decodeScans(s *scan) (err error) {
	d.keepCoefficients(d.unitsDown)
	most := min(maxScans, maxScannedBlocks/d.blocks())
	for count := 0; s != nil; count++ {
		if count == most {
			return FormatError(fmt.Sprintf("more than %d scans", most))
		}
		d.readScan(s, nil)
		if s, err = d.nextScan(); err != nil {
			return err
		}
	}
	for row := range d.unitsDown {
		d.paintUnits(row)
	}
	return nil
}

// nextScan returns nil when there are no more.
func (d *decoder) nextScan() (*scan, error) {
	for {
		marker, body, rest := nextSegment(d.rest)
		d.rest = rest
		switch marker {
		case 0:
			d.incomplete = true
			return nil, nil
		case markerEnd:
			return nil, nil
		case markerScan:
			return d.newScan(body)
		}
		if err := d.read(marker, body); err != nil {
			return nil, err
		}
	}
}
