//go:build !amd64 || purego

package tlg

func fastestKernels() kernels { return portableKernels() }
