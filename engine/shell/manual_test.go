package shell_test

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/enginetest"
	"github.com/krkr/krkr/engine/shell"
)

func TestScriptingManualsExamples(t *testing.T) {
	data, err := os.ReadFile("../../docs/scripting.md")
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(string(data), "\r\n", "\n")
	examples := regexp.MustCompile("(?s)```tjs\n(.*?)```\n\n```text\n(.*?)```").FindAllStringSubmatch(page, -1)
	if len(examples) == 0 || len(examples) != strings.Count(page, "```tjs") {
		t.Fatal("each example must be followed by its output")
	}
	for _, example := range examples {
		source, want := example[1], example[2]
		path := filepath.Join(enginetest.Project(t, map[string]string{"example.tjs": source}), "example.tjs")
		var out strings.Builder
		if err := shell.RunFile(path, &out, engine.Options{Log: io.Discard}); err != nil || out.String() != want {
			t.Errorf("%s\nprinted:\n%serror: %v", source, &out, err)
		}
	}
}
