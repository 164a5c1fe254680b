//go:build !amd64 || noasm

package tlg

func fastestKernels() kernels { return portableKernels() }
