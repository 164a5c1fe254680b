package main

// op is one step that a back end can take. Where it is a single instruction, the table says which;
// the rest are spelled out by x86.compound and neon.compound.
type op struct {
	// portable is a format for the Go expression. Its operands are the arguments and then the number.
	portable string
	x86      string
	// arm and encoding are the NEON instruction and its bits without registers, since Go's assembler knows few of them.
	arm      string
	encoding uint32
}

// Operations on bits.
var (
	opAnd = &op{"(%s & %s)", "VPAND", "and", 0x4e201c00}
	opOr  = &op{"(%s | %s)", "VPOR", "orr", 0x4ea01c00}
	opXor = &op{"(%s ^ %s)", "VPXOR", "eor", 0x6e201c00}
	// opChoose takes the bytes of its second argument where its first is 255, and of its third where it is 0.
	opChoose = &op{portable: "choose(%s, %s, %s)"}
	// opShuffle rearranges the bytes of each pixel by an opPattern.
	opShuffle = &op{"", "VPSHUFB", "tbl", 0x4e000000}
)

// Operations on each byte.
var (
	opAdd8    = &op{"", "VPADDB", "add.16b", 0x4e208400}
	opAddSat8 = &op{"addBytes(%s, %s)", "VPADDUSB", "uqadd.16b", 0x6e200c00}
	opSubSat8 = &op{"subtractBytes(%s, %s)", "VPSUBUSB", "uqsub.16b", 0x6e202c00}
	opMin8    = &op{"minBytes(%s, %s)", "VPMINUB", "umin.16b", 0x6e206c00}
	opMax8    = &op{"maxBytes(%s, %s)", "VPMAXUB", "umax.16b", 0x6e206400}
	// opBelowHalf gives 255 where its second argument is below 128, and else 0. Its first is all ones.
	opBelowHalf = &op{portable: "bytesBelowHalf(%[2]s)", x86: "VPSHUFB"}
)

// Operations on words.
var (
	opAdd16    = &op{"(%s + %s)", "VPADDW", "add.8h", 0x4e608400}
	opSub16    = &op{"(%s - %s)", "VPSUBW", "sub.8h", 0x6e608400}
	opMul16    = &op{"(%s * %s)", "VPMULLW", "mul.8h", 0x4e609c00}
	opMulHigh  = &op{portable: "mulHigh(%s, %s)", x86: "VPMULHUW"}
	opMulRound = &op{"", "VPMULHRSW", "sqrdmulh.8h", 0x6e60b400}
	opAddSat16 = &op{"uint16(min(uint32(%s)+uint32(%s), 0xffff))", "VPADDUSW", "uqadd.8h", 0x6e600c00}
	opSubSat16 = &op{"uint16(max(int32(%s)-int32(%s), 0))", "VPSUBUSW", "uqsub.8h", 0x6e602c00}
	opMin16    = &op{"min(%s, %s)", "VPMINUW", "umin.8h", 0x6e606c00}
	opShl16    = &op{"(%s << %s)", "VPSLLW", "shl.8h", 0x4f105400}
	opShr16    = &op{"(%s >> %s)", "VPSRLW", "ushr.8h", 0x6f200400}
)

// Operations on 32-bit numbers.
var (
	opAdd32 = &op{"(%s + %s)", "VPADDD", "add.4s", 0x4ea08400}
	opSub32 = &op{"(%s - %s)", "VPSUBD", "sub.4s", 0x6ea08400}
	opMul32 = &op{"(%s * %s)", "VPMULLD", "mul.4s", 0x4ea09c00}
	opMin32 = &op{"uint32(min(int32(%s), int32(%s)))", "VPMINSD", "smin.4s", 0x4ea06c00}
	opMax32 = &op{"uint32(max(int32(%s), int32(%s)))", "VPMAXSD", "smax.4s", 0x4ea06400}
	opShl32 = &op{"(%s << %s)", "VPSLLD", "shl.4s", 0x4f205400}
	opShr32 = &op{"(%s >> %s)", "VPSRLD", "ushr.4s", 0x6f400400}
	// opDot multiplies the signed halves of two numbers and adds the products.
	opDot      = &op{x86: "VPMADDWD"}
	opToFloat  = &op{"", "VCVTDQ2PS", "scvtf.4s", 0x4e21d800}
	opTruncate = &op{"", "VCVTTPS2DQ", "fcvtzs.4s", 0x4ea1b800}
	opDivide   = &op{"(%s / %s)", "VDIVPS", "fdiv.4s", 0x6e20fc00}
)

// Operations that reach memory or other pixels. Each has a name, so that no two are the same object.
var (
	opConstant = &op{portable: "constant"}
	// opPattern holds, for each byte of a pixel, the byte to take or zeroByte.
	opPattern = &op{portable: "pattern"}
	opUniform = &op{portable: "uniform"}
	opLoad    = &op{portable: "load"}
	// opLookup gives the byte of a table at an index, in the low byte. Vectors leave junk above it.
	opLookup = &op{portable: "lookup"}
	// opLookupBytes maps every byte through 256 bytes of a table. Only ternary targets have it.
	opLookupBytes = &op{portable: "lookup bytes"}
	// opFetch reads pixels at an index for each of its opFetched results.
	opFetch   = &op{portable: "fetch"}
	opFetched = &op{portable: "fetched"}
	// opRunningSum adds up its argument from the start of the row.
	opRunningSum = &op{portable: "running sum"}
	// opLastLane spreads a vector's last pixel over it. Its second argument is all ones.
	opLastLane = &op{portable: "last lane"}
)

// Operations that only portable Go has, where they beat its version of what the vectors do.
var (
	opToWord = &op{portable: "uint16(%s)"}
	opToInt  = &op{portable: "uint32(%s)"}
	opSigned = &op{portable: "uint32(int16(%s))"}
	opSpread = &op{portable: "spread(%s)"}
	opMix    = &op{portable: "mixSpread(%s, %s, %s)"}
)

const zeroByte = 0x80

func (o *op) shifts() bool { return o == opShl16 || o == opShr16 || o == opShl32 || o == opShr32 }

func (g *graph) bits(n uint32) *value { return g.intern(value{op: opConstant, number: n}) }

func (g *graph) word(n uint16) *value {
	if g.portable() {
		return g.intern(value{op: opConstant, number: uint32(n), word: true})
	}
	return g.intern(value{op: opConstant, number: uint32(n) * 0x10001, word: true})
}

func (v *value) apply(o *op, others ...*value) *value {
	return v.g.intern(value{op: o, args: append([]*value{v}, others...), word: v.word})
}

// as gives a value another width. In a vector that changes no bit.
func (v *value) as(word bool) *value {
	twin := *v
	twin.word = word
	return v.g.intern(twin)
}

func (v *value) byWidth(narrow, wide *op) *op {
	if v.word {
		return narrow
	}
	return wide
}

func (v *value) shift(o *op, distance int) *value {
	if distance == 0 {
		return v
	}
	return v.g.intern(value{op: o, args: []*value{v}, word: v.word, number: uint32(distance)})
}

func (v *value) and(w *value) *value     { return v.apply(opAnd, w) }
func (v *value) or(w *value) *value      { return v.apply(opOr, w) }
func (v *value) xor(w *value) *value     { return v.apply(opXor, w) }
func (v *value) plus(w *value) *value    { return v.apply(v.byWidth(opAdd16, opAdd32), w) }
func (v *value) minus(w *value) *value   { return v.apply(v.byWidth(opSub16, opSub32), w) }
func (v *value) times(w *value) *value   { return v.apply(v.byWidth(opMul16, opMul32), w) }
func (v *value) atMost(w *value) *value  { return v.apply(v.byWidth(opMin16, opMin32), w) }
func (v *value) atLeast(w *value) *value { return v.apply(opMax32, w) }
func (v *value) shl(n int) *value        { return v.shift(v.byWidth(opShl16, opShl32), n) }
func (v *value) shr(n int) *value        { return v.shift(v.byWidth(opShr16, opShr32), n) }
func (v *value) mulHigh(w *value) *value { return v.apply(opMulHigh, w) }
func (v *value) runningSum() *value      { return v.apply(opRunningSum) }
func (v *value) darker(w *value) *value  { return v.apply(opMin8, w) }
func (v *value) lighter(w *value) *value { return v.apply(opMax8, w) }

// addSat and subSat stop at the ends of the range of a word, or of each byte of a pixel.
func (v *value) addSat(w *value) *value { return v.apply(v.byWidth(opAddSat16, opAddSat8), w) }
func (v *value) subSat(w *value) *value { return v.apply(v.byWidth(opSubSat16, opSubSat8), w) }

func (v *value) invert() *value {
	levels := v.g.unpacked[v]
	if levels == nil {
		return v.xor(v.g.bits(0xffffffff))
	}
	var inverted []*value
	for _, level := range levels {
		inverted = append(inverted, level.xor(v.g.word(255)))
	}
	return v.xor(v.g.bits(0xffffffff)).madeOf(inverted...)
}

func (v *value) choose(set, unset *value) *value { return v.apply(opChoose, set, unset) }
func (v *value) belowHalf() *value               { return v.g.bits(0xffffffff).apply(opBelowHalf, v) }

func (v *value) shuffle(a, b, c, d int) *value {
	return v.apply(opShuffle, v.g.intern(value{op: opPattern, number: uint32(a | b<<8 | c<<16 | d<<24)}))
}
