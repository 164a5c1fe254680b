//go:build !noasm

package tlg

import "github.com/krkr/krkr/codec/internal/cpu"

func fastestKernels() kernels {
	if !cpu.UseAVX2() {
		return portableKernels()
	}
	return kernels{
		expand:      expandVector,
		integrate:   integrateVector,
		decodeBands: decodeBandsInLanes,
		batch:       lanes,
		unscan:      unscanVector,
		predict: func(s *strip, force uint32) {
			// The kernel reads, but does not use, the filter after the last.
			predictAVX2(&s.row(-1)[0], s.stride, &s.filters[:len(s.filters)+1][0], len(s.filters), force)
		},
		subtractPredictions: subtractPredictionsVector,
		link: func(c *chain, matches []match, collisions []int32, text []byte, length, at int) []int32 {
			return collisions[:linkBMI(&c.latest[0], &c.back[0], (*uint32)(&matches[0]), &collisions[:1][0], &text[0], hashFactor(length), length, at, len(matches))]
		},
		measure: func(m *meters, values *mixedBlock, residuals []uint32) {
			measureAVX2(&m.bits[0], &values[0][0], &residuals[0], len(residuals), &mixWeights[0][0][0])
		},
	}
}

func expandVector(buf []byte, pos, end int, src []byte) bool {
	const overread = 16
	if len(src) == 0 || cap(src)-len(src) < overread {
		return expand(buf, pos, end, src)
	}
	return expandAVX2(&buf[:end+groupSlack][0], pos, end, &src[0], len(src))
}

func integrateVector(out, above, b, g, r, a []byte) {
	whole := len(b) &^ 31
	if whole > 0 {
		integrateAVX2(&out[0], &above[0], &b[0], &g[0], &r[0], &a[0], whole)
	}
	integrateFrom(whole, out, above, b, g, r, a)
}

// undoShuffles holds each transform as three rounds, in which every byte of
// four pixels gains the byte that the round's table names, if any.
var undoShuffles = func() (shuffles [transforms][3][16]byte) {
	const none = 0x80
	for t, additions := range undoTransform {
		for round := range shuffles[t] {
			for i := range shuffles[t][round] {
				shuffles[t][round][i] = none
			}
		}
		for i, add := range additions {
			// Only the transform with four additions shares a round, and its order is free.
			for pixel := 0; pixel < 16; pixel += 4 {
				shuffles[t][min(i, 2)][pixel+samplePosition(add.to)] = byte(pixel + samplePosition(add.from))
			}
		}
	}
	return shuffles
}()

func unscanVector(s *strip, residuals []byte) {
	whole := s.width / blockSide
	if whole > 0 {
		unscanAVX2(&s.row(0)[0], s.stride, s.rows, &residuals[0], &s.filters[0], whole, &undoShuffles[0][0][0])
	}
	unscanFrom(whole, s, residuals)
}

func subtractPredictionsVector(byEdge, byAverage, row, above []byte) {
	width := len(row) / 4
	whole := (width - 1) &^ 7
	if whole > 0 {
		subtractPredictionsAVX2(&byEdge[4], &byAverage[4], &row[0], &above[0], whole)
	}
	subtractPredictionsIn(0, 1, byEdge, byAverage, row, above)
	subtractPredictionsIn(1+whole, width, byEdge, byAverage, row, above)
}
