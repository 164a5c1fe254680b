//go:build noasm || !(amd64 || arm64)

package pixel

func nativeBackends() []*Kernels { return nil }
