package script

import (
	"errors"
	"fmt"
	"strings"
)

// Errors that natives may return too, and that callers may test for.
var (
	ErrNoMember        = errors.New("does not exist")
	ErrInvalidated     = errors.New("the object has been invalidated")
	ErrReadOnly        = errors.New("the property is read-only")
	ErrTooFewArguments = errors.New("too few arguments")
	ErrInvalidArgument = errors.New("invalid argument")
	ErrSyntax          = errors.New("the source is not TJS2")
	ErrIncomplete      = errors.New("the source ends too early") // comes with ErrSyntax
	ErrOutOfRange      = errors.New("the index is out of range")
)

var (
	errWriteOnly     = errors.New("the property is write-only")
	errEmptyName     = errors.New("a member's name cannot be empty")
	errStackOverflow = errors.New("calls are nested too deeply")
)

func noMember(name Name) error { return fmt.Errorf("member %q %w", name, ErrNoMember) }

// Position is a place in a running script.
type Position struct {
	File     string
	Line     int
	Function string
}

// String spells the position as "file:line in function".
func (p Position) String() string {
	if p.Function == "" {
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d in %s", p.File, p.Line, p.Function)
}

// Error is a script's exception, or a fault in its source.
type Error struct {
	Message string
	File    string
	Line    int
	// Stack lists the calls that were running, innermost first.
	Stack []Position
	// Cause is the Go error that this began as, or nil for a throw statement.
	Cause error

	thrown    Value
	hasThrown bool
}

// Error spells the error as "file:line: message".
func (e *Error) Error() string {
	if e.File == "" {
		return e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// Unwrap returns Cause.
func (e *Error) Unwrap() error { return e.Cause }

// Trace spells Stack, one call a line.
func (e *Error) Trace() string { return joinPositions(e.Stack, "\n") }

func joinPositions(stack []Position, separator string) string {
	lines := make([]string, len(stack))
	for i, p := range stack {
		lines[i] = p.String()
	}
	return strings.Join(lines, separator)
}

// Throw returns an error that throws v, whatever it is.
func Throw(v Value) error { return thrownError(v) }

func thrownError(v Value) *Error {
	message := v.String()
	if o := v.Object(); o != nil {
		message = "an object was thrown"
		if e := o.own(nameMessage); e != nil {
			message = o.memberAt(e).value.String()
		}
	}
	return &Error{Message: message, thrown: v, hasThrown: true}
}

// Thrown returns what a catch clause would receive for err: the value that a
// script threw, or else an Exception.
func (vm *VM) Thrown(err error) Value {
	e, ok := errors.AsType[*Error](err)
	if !ok {
		e = &Error{Message: err.Error()}
	}
	if !e.hasThrown {
		message := e.Message
		if errors.Is(e, ErrSyntax) {
			message = e.Error() // the trace leads only as far as what compiled it
		}
		e.thrown, e.hasThrown = String(message), true
		if vm.NewException != nil {
			e.thrown = vm.NewException(message, joinPositions(e.Stack, " <-- "))
		}
	}
	return vm.hold(e.thrown)
}

// abort is an error that scripts cannot catch.
type abort struct{ error }

func (a abort) Unwrap() error { return a.error }

// Abort wraps err so that it unwinds every script, running neither catch nor
// finally, as System.exit must. errors.Is and errors.As see through it.
func Abort(err error) error { return abort{err} }

// IsAbort reports whether err came from Abort or VM.Interrupt.
func IsAbort(err error) bool {
	_, ok := errors.AsType[abort](err)
	return ok
}

// firstFailure returns the first error that is not nil, except that an abort
// is never lost.
func firstFailure(first, second error) error {
	if first == nil || second != nil && IsAbort(second) {
		return second
	}
	return first
}
