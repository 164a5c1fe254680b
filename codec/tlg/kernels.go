package tlg

//go:generate go run -C ../internal/gen . -out ../../tlg/avx2_amd64.s -stubs ../../tlg/avx2_amd64.go -pkg tlg tlg

// kernels are the inner loops that have vector forms. Every set gives the same bytes.
type kernels struct {
	// expand reports whether an LZSS stream fills buf[pos:end] exactly. It may
	// write to the groupSlack bytes after that.
	expand func(buf []byte, pos, end int, src []byte) bool
	// integrate restores a TLG5 row from the one above and four rows of differences.
	integrate func(out, above, b, g, r, a []byte)
	// newBandDecoder returns a TLG6 entropy decoder, which does best given batch bands at a time.
	newBandDecoder func() bandDecoder
	batch          int
	unscan         func(s *strip, residuals []byte)
	predict        func(s *strip, force uint32)
}

// A bandDecoder sets residuals to the pixels of count bands, each of a full
// band's size and in scan order, and reports whether their streams are sound.
type bandDecoder func(residuals []byte, f *File, first, count int) bool

func portableKernels() kernels {
	return kernels{
		expand:         expand,
		integrate:      func(out, above, b, g, r, a []byte) { integrateFrom(0, out, above, b, g, r, a) },
		newBandDecoder: func() bandDecoder { return decodeBands },
		batch:          1,
		unscan:         func(s *strip, residuals []byte) { unscanFrom(0, s, residuals) },
		predict:        predictRows,
	}
}
