package main

import (
	"encoding/binary"
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// constants holds the tables that have been declared, by name.
var constants = map[string]Mem{}

// table declares read-only bytes, a multiple of eight of them.
func table(name string, size int, byteAt func(i int) byte) Mem {
	if _, declared := constants[name]; !declared {
		constants[name] = GLOBL(name, RODATA|NOPTR)
		for i := 0; i < size; i += 8 {
			var word [8]byte
			for j := range word {
				word[j] = byteAt(i + j)
			}
			DATA(i, U64(binary.LittleEndian.Uint64(word[:])))
		}
	}
	return constants[name]
}

// doublewords declares a vector.
func doublewords(name string, lane func(i int) uint32) Mem {
	return table(name, 32, func(i int) byte { return byte(lane(i/4) >> (i % 4 * 8)) })
}

// splat declares a vector of one doubleword.
func splat(value uint32) Mem {
	return doublewords(fmt.Sprintf("all%08x", value), func(int) uint32 { return value })
}

func splatWord(value int16) Mem { return splat(uint32(uint16(value)) * 0x10001) }

func splatFloat(value float32) Mem { return splat(math.Float32bits(value)) }
