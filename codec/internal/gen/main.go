// Command gen writes the x86 kernels of the codecs. It is a module of its own
// so that avo is not a dependency of the engine.
package main

import (
	"flag"
	"log"
	"os"
	"regexp"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func main() {
	flag.Parse()
	ConstraintExpr("!noasm")
	switch flag.Arg(0) {
	case "tlg":
		expand()
		integrate()
		link()
		decodeLanes(3)
		decodeLanes(4)
		separateLanes()
		unscan()
		predict()
		subtractPredictions()
		measure()
	case "jpeg":
		inverseDCT()
		doubleWidth()
		convertYCbCr()
	default:
		log.Fatal("usage: gen -out FILE.s -stubs FILE.go -pkg NAME tlg|jpeg")
	}
	Generate()
	// avo does not spill: short of registers, it silently moves on to those that need AVX-512.
	text, err := os.ReadFile(flag.Lookup("out").Value.String())
	if err != nil {
		log.Fatal(err)
	}
	if found := regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b`).Find(text); found != nil {
		log.Fatalf("a kernel uses the register %s, which AVX2 lacks", found)
	}
}

// function begins a kernel, none of whose arguments escape.
func function(name, signature string) {
	TEXT(name, NOSPLIT, signature)
	Pragma("noescape")
}

func finish() {
	VZEROUPPER()
	RET()
}

func argument(name string) GPVirtual {
	r := GP64()
	Load(Param(name), r)
	return r
}

func at(base Register, offset int) Mem { return Mem{Base: base, Disp: offset} }

func indexed(base, index Register, scale uint8) Mem {
	return Mem{Base: base, Index: index, Scale: scale}
}

// op applies a three-operand instruction, as a OP b, and returns the result's register.
func op(instruction func(...Op), a, b Op) VecVirtual {
	result := YMM()
	instruction(b, a, result)
	return result
}

// vex is op for the instructions that have no AVX-512 form.
func vex(instruction func(b, a, result Op), a, b Op) VecVirtual {
	result := YMM()
	instruction(b, a, result)
	return result
}

func load(m Mem) VecVirtual {
	v := YMM()
	VMOVDQU(m, v)
	return v
}

func zero() VecVirtual {
	v := YMM()
	VPXOR(v, v, v)
	return v
}

// transpose4 transposes the 4x4 doublewords in each half of four vectors.
func transpose4(v [4]VecVirtual) [4]VecVirtual {
	a, b := op(VPUNPCKLDQ, v[0], v[1]), op(VPUNPCKHDQ, v[0], v[1])
	c, d := op(VPUNPCKLDQ, v[2], v[3]), op(VPUNPCKHDQ, v[2], v[3])
	return [4]VecVirtual{op(VPUNPCKLQDQ, a, c), op(VPUNPCKHQDQ, a, c), op(VPUNPCKLQDQ, b, d), op(VPUNPCKHQDQ, b, d)}
}

// loadColumns returns four columns of doublewords from eight rows.
func loadColumns(row func(int) Mem) [4]VecVirtual {
	var v [4]VecVirtual
	for i := range v {
		v[i] = YMM()
		VBROADCASTI128(row(i), v[i])
		VINSERTI128(U8(1), row(i+4), v[i], v[i])
	}
	return transpose4(v)
}

// storeColumns is the inverse of loadColumns.
func storeColumns(columns [4]VecVirtual, row func(int) Mem) {
	for i, v := range transpose4(columns) {
		VMOVDQU(v.AsX(), row(i))
		VEXTRACTI128(U8(1), v, row(i+4))
	}
}

// eightRows returns the addresses of eight rows, which follow base as it moves
// if the second register that it returns is moved alike.
func eightRows(base, stride Register) (row func(int) Mem, fifth Register) {
	triple, fifth := GP64(), GP64()
	LEAQ(indexed(stride, stride, 2), triple)
	LEAQ(indexed(base, stride, 4), fifth)
	return func(i int) Mem {
		from := []Register{base, fifth}[i/4]
		return []Mem{at(from, 0), indexed(from, stride, 1), indexed(from, stride, 2), indexed(from, triple, 1)}[i%4]
	}, fifth
}
