package tlg

//go:generate go run -C ../internal/gen . -out ../../tlg/avx2_amd64.s -stubs ../../tlg/avx2_amd64.go -pkg tlg tlg

// kernels are the inner loops that have vector forms. Every set gives the same bytes.
type kernels struct {
	// expand reports whether an LZSS stream fills buf[pos:end] exactly. It may
	// write to the groupSlack bytes after that.
	expand func(buf []byte, pos, end int, src []byte) bool
	// integrate restores a TLG5 row from the one above and four rows of differences.
	integrate func(out, above, b, g, r, a []byte)
	// decodeBands sets residuals to the pixels of count TLG6 bands, each of a full band's size and in
	// scan order, and reports whether their streams are sound. It does best given batch bands at a time.
	decodeBands func(residuals []byte, f *File, first, count int) bool
	batch       int
	unscan      func(s *strip, residuals []byte)
	predict     func(s *strip, force uint32)

	// subtractPredictions sets a row of residuals for each predictor.
	subtractPredictions func(byEdge, byAverage, row, above []byte)
	measure             func(m *meters, values *mixedBlock, residuals []uint32)
	// link adds the positions from at to the end of matches to a chain, and raises the match of each to where
	// its link leads. It appends to collisions, which has room, those whose link is to another string.
	link func(c *chain, matches []match, collisions []int32, text []byte, length, at int) []int32
}

func portableKernels() kernels {
	return kernels{
		expand:      expand,
		integrate:   func(out, above, b, g, r, a []byte) { integrateFrom(0, out, above, b, g, r, a) },
		decodeBands: decodeBands,
		batch:       1,
		unscan:      func(s *strip, residuals []byte) { unscanFrom(0, s, residuals) },
		predict:     predictRows,
		subtractPredictions: func(byEdge, byAverage, row, above []byte) {
			subtractPredictionsIn(0, len(row)/4, byEdge, byAverage, row, above)
		},
		measure: measure,
		link:    link,
	}
}
