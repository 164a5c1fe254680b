// Package cpu tells the codecs which kernels to use, so that they need nothing
// beyond the standard library.
package cpu

//go:generate go run -C ../gen . -out ../cpu/cpuid_amd64.s -stubs ../cpu/cpuid_amd64.go -pkg cpu cpu
