package enginetest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// OriginalVariable holds the command that runs Kirikiri 2, to which a project folder and options are added.
const OriginalVariable = "KRKR_ORIGINAL"

// OriginalZVariable is OriginalVariable for Kirikiri Z.
const OriginalZVariable = "KRKR_ORIGINAL_Z"

// KAGProject is Project on top of a copy of KAG3's template, from the checkouts.
func KAGProject(t testing.TB, files map[string]string) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "game")
	if err := os.CopyFS(folder, os.DirFS(Checkout(t, "krkr2/kirikiri2/trunk/kag3/template"))); err != nil {
		t.Fatal(err)
	}
	config := filepath.Join(folder, "system", "Config.")
	if err := os.Rename(config+"~new", config+"tjs"); err != nil {
		t.Fatal(err)
	}
	return AddFiles(t, folder, files)
}

// RunOriginal runs a project to its end on the original engine, and skips the test if no command is named.
func RunOriginal(t testing.TB, project string, arguments ...string) {
	t.Helper()
	runCommand(t, OriginalVariable, project, arguments)
}

// RunOriginalZ is RunOriginal on Kirikiri Z.
func RunOriginalZ(t testing.TB, project string, arguments ...string) {
	t.Helper()
	runCommand(t, OriginalZVariable, project, arguments)
}

func runCommand(t testing.TB, variable, project string, arguments []string) {
	t.Helper()
	words := strings.Fields(os.Getenv(variable))
	if len(words) == 0 {
		t.Skipf("set %s to a command that runs the original engine", variable)
	}
	// A script error there opens a dialog and waits.
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	if err := exec.CommandContext(ctx, words[0], append(append(words[1:], project), arguments...)...).Run(); err != nil {
		t.Fatalf("the original: %v", err)
	}
}
