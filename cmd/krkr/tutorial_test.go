package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
)

// reader follows the tutorial in a folder.
type reader struct {
	*testing.T
	folder string
	// file is the last one that the prose has named, and found the text that it has said to find there.
	file, found string
}

func TestTheTutorial(t *testing.T) {
	page, err := os.ReadFile("../../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	r := &reader{T: t, folder: t.TempDir()}
	r.write("glance.txt", "wait 500\neval 'played ' + System.title\n")
	parts := strings.Split(strings.ReplaceAll(string(page), "\r", ""), "```")
	for i := 1; i < len(parts); i += 2 {
		kind, block, _ := strings.Cut(parts[i], "\n")
		r.follow(parts[i-1], kind, block)
	}

	// The test's program must keep its name to act as krkr.
	suffix := map[string]string{"windows": ".exe"}[runtime.GOOS]
	shipped := filepath.Join(r.folder, "dist", "krkr"+suffix)
	if err := errors.Join(os.RemoveAll(filepath.Join(r.folder, "mystory")), os.Rename(filepath.Join(r.folder, "dist", "mystory"+suffix), shipped)); err != nil {
		t.Fatal(err)
	}
	r.run("dist/krkr --replay glance.txt", []string{"played mystory"})
}

func (r *reader) follow(prose, kind, block string) {
	for _, name := range regexp.MustCompile("`(mystory/\\w+\\.ks|\\w+\\.txt)`").FindAllStringSubmatch(prose, -1) {
		r.file = name[1]
	}
	switch {
	case kind == "console":
		for _, command := range strings.Split(block, "$ ")[1:] {
			lines := strings.Split(strings.TrimSpace(command), "\n")
			r.run(lines[0], lines[1:])
		}
	case kind == "sh":
		// These open a window, or build for other systems, which the export's own tests do.
		for command := range strings.Lines(block) {
			if !strings.Contains(command, "--target") {
				r.run(command+" --replay glance.txt", []string{"played mystory"})
			}
		}
	case strings.Contains(strings.ToLower(prose), "find"):
		r.found = block
	case r.found != "":
		text, err := os.ReadFile(filepath.Join(r.folder, r.file))
		if !strings.Contains(string(text), r.found) {
			r.Fatalf("%s does not have %q (%v)", r.file, r.found, err)
		}
		r.write(r.file, strings.Replace(string(text), r.found, block, 1))
		r.found = ""
	default:
		r.write(r.file, block)
	}
}

func (r *reader) write(name, text string) {
	enginetest.AddFiles(r, r.folder, map[string]string{name: text})
}

// run expects each of some lines in a command's output, and a failure only where they name the planted mistake.
func (r *reader) run(line string, want []string) {
	words := strings.Fields(line)
	command := exec.Command(words[0], words[1:]...)
	command.Dir = r.folder
	output, err := command.CombinedOutput()
	if fails := strings.Contains(strings.Join(want, ""), "nihgt"); fails != (err != nil) {
		r.Fatalf("%s: %v\n%s", line, err, output)
	}
	for _, wanted := range want {
		if !slices.Contains(strings.Split(filepath.ToSlash(string(output)), "\n"), wanted) {
			r.Errorf("%s does not print %q:\n%s", line, wanted, output)
		}
	}
}
