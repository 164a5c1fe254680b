package mpeg1

// The tables of ISO/IEC 11172-2. Nothing changes them.

// What a macroblock holds.
const (
	hasQuantizer = 1 << iota
	hasForward
	hasBackward
	hasPattern
	isIntra
)

// The values of addressCodes that are not a number of skipped macroblocks.
const (
	addressEscape   = 33
	addressStuffing = 34
)

// The values of coefficientCodes that are not run<<8 | level.
const (
	endOfBlock        = 64 << 8
	coefficientEscape = 65 << 8
)

var frameRates = [16]float64{1: 24000.0 / 1001, 24, 25, 30000.0 / 1001, 30, 50, 60000.0 / 1001, 60, 15, 5, 10, 12, 15}

var zigzag = [64]uint8{
	0, 1, 8, 16, 9, 2, 3, 10, 17, 24, 32, 25, 18, 11, 4, 5, 12, 19, 26, 33, 40, 48, 41, 34, 27, 20, 13, 6, 7, 14, 21, 28,
	35, 42, 49, 56, 57, 50, 43, 36, 29, 22, 15, 23, 30, 37, 44, 51, 58, 59, 52, 45, 38, 31, 39, 46, 53, 60, 61, 54, 47, 55, 62, 63,
}

var defaultIntraWeights = weights{
	8, 16, 19, 22, 26, 27, 29, 34, 16, 16, 22, 24, 27, 29, 34, 37, 19, 22, 26, 27, 29, 34, 34, 38, 22, 22, 26, 27, 29, 34, 37, 40,
	22, 26, 27, 29, 32, 35, 40, 48, 26, 27, 29, 32, 35, 40, 48, 58, 26, 27, 29, 34, 38, 46, 56, 69, 27, 29, 35, 38, 46, 56, 69, 83,
}

var addressCodes = newCodeTable([]code{
	{1, 1}, {3, 3}, {2, 3}, {3, 4}, {2, 4}, {3, 5}, {2, 5}, {7, 7}, {6, 7}, {11, 8}, {10, 8}, {9, 8}, {8, 8}, {7, 8}, {6, 8},
	{23, 10}, {22, 10}, {21, 10}, {20, 10}, {19, 10}, {18, 10}, {35, 11}, {34, 11}, {33, 11}, {32, 11}, {31, 11}, {30, 11},
	{29, 11}, {28, 11}, {27, 11}, {26, 11}, {25, 11}, {24, 11}, addressEscape: {8, 11}, addressStuffing: {15, 11},
})

var macroblockCodes = [...]*codeTable{
	intraPicture: newCodeTable([]code{isIntra: {1, 1}, isIntra | hasQuantizer: {1, 2}}),
	predictedPicture: newCodeTable([]code{
		hasForward | hasPattern: {1, 1}, hasPattern: {1, 2}, hasForward: {1, 3}, isIntra: {3, 5},
		hasQuantizer | hasForward | hasPattern: {2, 5}, hasQuantizer | hasPattern: {1, 5}, hasQuantizer | isIntra: {1, 6},
	}),
	bidirectionalPicture: newCodeTable([]code{
		hasForward | hasBackward: {2, 2}, hasForward | hasBackward | hasPattern: {3, 2},
		hasBackward: {2, 3}, hasBackward | hasPattern: {3, 3}, hasForward: {2, 4}, hasForward | hasPattern: {3, 4},
		isIntra: {3, 5}, hasQuantizer | hasForward | hasBackward | hasPattern: {2, 5},
		hasQuantizer | hasForward | hasPattern: {3, 6}, hasQuantizer | hasBackward | hasPattern: {2, 6}, hasQuantizer | isIntra: {1, 6},
	}),
}

var patternCodes = newCodeTable([]code{
	{1, 9}, {11, 5}, {9, 5}, {13, 6}, {13, 4}, {23, 7}, {19, 7}, {31, 8}, {12, 4}, {22, 7}, {18, 7}, {30, 8}, {19, 5}, {27, 8}, {23, 8}, {19, 8},
	{11, 4}, {21, 7}, {17, 7}, {29, 8}, {17, 5}, {25, 8}, {21, 8}, {17, 8}, {15, 6}, {15, 8}, {13, 8}, {3, 9}, {15, 5}, {11, 8}, {7, 8}, {7, 9},
	{10, 4}, {20, 7}, {16, 7}, {28, 8}, {14, 6}, {14, 8}, {12, 8}, {2, 9}, {16, 5}, {24, 8}, {20, 8}, {16, 8}, {14, 5}, {10, 8}, {6, 8}, {6, 9},
	{18, 5}, {26, 8}, {22, 8}, {18, 8}, {13, 5}, {9, 8}, {5, 8}, {5, 9}, {12, 5}, {8, 8}, {4, 8}, {4, 9}, {7, 3}, {10, 5}, {8, 5}, {12, 6},
})

var motionCodes = newCodeTable([]code{
	{1, 1}, {1, 2}, {1, 3}, {1, 4}, {3, 6}, {5, 7}, {4, 7}, {3, 7}, {11, 9}, {10, 9}, {9, 9},
	{17, 10}, {16, 10}, {15, 10}, {14, 10}, {13, 10}, {12, 10},
})

// dcSizeCodes are for luminance and chrominance.
var dcSizeCodes = [2]*codeTable{
	newCodeTable([]code{{4, 3}, {0, 2}, {1, 2}, {5, 3}, {6, 3}, {14, 4}, {30, 5}, {62, 6}, {126, 7}}),
	newCodeTable([]code{{0, 2}, {1, 2}, {2, 2}, {6, 3}, {14, 4}, {30, 5}, {62, 6}, {126, 7}, {254, 8}}),
}

var coefficientCodes = newCoefficientTable([][]code{
	{
		{3, 2}, {4, 4}, {5, 5}, {6, 7}, {38, 8}, {33, 8}, {10, 10}, {29, 12}, {24, 12}, {19, 12}, {16, 12}, {26, 13}, {25, 13}, {24, 13},
		{23, 13}, {31, 14}, {30, 14}, {29, 14}, {28, 14}, {27, 14}, {26, 14}, {25, 14}, {24, 14}, {23, 14}, {22, 14}, {21, 14}, {20, 14},
		{19, 14}, {18, 14}, {17, 14}, {16, 14}, {24, 15}, {23, 15}, {22, 15}, {21, 15}, {20, 15}, {19, 15}, {18, 15}, {17, 15}, {16, 15},
	},
	{
		{3, 3}, {6, 6}, {37, 8}, {12, 10}, {27, 12}, {22, 13}, {21, 13}, {31, 15}, {30, 15}, {29, 15}, {28, 15}, {27, 15}, {26, 15},
		{25, 15}, {19, 16}, {18, 16}, {17, 16}, {16, 16},
	},
	{{5, 4}, {4, 7}, {11, 10}, {20, 12}, {20, 13}}, {{7, 5}, {36, 8}, {28, 12}, {19, 13}},
	{{6, 5}, {15, 10}, {18, 12}}, {{7, 6}, {9, 10}, {18, 13}}, {{5, 6}, {30, 12}, {20, 16}},
	{{4, 6}, {21, 12}}, {{7, 7}, {17, 12}}, {{5, 7}, {17, 13}}, {{39, 8}, {16, 13}}, {{35, 8}, {26, 16}},
	{{34, 8}, {25, 16}}, {{32, 8}, {24, 16}}, {{14, 10}, {23, 16}}, {{13, 10}, {22, 16}}, {{8, 10}, {21, 16}},
	{{31, 12}}, {{26, 12}}, {{25, 12}}, {{23, 12}}, {{22, 12}}, {{31, 13}}, {{30, 13}}, {{29, 13}}, {{28, 13}}, {{27, 13}},
	{{31, 16}}, {{30, 16}}, {{29, 16}}, {{28, 16}}, {{27, 16}},
})

// newCoefficientTable takes the codes by run of zeros, and then by level from 1 up.
func newCoefficientTable(byRun [][]code) *codeTable {
	t := new(codeTable)
	t.add(code{2, 2}, endOfBlock)
	t.add(code{1, 6}, coefficientEscape)
	for run, codes := range byRun {
		for i, c := range codes {
			t.add(c, run<<8|(i+1))
		}
	}
	return t
}
