package textout

import (
	"context"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/krkr/krkr/engine/logbook"
)

const (
	// shortestSpeech is how long a passage is left alone, so that skipping starts few programs.
	shortestSpeech = 300 * time.Millisecond
	longestSpeech  = 3 * time.Minute
	// maxSpeechBytes is well within every system's limit on an argument.
	maxSpeechBytes = 16 << 10
)

const powerShellScript = "[Console]::InputEncoding = [Text.Encoding]::UTF8; Add-Type -AssemblyName System.Speech; " +
	"(New-Object Speech.Synthesis.SpeechSynthesizer).Speak([Console]::In.ReadToEnd())"

// speechProgram is a command that speaks a text and then exits. No shell comes between.
type speechProgram struct {
	name      string
	arguments []string
	// takesArgument puts the text after the arguments, and not on standard input.
	takesArgument bool
}

func speechPrograms(system string) []speechProgram {
	switch system {
	case "windows":
		return []speechProgram{{name: "powershell", arguments: []string{"-NoProfile", "-NonInteractive", "-Command", powerShellScript}}}
	case "darwin":
		return []speechProgram{{name: "say"}}
	}
	return []speechProgram{
		// On its standard input, spd-say would take some lines for commands.
		{name: "spd-say", arguments: []string{"--wait", "--"}, takesArgument: true},
		{name: "espeak-ng", arguments: []string{"--stdin"}},
		{name: "espeak", arguments: []string{"--stdin"}},
	}
}

func findSpeechProgram() (speechProgram, error) {
	var names []string
	for _, program := range speechPrograms(runtime.GOOS) {
		if _, err := exec.LookPath(program.name); err == nil {
			return program, nil
		}
		names = append(names, program.name)
	}
	return speechProgram{}, fmt.Errorf("--text-out speech needs one of these programs on PATH: %s", strings.Join(names, ", "))
}

func (p speechProgram) speak(ctx context.Context, text string) error {
	ctx, cancel := context.WithTimeout(ctx, longestSpeech)
	defer cancel()
	// To say and eSpeak, double brackets hold commands.
	text = strings.NewReplacer("[", "(", "]", ")").Replace(strings.ToValidUTF8(text[:min(len(text), maxSpeechBytes)], ""))
	command := exec.CommandContext(ctx, p.name, p.arguments...)
	if command.WaitDelay = time.Second; p.takesArgument {
		command.Args = append(command.Args, text)
	} else {
		command.Stdin = strings.NewReader(text + "\n")
	}
	return command.Run()
}

// narrator speaks one passage at a time, in the background unless it is patient.
type narrator struct {
	program speechProgram
	log     *logbook.Log
	patient bool
	worker  sync.WaitGroup

	mu      sync.Mutex
	waiting string
	working bool
	hush    context.CancelFunc // ends the passage being spoken
	// closed cuts short the passages that have yet to start.
	closed bool
}

func newNarrator(program speechProgram, log *logbook.Log, patient bool) *narrator {
	return &narrator{program: program, log: log, patient: patient, hush: func() {}}
}

// say speaks a text after what came before, or with interrupt in its place.
func (n *narrator) say(text string, interrupt bool) {
	n.mu.Lock()
	if interrupt {
		n.hush()
		n.waiting = ""
	}
	if len(n.waiting) < maxSpeechBytes {
		n.waiting = strings.TrimLeft(n.waiting+"\n"+text, "\n")
	}
	if !n.working {
		n.working = true
		n.worker.Go(n.work)
	}
	n.mu.Unlock()
	if n.patient {
		n.worker.Wait()
	}
}

func (n *narrator) close() {
	n.mu.Lock()
	n.hush()
	n.closed = true
	n.mu.Unlock()
	n.worker.Wait()
}

func (n *narrator) work() {
	for text, hushed := n.take(); text != ""; text, hushed = n.take() {
		ctx, stop := context.WithCancel(context.Background())
		timer := time.AfterFunc(shortestSpeech, func() { context.AfterFunc(hushed, stop) })
		if err := n.program.speak(ctx, text); err != nil && ctx.Err() == nil {
			n.log.Once("--text-out speech: %s: %v", n.program.name, err)
		}
		timer.Stop()
		stop()
	}
}

// take returns the text that is waiting, and a context that ends when it is no longer wanted.
func (n *narrator) take() (text string, hushed context.Context) {
	n.mu.Lock()
	defer n.mu.Unlock()
	text, n.waiting, n.working = n.waiting, "", n.waiting != ""
	if hushed, n.hush = context.WithCancel(context.Background()); n.closed {
		n.hush()
	}
	return text, hushed
}
