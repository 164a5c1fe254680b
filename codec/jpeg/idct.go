package jpeg

// idctScales merges a quantisation table with the factors that the inverse DCT leaves out.
func idctScales(steps *[blockSize]uint16) (scales [blockSize]float32) {
	// The square root of 2 times the cosine of k sixteenths of a half turn; 1 for k = 0.
	factors := [blockSide]float32{1, 1.387039845, 1.306562965, 1.175875602, 1, 0.785694958, 0.541196100, 0.275899379}
	for k, step := range steps {
		place := zigzag[k]
		scales[place] = float32(step) * factors[place/blockSide] * factors[place%blockSide] / 8
	}
	return scales
}

// butterfly is Arai, Agui and Nakajima's inverse DCT of eight values. The
// conversions stop the compiler from fusing operations, which would round differently.
func butterfly(v *[blockSide]float32) {
	const root2, twoCos, twoCosLess, twoCosMore = 1.414213562, 1.847759065, 1.082392200, 2.613125930

	sum04, diff04, sum26 := v[0]+v[4], v[0]-v[4], v[2]+v[6]
	turned26 := float32((v[2]-v[6])*root2) - sum26
	even0, even1, even2, even3 := sum04+sum26, diff04+turned26, diff04-turned26, sum04-sum26

	sum53, diff53, sum17, diff17 := v[5]+v[3], v[5]-v[3], v[1]+v[7], v[1]-v[7]
	shared := float32((diff53 + diff17) * twoCos)
	odd0 := sum17 + sum53
	odd1 := shared - float32(diff53*twoCosMore) - odd0
	odd2 := float32((sum17-sum53)*root2) - odd1
	odd3 := shared - float32(diff17*twoCosLess) - odd2

	v[0], v[1], v[2], v[3] = even0+odd0, even1+odd1, even2+odd2, even3+odd3
	v[7], v[6], v[5], v[4] = even0-odd0, even1-odd1, even2-odd2, even3-odd3
}

// inverseDCT writes the samples of a row of blocks, and clears the blocks.
func inverseDCT(out []byte, stride int, blocks []block, scales *[blockSize]float32) {
	for i := range blocks {
		b := &blocks[i]
		var columns [blockSide][blockSide]float32
		for y := range blockSide {
			var row [blockSide]float32
			var present int16
			for x := range row {
				row[x], present = float32(b[x*blockSide+y])*scales[x*blockSide+y], present|b[x*blockSide+y]
			}
			if present == 0 {
				continue
			}
			butterfly(&row)
			for x, v := range row {
				columns[x][y] = v
			}
		}
		for x := range columns {
			columns[x][0] += 128.5 // the level shift, and rounding
			butterfly(&columns[x])
			for y, v := range columns[x] {
				out[y*stride+i*blockSide+x] = byte(min(max(int64(v), 0), 255))
			}
		}
		*b = block{}
	}
}
