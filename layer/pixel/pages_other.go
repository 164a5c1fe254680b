//go:build !linux

package pixel

func preferHugePages([]uint32) {}
