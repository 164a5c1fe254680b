package shell

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

const sourceName = "prompt"

var errInterrupted = errors.New("interrupted")

// Prompt runs what it reads from in, with the current folder as the project, and shows each value on out.
// An error is logged, and the next line runs; it fails the whole run unless in is a terminal.
func Prompt(in io.Reader, out io.Writer, options engine.Options) error {
	p := &prompt{input: newPipe(in), out: out}
	if keyboard, ok := newTerminal(in, out); ok {
		defer keyboard.restore()
		p.input, p.out, p.interactive = keyboard, keyboard, true
		options.Log = keyboard
	}
	game, err := open(".", p.out, options)
	if err != nil {
		return err
	}
	p.game, p.env = game, game.Env()
	p.env.ExitOnNoWindow = false
	err = game.RunWith(func() error {
		p.readNext()
		return nil
	})
	if err == nil && p.failures > 0 && !p.interactive {
		return fmt.Errorf("entries that failed: %d", p.failures)
	}
	return err
}

type prompt struct {
	game        *engine.Game
	env         *native.Env
	input       lineReader
	out         io.Writer
	interactive bool
	// pending are the lines of an entry that is not complete, and before counts those of earlier entries.
	pending          []string
	before, failures int
}

// readNext waits for a line on another goroutine, so that timers and tasks go on meanwhile.
func (p *prompt) readNext() {
	continued := len(p.pending) > 0
	go func() {
		line, err := p.input.readLine(continued)
		p.env.Loop.Send(func() error {
			if err != nil {
				return p.end(err)
			}
			p.pending = append(p.pending, line)
			if err := p.enter(false); err != nil {
				return err
			}
			p.readNext()
			return nil
		})
	}()
}

func (p *prompt) end(cause error) error {
	switch {
	case errors.Is(cause, errInterrupted): // the entry is given up
		p.pending = nil
		p.readNext()
		return nil
	case !errors.Is(cause, io.EOF):
		return script.Abort(cause)
	case p.interactive:
		return script.Abort(native.Exit{})
	}
	if err := p.enter(true); err != nil {
		return err
	}
	return finish(p.game)
}

// enter runs the pending lines, unless they need more and more may come.
func (p *prompt) enter(last bool) error {
	value, err := p.evaluate(script.Source{Text: strings.Join(p.pending, "\n"), Name: sourceName, LineOffset: p.before})
	if isOwn(err, script.ErrIncomplete) && !last {
		return nil
	}
	p.before, p.pending = p.before+len(p.pending), nil
	switch {
	case script.IsAbort(err) && !errors.Is(err, errInterrupted):
		return err
	case err != nil:
		p.failures++
		p.env.Log.Print(engine.Describe(err))
	case !value.IsVoid():
		return printLine(p.out, show(value))
	}
	return nil
}

// evaluate takes the text as an expression if it is one, and otherwise as statements.
func (p *prompt) evaluate(source script.Source) (script.Value, error) {
	if p.interactive {
		defer interruptOnSignal(p.env.VM)()
	}
	value, err := p.env.VM.Eval(source)
	if isOwn(err, script.ErrSyntax) {
		source.Discarded = true
		return p.env.VM.Eval(source)
	}
	return value, err
}

// isOwn reports whether the entry itself has a fault of syntax, rather than something that it has run.
func isOwn(err, kind error) bool {
	fault, ok := errors.AsType[*script.Error](err)
	return ok && fault.File == sourceName && len(fault.Stack) == 0 && errors.Is(err, kind)
}

// interruptOnSignal lets Ctrl+C stop the running script, until its result is called.
func interruptOnSignal(vm *script.VM) (stop func()) {
	signals, stopped := make(chan os.Signal, 1), make(chan struct{})
	signal.Notify(signals, os.Interrupt)
	go func() {
		defer close(stopped)
		for range signals {
			vm.Interrupt(errInterrupted)
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
		<-stopped
		_ = vm.Interrupted() // one that came too late must not stop the next entry
	}
}
