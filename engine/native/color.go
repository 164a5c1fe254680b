package native

// systemColors are Windows' default light theme, in the order of the cl* constants.
var systemColors = [...]uint32{
	0xc8c8c8, 0x000000, 0x99b4d1, 0xbfcddb, 0xf0f0f0, 0xffffff, 0x646464, 0x000000, 0x000000,
	0x000000, 0xb4b4b4, 0xf4f7fc, 0xababab, 0x0078d7, 0xffffff, 0xf0f0f0, 0xa0a0a0, 0x6d6d6d,
	0x000000, 0x000000, 0xffffff, 0x696969, 0xe3e3e3, 0x000000, 0xffffe1,
}

// ActualColor returns a script's colour as 0xRRGGBB, looking up system colours such as clBtnFace.
func ActualColor(color uint32) uint32 {
	const systemColor = 0x80000000
	if index := color - systemColor; index < uint32(len(systemColors)) {
		return systemColors[index]
	}
	return color & 0xffffff
}
