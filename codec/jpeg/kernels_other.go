//go:build !amd64 || purego

package jpeg

func fastestKernels() kernels { return portableKernels() }
