package engine

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// maxTraceLines keeps the report of a runaway recursion readable.
const maxTraceLines = 20

// errCutShort ends a game whose script is stopped from outside, at no point of its own choosing.
var errCutShort = fmt.Errorf("stopped: %w", native.Exit{})

// guard runs one handler of the event loop. Its objects are let go when it ends, its writes land
// together, and what it throws goes to the game's exception handler. A handler that is cut short
// may be half way through a save, so its writes are dropped.
func (g *Game) guard(handler func() error) (err error) {
	files := g.env.Storage
	defer func() {
		if fault := recover(); fault != nil {
			files.Rollback()
			err = script.Abort(fmt.Errorf("internal error, which is a fault in krkr: %v\n%s", fault, debug.Stack()))
		}
	}()
	files.Hold()
	err = g.env.VM.Scope(func() error { return g.catch(handler()) })
	if errors.Is(err, errCutShort) {
		files.Rollback()
		return err
	}
	// A game that saves and exits in one event must not hide that the save failed.
	if failure := files.Commit(); failure != nil && script.IsAbort(err) {
		g.fatal = errors.Join(g.fatal, failure)
	} else if err = errors.Join(err, failure); err != nil {
		// What is left is a finalizer's error, or a write that failed.
		err = g.env.VM.Scope(func() error { return g.catch(err) })
	}
	return err
}

// catch offers an error to System.exceptionHandler. If that declines, the player is told and the game ends.
func (g *Game) catch(err error) error {
	if err == nil || script.IsAbort(err) {
		return err
	}
	taken, handlerErr := g.offer(err)
	if taken || script.IsAbort(handlerErr) {
		if g.caught != nil {
			g.caught(g.explain(err))
		}
		if g.strict {
			g.handled++
			g.env.Log.Print(Describe(g.explain(err)))
		}
		return handlerErr
	}
	err = g.explain(errors.Join(err, handlerErr))
	_ = g.env.Loop.SetDisabled(true) // disabling delivers nothing
	g.fatal = err                    // however the dialog ends, this is why the game does
	_, _ = g.env.AskUnlogged(host.Dialog{Kind: host.Inform, Title: g.env.Title, Text: Describe(err)})
	return script.Abort(err)
}

func (g *Game) offer(err error) (taken bool, handlerErr error) {
	handler, handlerErr := g.env.SystemHandler("exceptionHandler")
	if handlerErr != nil || handler.Object() == nil {
		return false, handlerErr
	}
	result, handlerErr := g.env.VM.Call(handler, g.env.VM.Thrown(err))
	return handlerErr == nil && result.Truth(), handlerErr
}

// explain adds the likely reason for a missing member.
func (g *Game) explain(err error) error {
	if missing := g.plugins.Missing(); len(missing) > 0 && errors.Is(err, script.ErrNoMember) {
		return fmt.Errorf("%w (these plugins were not found: %s)", err, strings.Join(missing, ", "))
	}
	return err
}

// verdict turns what stopped the loop into Run's result.
func (g *Game) verdict(err error) error {
	switch {
	case g.fatal != nil:
		return g.fatal
	case !errors.Is(err, native.Exit{}):
		return err
	case g.handled > 0:
		return fmt.Errorf("exceptions that reached the top: %d", g.handled)
	}
	return nil
}

// Describe spells an error for a person, with the script's stack trace if it has one.
func Describe(err error) string {
	text := err.Error()
	if thrown, ok := errors.AsType[*script.Error](err); ok && len(thrown.Stack) > 1 {
		for _, call := range thrown.Stack[:min(len(thrown.Stack), maxTraceLines)] {
			text += "\n    at " + call.String()
		}
	}
	return text
}
