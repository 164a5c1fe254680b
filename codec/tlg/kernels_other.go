package tlg

func fastestKernels() kernels { return portableKernels() }
