package textout

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine/logbook"
)

func open(t *testing.T, target Target, stdout io.Writer, game Surroundings) *Out {
	t.Helper()
	out, err := Open(Options{Targets: []Target{target}, Stdout: stdout}, game)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(out.Close)
	return out
}

func TestTextCannotCommandATerminal(t *testing.T) {
	var stdout strings.Builder
	out := open(t, Stdout, &stdout, Surroundings{})
	out.Line("Ann", "\x1b[2Jone\u009b\r\n\n　two\rthree")
	out.Line("Ann", " ")
	out.Choices([]string{"a\nb", "\a"})
	if want := "Ann: ␛[2Jone\ufffd\ntwo␍three\n1. a b\n2. ␇\n"; stdout.String() != want {
		t.Errorf("got %q, want %q", stdout.String(), want)
	}
}

func TestParseTargets(t *testing.T) {
	if targets, err := ParseTargets([]string{"speech", "stdout", "speech"}); len(targets) != 2 || err != nil {
		t.Errorf("got %v, %v", targets, err)
	}
	if _, err := ParseTargets([]string{"printer"}); err == nil || !strings.Contains(err.Error(), "printer") {
		t.Errorf("got %v", err)
	}
}

// standIn makes a shell script the only speech program, and returns a function that reads what it has noted.
func standIn(t *testing.T, name, script string) (noted func() string) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the stand-in has the name of a Linux program")
	}
	folder := t.TempDir()
	notes := filepath.Join(folder, "notes")
	script = "#!/bin/sh\nPATH=/usr/bin:/bin\nexec >>'" + notes + "'\n" + script
	if err := os.WriteFile(filepath.Join(folder, name), []byte(script), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder)
	return func() string {
		data, _ := os.ReadFile(notes) // absent until the program has run
		return string(data)
	}
}

func TestSpokenTextStaysText(t *testing.T) {
	for name, want := range map[string]string{
		"spd-say":   "<--wait><--><--help $(date); ((rate 9))␀>",
		"espeak-ng": "<--stdin>--help $(date); ((rate 9))␀\n",
	} {
		t.Run(name, func(t *testing.T) {
			noted := standIn(t, name, `printf '<%s>' "$@"; cat`)
			open(t, Speech, nil, Surroundings{Patient: true}).Line("", "--help $(date); [[rate 9]]\x00")
			if noted() != want {
				t.Errorf("got %q, want %q", noted(), want)
			}
		})
	}
}

func TestNewDialogueCutsSpeechShort(t *testing.T) {
	noted := standIn(t, "espeak", `read -r line; [ "$line" = endless ] && exec sleep 600; echo "$line"; cat`)
	out := open(t, Speech, nil, Surroundings{})
	out.Line("", "endless")
	out.Line("", "Which?")
	out.Choices([]string{"This"})
	out.narrator.worker.Wait()
	if want := "Which?\n1. This\n"; noted() != want {
		t.Errorf("got %q, want %q", noted(), want)
	}
	out.Line("", "endless") // which Close must end
}

func TestSpeechFailuresAreReported(t *testing.T) {
	standIn(t, "espeak", "exit 3")
	var log strings.Builder
	out := open(t, Speech, nil, Surroundings{Patient: true, Log: logbook.New(&log)})
	out.Line("", "one")
	out.Line("", "two")
	if want := "--text-out speech: espeak: exit status 3\n"; log.String() != want {
		t.Errorf("got %q, want %q", log.String(), want)
	}
	t.Setenv("PATH", "")
	if _, err := Open(Options{Targets: []Target{Speech}}, Surroundings{}); err == nil || !strings.Contains(err.Error(), "espeak-ng") {
		t.Errorf("got %v", err)
	}
}
