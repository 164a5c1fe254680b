package export

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

const module = "github.com/krkr/krkr"

// toolchain builds krkr for other systems.
type toolchain struct {
	source string
	target Target
}

// findToolchain looks for Go and for krkr's source: in the folder given, or else where this program was built from.
func findToolchain(target Target, source string) (toolchain, error) {
	only := fmt.Sprintf("without them, only %s can be exported", Host())
	if _, err := exec.LookPath("go"); err != nil {
		return toolchain{}, fmt.Errorf("an export for %s needs Go (go.dev/dl) and krkr's source, and there is no go on PATH; %s", target, only)
	}
	if source == "" {
		// A build with -trimpath, such as an exported one, knows no folder.
		if _, file, _, _ := runtime.Caller(0); filepath.IsAbs(file) {
			source = filepath.Join(filepath.Dir(file), "..", "..")
		}
	}
	definition, _ := os.ReadFile(filepath.Join(source, "go.mod"))
	if words := strings.Fields(string(definition)); source == "" || len(words) < 2 || words[1] != module {
		if source != "" {
			source = " in " + source
		}
		return toolchain{}, fmt.Errorf("an export for %s needs Go and krkr's source, which was not found%s: clone https://%s and name its folder with --source; %s",
			target, source, module, only)
	}
	return toolchain{source, target}, nil
}

func (t toolchain) run(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "go", args...)
	var complaints bytes.Buffer
	command.Dir, command.Stderr = t.source, &complaints
	command.Env = append(command.Environ(), t.target.Environment()...)
	output, err := command.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	} else if err != nil {
		return "", fmt.Errorf("go %s in %s: %w\n%s", args[0], t.source, err, bytes.TrimSpace(complaints.Bytes()))
	}
	return strings.TrimSpace(string(output)), nil
}

func (t toolchain) build(ctx context.Context, program string) error {
	_, err := t.run(ctx, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", program, "./cmd/krkr")
	return err
}

// wasmSupport returns the path of the script that a WebAssembly program needs, which must be from the Go that built it.
func (t toolchain) wasmSupport(ctx context.Context) (string, error) {
	root, err := t.run(ctx, "env", "GOROOT")
	return filepath.Join(root, "lib", "wasm", "wasm_exec.js"), err
}
