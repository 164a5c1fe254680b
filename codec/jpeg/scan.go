package jpeg

// A scan is one pass over some coefficients of some channels.
type scan struct {
	bitReader
	planes      []*plane
	first, last int // the band of coefficients, in zigzag order
	shift       uint8
	read        func(*block, *plane)
	emptyBands  int // blocks, from this one on, with nothing new in their band
}

// newScan reads a scan's header.
func (d *decoder) newScan(header []byte) (*scan, error) {
	const errHeader = FormatError("a bad scan header")
	if len(header) < 6 || len(header) != 4+2*int(header[0]) || int(header[0]) > len(d.planes) {
		return nil, errHeader
	}
	s := &scan{last: blockSize - 1}
	s.read = s.readSequential
	needsDC, needsAC := true, true
	if band := header[len(header)-3:]; d.progressive {
		s.first, s.last, s.shift = int(band[0]), int(band[1]), band[2]&15
		if s.first > s.last || s.last >= blockSize || (s.first == 0) != (s.last == 0) || s.first > 0 && header[0] > 1 {
			return nil, errHeader
		}
		switch refining := band[2]>>4 != 0; {
		case s.first == 0 && refining:
			s.read, needsDC, needsAC = s.refineDC, false, false
		case s.first == 0:
			s.read, needsAC = s.readFirstDC, false
		case refining:
			s.read, needsDC = s.refineAC, false
		default:
			s.read, needsDC = s.readFirstAC, false
		}
	}
	// Channels come in the frame's order, which also tells apart those that share an id.
	candidates := d.planes
	for entry := header[1 : len(header)-3]; len(entry) > 0; entry = entry[2:] {
		for len(candidates) > 0 && candidates[0].id != entry[0] {
			candidates = candidates[1:]
		}
		if len(candidates) == 0 {
			return nil, errHeader
		}
		p := &candidates[0]
		p.dc, p.ac = d.dc[entry[1]>>4%tableSlots], d.ac[entry[1]%tableSlots]
		if needsDC && p.dc == nil || needsAC && p.ac == nil || d.quantizers[p.quantizer] == nil {
			return nil, FormatError("a scan uses a table that the file lacks")
		}
		p.scales = idctScales(d.quantizers[p.quantizer])
		s.planes, candidates = append(s.planes, p), candidates[1:]
	}
	return s, nil
}

// readScan decodes a scan's data, and calls rowDone, if it is set, after each row of units.
func (d *decoder) readScan(s *scan, rowDone func(row int)) {
	across, down := d.unitsAcross, d.unitsDown
	alone := s.planes[0]
	if len(s.planes) == 1 {
		across, down = divideUp(alone.width, blockSide), divideUp(alone.height, blockSide)
	}
	d.startInterval(s)
	untilRestart := d.interval
	for y := range down {
		for x := range across {
			if untilRestart--; untilRestart < 0 && d.interval > 0 {
				d.restart(s)
				untilRestart = d.interval - 1
			}
			if len(s.planes) == 1 {
				s.readBlocks(alone.blockRow(y)[x:x+1], alone)
				continue
			}
			for _, p := range s.planes {
				for row := range p.down {
					s.readBlocks(p.blockRow(y*p.down + row)[x*p.across:][:p.across], p)
				}
			}
		}
		if rowDone != nil {
			rowDone(y)
		}
	}
	d.incomplete = d.incomplete || s.overrun()
}

// readBlocks leaves as they are the blocks for which the data has run out.
func (s *scan) readBlocks(blocks []block, p *plane) {
	for i := 0; i < len(blocks) && !s.overrun(); i++ {
		s.read(&blocks[i], p)
	}
}

func (d *decoder) restart(s *scan) {
	d.incomplete = d.incomplete || s.overrun()
	if len(d.rest) >= 2 && d.rest[0] == 0xff {
		for len(d.rest) > 2 && d.rest[1] == 0xff {
			d.rest = d.rest[1:]
		}
		if isRestart(d.rest[1]) {
			d.rest = d.rest[2:]
			d.startInterval(s)
			return
		}
	}
	s.next = len(s.data) // nothing is left for the rest of the scan
}

func (d *decoder) startInterval(s *scan) {
	s.data = d.unstuffed
	d.rest = s.load(d.rest)
	d.unstuffed, s.emptyBands = s.data, 0
	for _, p := range s.planes {
		p.lastDC = 0
	}
}
