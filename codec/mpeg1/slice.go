package mpeg1

import "image"

// slice is the state that each slice starts afresh.
type slice struct {
	bitReader
	quantizer int32
	dc        [3]int32
	holds     int // what the last macroblock held
	block     block
}

// motion is the prediction from one reference.
type motion struct {
	wholePixels uint // 1 if vectors count pixels and not half pixels
	fineBits    uint
	vector      image.Point
}

func (d *decoder) decodeSlice(row int, body []byte) {
	d.slice = slice{bitReader: bitReader{data: body}}
	d.quantizer = int32(d.read(5))
	for d.flag() {
		d.at += 8
	}
	d.resetDC()
	d.resetMotion()
	for address, first := row*d.columns, true; d.peek()>>9 != 0; address, first = address+1, false {
		skipped := d.readSkipped()
		if skipped < 0 || address+skipped >= d.columns*d.rows {
			return
		}
		if !first && skipped > 0 {
			d.skipMacroblocks(address, skipped)
		}
		if address += skipped; !d.decodeMacroblock(address) {
			return
		}
	}
}

func (d *decoder) resetDC() { d.dc = [3]int32{128, 128, 128} }

func (d *decoder) resetMotion() {
	d.motions[0].vector, d.motions[1].vector = image.Point{}, image.Point{}
}

func (d *decoder) readSkipped() (skipped int) {
	for {
		switch value := d.bitReader.decode(addressCodes); value {
		case -1:
			return -1
		case addressEscape:
			skipped += addressEscape
		case addressStuffing:
		default:
			return skipped + value
		}
	}
}

// skipMacroblocks repeats the reference in a predicted picture, and the last prediction in a bidirectional one.
func (d *decoder) skipMacroblocks(address, count int) {
	d.resetDC()
	if d.kind != bidirectionalPicture {
		d.resetMotion()
		d.holds = hasForward
	}
	for i := range count {
		d.predictMacroblock(d.placeOf(address + i))
	}
}

func (d *decoder) placeOf(address int) image.Point {
	return image.Pt(address%d.columns*16, address/d.columns*16)
}

func (d *decoder) decodeMacroblock(address int) (ok bool) {
	if d.holds = d.bitReader.decode(macroblockCodes[d.kind]); d.holds < 0 {
		return false
	}
	if d.holds&hasQuantizer != 0 {
		d.quantizer = int32(d.read(5))
	}
	at, pattern := d.placeOf(address), 0
	if d.holds&isIntra != 0 {
		d.resetMotion()
		pattern = 0b111111
	} else {
		d.resetDC()
		d.readMotion()
		d.predictMacroblock(at)
	}
	if d.holds&hasPattern != 0 {
		pattern = d.bitReader.decode(patternCodes)
	}
	p := d.target
	for i := 0; i < 6 && pattern > 0; i++ {
		switch {
		case pattern&(32>>i) == 0:
			continue
		case i < 4:
			ok = d.decodeBlock(0, p.Y[(at.Y+i/2*8)*p.YStride+at.X+i%2*8:], p.YStride)
		case i == 4:
			ok = d.decodeBlock(1, p.Cb[at.Y/2*p.CStride+at.X/2:], p.CStride)
		default:
			ok = d.decodeBlock(2, p.Cr[at.Y/2*p.CStride+at.X/2:], p.CStride)
		}
		if !ok {
			return false
		}
	}
	return pattern >= 0
}

func (d *decoder) readMotion() {
	for i := range d.motions {
		if m := &d.motions[i]; d.holds&(hasForward<<i) != 0 {
			m.vector.X = d.readComponent(m.vector.X, m.fineBits)
			m.vector.Y = d.readComponent(m.vector.Y, m.fineBits)
		}
	}
	if d.holds&(hasForward|hasBackward) == 0 {
		d.resetMotion()
		d.holds |= hasForward
	}
}

func (d *decoder) readComponent(previous int, fineBits uint) int {
	coarse := d.bitReader.decode(motionCodes)
	if coarse <= 0 {
		return previous
	}
	negative := d.flag()
	change := (coarse-1)<<fineBits + d.read(fineBits) + 1
	if negative {
		change = -change
	}
	spare := 27 - fineBits // the sum wraps round within 5 + fineBits bits
	return int(int32(previous+change) << spare >> spare)
}

// decodeBlock reads the coefficients of one block and adds its samples to dst.
func (d *decoder) decodeBlock(component int, dst []byte, stride int) (ok bool) {
	matrix, bias, index := &d.inter, int32(1), -1
	intra := d.holds&isIntra != 0
	if intra {
		size := d.bitReader.decode(dcSizeCodes[min(component, 1)])
		if size < 0 {
			return false
		}
		change := int32(d.read(uint(size)))
		if change < 1<<size>>1 {
			change -= 1<<size - 1
		}
		d.dc[component] += change
		d.block[0] = d.dc[component] * 8
		matrix, bias, index = &d.intra, 0, 0
	}
	for {
		next := d.peek()
		s := coefficientCodes.find(next)
		if index < 0 && next>>31 == 1 { // no block starts with its end, so this code is shorter here
			s = symbol{value: 1, length: 1}
		}
		d.at += uint(s.length)
		run, level, sign := int(s.value>>8), int32(s.value&0xff), int32(next<<s.length)>>31
		switch s.value {
		case endOfBlock:
			d.block.addTo(dst, stride, index, intra)
			return true
		case coefficientEscape:
			run, level = d.readEscape()
			sign = level >> 31
			level = level ^ sign - sign
		default:
			d.at++
		}
		if index += run + 1; index > 63 || s.length == 0 {
			return false
		}
		place := zigzag[index] & 63
		level = min(((2*level+bias)*d.quantizer*matrix[place]>>4-1)|1, 2047)
		d.block[place] = level ^ sign - sign
	}
}

func (d *decoder) readEscape() (run int, level int32) {
	run, level = d.read(6), int32(int8(d.read(8)))
	if level == 0 || level == -128 {
		level = 2*level + int32(d.read(8))
	}
	return run, level
}
