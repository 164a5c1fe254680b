package logbook_test

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine/logbook"
)

func TestTextCannotCommandTheTerminal(t *testing.T) {
	var out strings.Builder
	log := logbook.New(&out)
	log.Print("a\x1b[2J\u009b\tb\r\nc")
	log.Once("missing %s", "font")
	log.Once("missing %s", "font")
	if want := "a␛[2J\ufffd\tb\nc\nmissing font\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestOnlyTheLatestLinesAreKept(t *testing.T) {
	log := logbook.New(io.Discard)
	for i := range 10_000 {
		log.Printf("%d", i)
	}
	if all, total := log.Since(0); len(all) > 5000 || total != 10_000 {
		t.Errorf("%d lines kept of %d", len(all), total)
	}
	if last, _ := log.Since(9998); !slices.Equal(last, []string{"9998", "9999"}) {
		t.Errorf("the last lines are %q", last)
	}
}
