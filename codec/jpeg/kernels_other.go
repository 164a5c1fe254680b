//go:build !amd64 || noasm

package jpeg

func fastestKernels() kernels { return portableKernels() }
