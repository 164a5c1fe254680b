package layerexdraw

// A hatch is a tile of 8 by 8 pixels, a byte for each row, with the top left in the lowest bit.
type hatch struct {
	name string
	tile uint64
}

// hatches lists the styles by number. The tiles resemble those of Windows.
func hatches() []hatch {
	return []hatch{
		{"Horizontal", 0x00000000000000ff},
		{"Vertical", 0x0101010101010101},
		{"ForwardDiagonal", 0x8040201008040201},
		{"BackwardDiagonal", 0x0102040810204080},
		{"Cross", 0x01010101010101ff},
		{"DiagonalCross", 0x8142241818244281},
		{"05Percent", 0x0000001000000001},
		{"10Percent", 0x0000001100000011},
		{"20Percent", 0x0044001100440011},
		{"25Percent", 0x0055005500550055},
		{"30Percent", 0x8855225588552255},
		{"40Percent", 0x8855aa558855aa55},
		{"50Percent", 0xaa55aa55aa55aa55},
		{"60Percent", 0xaaddaa77aaddaa77},
		{"70Percent", 0xaaffaaffaaffaaff},
		{"75Percent", 0xeeffbbffeeffbbff},
		{"80Percent", 0xeeffffffeeffffff},
		{"90Percent", 0xfeffffffefffffff},
		{"LightDownwardDiagonal", 0x8844221188442211},
		{"LightUpwardDiagonal", 0x1122448811224488},
		{"DarkDownwardDiagonal", 0x99cc663399cc6633},
		{"DarkUpwardDiagonal", 0x993366cc993366cc},
		{"WideDownwardDiagonal", 0xc1e070381c0e0783},
		{"WideUpwardDiagonal", 0xc183070e1c3870e0},
		{"LightVertical", 0x1111111111111111},
		{"LightHorizontal", 0x000000ff000000ff},
		{"NarrowVertical", 0x5555555555555555},
		{"NarrowHorizontal", 0x00ff00ff00ff00ff},
		{"DarkVertical", 0x3333333333333333},
		{"DarkHorizontal", 0x0000ffff0000ffff},
		{"DashedDownwardDiagonal", 0x0000884422110000},
		{"DashedUpwardDiagonal", 0x0000112244880000},
		{"DashedHorizontal", 0x000000f00000000f},
		{"DashedVertical", 0x1010101001010101},
		{"SmallConfetti", 0x2004800840021001},
		{"LargeConfetti", 0xb130031bd8c00c8d},
		{"ZigZag", 0x1824428118244281},
		{"Wave", 0x03a4180003a41800},
		{"DiagonalBrick", 0x8142241810204080},
		{"HorizontalBrick", 0x101010ff010101ff},
		{"Weave", 0x8a442811a2442a11},
		{"Plaid", 0x0f0f0f0faa55aa55},
		{"Divot", 0x0180010008100800},
		{"DottedGrid", 0x0001000100010055},
		{"DottedDiamond", 0x0044001000440001},
		{"Shingle", 0x808040300c1221c0},
		{"Trellis", 0x99ff66ff99ff66ff},
		{"Sphere", 0x1f1f19eef1f191ee},
		{"SmallGrid", 0x111111ff111111ff},
		{"SmallCheckerBoard", 0x9966669999666699},
		{"LargeCheckerBoard", 0xf0f0f0f00f0f0f0f},
		{"OutlinedDiamond", 0x8041221408142241},
		{"SolidDiamond", 0x00081c3e7f3e1c08},
	}
}
