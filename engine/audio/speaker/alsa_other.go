//go:build !linux

package speaker

func silenceALSA() {}
