package export

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
)

// Target is a system that a game can be exported for.
type Target string

// Web is the target of static files for a browser.
const Web Target = "web"

// Targets lists every target.
func Targets() []Target {
	return []Target{"linux-amd64", "linux-arm64", "windows-amd64", "darwin-arm64", Web}
}

// Host is the system that is running, which is a target even if [Targets] leaves it out.
func Host() Target { return Target(runtime.GOOS + "-" + runtime.GOARCH) }

// Check reports a name that is no target.
func (t Target) Check() error {
	if t == Host() || slices.Contains(Targets(), t) {
		return nil
	}
	return fmt.Errorf("--target is %q, but must be one of %s", t, strings.Trim(fmt.Sprint(Targets()), "[]"))
}

// Environment is what the Go command needs to build for the target.
func (t Target) Environment() []string {
	system, processor, _ := strings.Cut(string(t), "-")
	if t == Web {
		system, processor = "js", "wasm"
	}
	// The oldest processors are named, in case the author builds for a newer one by default.
	return []string{"GOOS=" + system, "GOARCH=" + processor, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0", "GOWORK=off"}
}

// program is the name of the file that a player starts.
func (t Target) program(game string) string {
	switch {
	case t == Web:
		return "krkr.wasm"
	case strings.HasPrefix(string(t), "windows-"):
		return game + ".exe"
	}
	return game
}
