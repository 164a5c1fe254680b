package native

import "runtime/debug"

// Edition is a generation of Kirikiri.
type Edition int

// Kirikiri Z is the default.
const (
	KirikiriZ Edition = iota
	Kirikiri2
)

// Version is the edition's System.versionString.
func (e Edition) Version() string {
	if e == Kirikiri2 {
		return "2.32.2.426"
	}
	return "1.4.0.8"
}

// Version is krkr's own version, as the Go tool recorded it.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
