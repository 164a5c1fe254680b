package tlg

// kernels are the decoders' inner loops. Every set gives the same pixels.
type kernels struct {
	// expandGroups may unpack whole LZSS groups from the front of src to buf[pos:],
	// stopping once it has reached end, and returns how far it came in both.
	expandGroups func(buf []byte, pos, end int, src []byte) (newPos, used int)
	// integrate restores a TLG5 row from the one above and four rows of differences.
	integrate func(out, above, b, g, r, a []byte)
	unscan    func(s *strip, residuals []byte)
	predict   func(s *strip, force uint32)
}

func portableKernels() kernels {
	return kernels{
		expandGroups: func(_ []byte, pos, _ int, _ []byte) (int, int) { return pos, 0 },
		integrate:    func(out, above, b, g, r, a []byte) { integrateFrom(0, out, above, b, g, r, a) },
		unscan:       func(s *strip, residuals []byte) { unscanFrom(0, s, residuals) },
		predict:      predictRows,
	}
}
