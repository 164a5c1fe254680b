package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The offsets of the fields of tlg's laneGroup.
const (
	fieldPosition = 32 * iota
	fieldRun
	fieldNonzero
	fieldSum
	fieldCount
	fieldParameter
	fieldAddress
	laneGroupSize
)

// A laneCoder emits the steps of decoding eight streams, one to a lane.
type laneCoder struct {
	group, src Register
	offset     int
	limit      Mem
	name       string
}

func (c laneCoder) field(offset int) Mem { return at(c.group, c.offset+offset) }

// aim notes the bytes at which the next fetch begins.
func (c laneCoder) aim(position Op) {
	VMOVDQU(op(VPMINUD, op(VPSRLD, position, U8(3)), c.limit), c.field(fieldAddress))
}

// fetch returns the four bytes at each address, plus an offset. Broadcasts and
// blends beat VPGATHERDD on AMD, and on Intel since its Downfall microcode.
func (c laneCoder) fetch(offset int) VecVirtual {
	var merge func(first, count int) VecVirtual
	merge = func(first, count int) VecVirtual {
		if count == 1 {
			address, v := GP64(), YMM()
			MOVL(c.field(fieldAddress+4*first), address.As32())
			VPBROADCASTD(indexed(c.src, address, 1).Offset(offset), v)
			return v
		}
		low, high := merge(first, count/2), merge(first+count/2, count/2)
		VPBLENDD(U8(0xff<<(first+count/2)&0xff), high, low, low)
		return low
	}
	return merge(0, 8)
}

func bitOffset(position Op) VecVirtual { return vex(VPAND, position, splat(7)) }

// peek returns at least 25 bits from each position on.
func (c laneCoder) peek(position Op) VecVirtual {
	c.aim(position)
	return op(VPSRLVD, c.fetch(0), bitOffset(position))
}

func lowestBit(v Op) VecVirtual { return vex(VPAND, v, op(VPSUBD, zero(), v)) }

func toFloat(v Op) VecVirtual {
	f := YMM()
	VCVTDQ2PS(v, f)
	return f
}

// log2 returns the exponent of a single bit, plus a bias. For 0 and 1<<31 it is some number over 32.
func log2(bit Op, bias uint32) VecVirtual {
	return op(VPSUBW, op(VPSRLD, toFloat(bit), U8(23)), splat(127-bias))
}

func lowBits(v, count Op) VecVirtual {
	return vex(VPANDN, op(VPSLLVD, load(splat(1<<32-1)), count), v)
}

// parse reads a run length in the lanes whose run is over, and a folded value
// in those that are in a run of values. bits holds the fetched bytes, and then
// the values. It returns a function that emits the detour for codes that do not fit in bits.
func (c laneCoder) parse(bits VecVirtual) (detour func()) {
	position := load(c.field(fieldPosition))
	window := op(VPSRLVD, bits, bitOffset(position))
	starting := op(VPCMPEQD, zero(), c.field(fieldRun))
	nonzero := vex(VPXOR, starting, c.field(fieldNonzero))
	VMOVDQU(nonzero, c.field(fieldNonzero))
	top := lowestBit(window)
	width := log2(top, 1)
	runBits := vex(VPAND, op(VPADDD, op(VPADDD, width, splat(1<<32-1)), width), starting)
	length := vex(VPOR, top, vex(VPAND, op(VPSRLVD, window, width), op(VPADDD, top, splat(1<<32-1))))
	window = op(VPSRLVD, window, runBits)
	unary := log2(lowestBit(window), 1)
	low := op(VPSRLVD, window, unary)
	used := op(VPADDD, runBits, vex(VPAND, op(VPADDD, unary, c.field(fieldParameter)), nonzero))
	overflow, overflowing := op(VPCMPGTD, op(VPADDD, used, bitOffset(position)), splat(32)), GP32()
	VPMOVMSKB(overflow, overflowing)
	TESTL(overflowing, overflowing)
	JNZ(LabelRef("detour" + c.name))
	VPADDD(used, position, position)
	Label("parsed" + c.name)
	c.aim(position)
	VMOVDQU(position, c.field(fieldPosition))
	run := op(VPADDD, vex(VPAND, length, starting), c.field(fieldRun))
	VMOVDQU(op(VPADDD, run, splat(1<<32-1)), c.field(fieldRun))
	high := op(VPSLLVD, op(VPADDD, unary, splat(1<<32-1)), c.field(fieldParameter))
	VPAND(vex(VPOR, high, lowBits(low, c.field(fieldParameter))), op(VPSRLD, nonzero, U8(24)), bits)

	return func() {
		Label("detour" + c.name)
		// A length of 1<<24 or more outlasts any band, and so is found out.
		top := lowestBit(vex(VPOR, op(VPSRLVD, bits, bitOffset(position)), splat(1<<24)))
		VPADDD(vex(VPAND, log2(top, 1), starting), position, position)
		VPOR(top, vex(VPAND, c.peek(position), op(VPADDD, top, splat(1<<32-1))), length)
		VPADDD(vex(VPAND, log2(top, 0), starting), position, position)

		window := c.peek(position)
		escaped := op(VPCMPEQD, window, zero())
		count := op(VPMINUD, log2(lowestBit(window), 1), splat(32))
		VPBLENDVB(escaped, op(VPADDD, vex(VPAND, c.fetch(4), splat(0xff)), splat(1)), count, unary)
		VPBLENDVB(escaped, op(VPSUBD, load(splat(40)), bitOffset(position)), count, count)
		VPADDD(vex(VPAND, count, nonzero), position, position)
		VMOVDQU(c.peek(position), low)
		VPADDD(vex(VPAND, nonzero, c.field(fieldParameter)), position, position)
		JMP(LabelRef("parsed" + c.name))
	}
}

// riceThresholds repeats the table in package tlg, whose tests compare the two decoders.
var riceThresholds = [4][7]int{
	{2, 5, 14, 32, 65, 126, 255},
	{2, 7, 19, 40, 79, 165, 320},
	{3, 8, 21, 45, 96, 191, 383},
	{3, 10, 25, 52, 115, 223, 446},
}

// adapt updates the Rice state with folded values, and returns the residuals that they stand for.
//
// Four more than the j-th threshold always lies between 4<<j and 8<<j. So the
// parameter is the exponent of the sum plus four, as a float, once a number
// that carries just at the threshold has been added to its mantissa.
func (c laneCoder) adapt(folded VecVirtual) VecVirtual {
	carries := table("riceCarries", 32, func(i int) byte {
		j := (i/4 - 129) & 7 // the lowest bits of a biased exponent select the lane
		if j == 7 {
			return 0
		}
		return byte(512 - (riceThresholds[i%4][j]+4)<<8>>(j+2))
	})
	nonzero := load(c.field(fieldNonzero))
	count := op(VPADDD, vex(VPAND, nonzero, splat(8)), c.field(fieldCount))
	sum := op(VPSRLVD, op(VPADDD, op(VPSRLD, folded, U8(1)), c.field(fieldSum)), op(VPSRLD, count, U8(5)))
	count = vex(VPAND, count, splat(24))
	VMOVDQU(count, c.field(fieldCount))
	VMOVDQU(sum, c.field(fieldSum))
	float := toFloat(op(VPADDD, sum, splat(4)))
	carry := vex(VPAND, op(VPSRLVD, op(VPERMD, op(VPSRLD, float, U8(23)), carries), count), splat(0xff))
	exponent := op(VPSRLD, op(VPADDD, op(VPSRLD, float, U8(15)), carry), U8(8))
	VMOVDQU(op(VPSUBD, exponent, splat(129)), c.field(fieldParameter))

	zigzag := op(VPSUBD, folded, nonzero)
	return vex(VPXOR, op(VPSRLD, zigzag, U8(1)), op(VPSRAD, op(VPSLLD, zigzag, U8(31)), U8(31)))
}

// decodeLanes decodes eight bands side by side: each step gives one residual
// pixel of each. One stream is a chain of dependent steps and unpredictable
// branches; many at once have neither fault.
func decodeLanes(channels int) {
	function(fmt.Sprint("decodeLanes", channels), "func(out *uint32, steps int, groups *uint32, src *byte, limit *uint32)")
	out, steps, groups, src, limit := argument("out"), argument("steps"), argument("groups"), argument("src"), argument("limit")
	coders, bits := make([]laneCoder, channels), make([]VecVirtual, channels)
	for i := range coders {
		coders[i] = laneCoder{group: groups, offset: i * laneGroupSize, src: src, limit: at(limit, 0), name: fmt.Sprint(i)}
		coders[i].aim(load(coders[i].field(fieldPosition)))
		bits[i] = coders[i].fetch(0)
	}
	Label("step")
	var detours []func()
	for i, c := range coders {
		detours = append(detours, c.parse(bits[i]))
	}
	var pixels VecVirtual
	for i, c := range coders {
		position := []int{2, 1, 0, 3}[i]
		place := table(fmt.Sprint("toByte", position), 32, func(j int) byte {
			if j%4 != position {
				return 0x80
			}
			return byte(j % 16 &^ 3)
		})
		if samples := op(VPSHUFB, c.adapt(bits[i]), place); i == 0 {
			pixels = samples
		} else {
			pixels = vex(VPOR, pixels, samples)
		}
		VMOVDQU(c.fetch(0), bits[i])
	}
	VMOVDQU(pixels, at(out, 0))
	ADDQ(U8(32), out)
	DECQ(steps)
	JNZ(LabelRef("step"))
	finish()
	for _, detour := range detours {
		detour()
	}
}

// separateLanes moves the steps of decodeLanes, eight at a time, to a row for each band.
func separateLanes() {
	function("separateLanes", "func(out *byte, stride int, in *uint32, steps int)")
	out, in, steps := argument("out"), argument("in"), argument("steps")
	row, fifth := eightRows(out, argument("stride"))
	Label("loop")
	for half := range 2 {
		for i, v := range loadColumns(func(step int) Mem { return at(in, 32*step+16*half) }) {
			VMOVDQU(v, row(4*half+i))
		}
	}
	ADDQ(U32(256), in)
	ADDQ(U8(32), out)
	ADDQ(U8(32), fifth)
	SUBQ(U8(8), steps)
	JG(LabelRef("loop"))
	finish()
}
