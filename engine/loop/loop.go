// Package loop is a game's clock and event loop. It knows nothing of scripts.
//
// The loop runs in rounds. A round rings the alarms that are due, delivers the events that were
// queued when it began, and runs a frame if one is wanted and due. An exclusive event that is
// still queued holds back the rest of the round, the frame too, as in the original engine.
//
// Everything but [Loop.Send] belongs to the goroutine that calls [Loop.Run].
package loop

import (
	"sync"
	"time"

	"github.com/krkr/krkr/engine/trace"
)

// DefaultFrameInterval is the time between frames unless the host knows better.
const DefaultFrameInterval = time.Second / 60

// busyRoundCost is what a round that cannot wait costs on a virtual clock.
const busyRoundCost = 100 * time.Microsecond

// Phase orders the animators of one frame.
type Phase int

// Scripts move things before windows are painted.
const (
	Animate Phase = iota
	Paint
	phases
)

// An Animator does a piece of each frame's work.
type Animator interface {
	// WantsFrame reports whether there is anything to do. It is asked every round, so it is cheap.
	WantsFrame() bool
	Frame(now time.Duration) error
}

// Loop is the event loop of one game.
type Loop struct {
	Clock
	// FrameInterval is the shortest time between frames.
	FrameInterval time.Duration
	// Guard runs each handler. If it returns an error, the loop stops with it.
	Guard func(handler func() error) error
	// AfterRound are the functions that run at the end of each round.
	AfterRound []func()
	// Trace, if set, is told how long each handler took.
	Trace *trace.Recorder

	queues    [priorities][]Event
	alarms    alarmHeap
	animators [phases][]Animator
	serial    uint64
	nextFrame time.Duration
	disabled  bool
	err       error

	mu    sync.Mutex
	inbox []func() error
	wake  chan struct{}
}

// New returns a loop that stops at the first error.
func New(clock Clock) *Loop {
	return &Loop{
		Clock:         clock,
		FrameInterval: DefaultFrameInterval,
		Guard:         func(handler func() error) error { return handler() },
		wake:          make(chan struct{}, 1),
	}
}

// Ticks is the game's time in milliseconds, as scripts and transitions count it.
func (l *Loop) Ticks() int64 { return l.Now().Milliseconds() }

// Send asks, from any goroutine, for a call at the start of the next round.
func (l *Loop) Send(call func() error) {
	l.mu.Lock()
	l.inbox = append(l.inbox, call)
	l.mu.Unlock()
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

// AddAnimator adds an animator for the rest of the game.
func (l *Loop) AddAnimator(phase Phase, animator Animator) {
	l.animators[phase] = append(l.animators[phase], animator)
}

// Do runs a handler at once, under Guard, unless the loop has stopped.
func (l *Loop) Do(handler func() error) { l.do("script", handler) }

func (l *Loop) do(span string, handler func() error) {
	if l.err == nil {
		defer l.Trace.Span(trace.TrackGame, span, "", l.Trace.Now())
		l.Stop(l.Guard(handler))
	}
}

// Stop makes every Run, nested ones too, return err. Only the first error counts; nil does nothing.
func (l *Loop) Stop(err error) {
	if l.err == nil {
		l.err = err
	}
}

// Disabled reports whether events are held back.
func (l *Loop) Disabled() bool { return l.disabled }

// SetDisabled holds events and animation back, or delivers at once those that were held.
func (l *Loop) SetDisabled(disabled bool) error {
	was := l.disabled
	l.disabled = disabled
	if was && !disabled {
		l.deliverAll()
	}
	return l.err
}

// Busy reports whether the next round already has something to deliver.
func (l *Loop) Busy() bool { return l.hasEvents() || l.alarms.next() <= l.Now() }

// Run runs rounds until done reports true, or returns the error that stopped the loop.
// A handler may call it again to wait for something, as a modal window does.
func (l *Loop) Run(done func() bool) error {
	for l.err == nil && !done() {
		l.round()
		if l.err == nil && !done() {
			l.wait()
		}
	}
	return l.err
}

func (l *Loop) round() {
	for l.err == nil {
		call := l.receive()
		if call == nil {
			break
		}
		l.Do(call)
	}
	l.ringAlarms()
	if l.deliverAll() && l.Now() >= l.nextFrame && l.wantsFrame() {
		l.frame()
	}
	for _, after := range l.AfterRound {
		after()
	}
}

// receive takes one call at a time, so that a nested Run finds the rest in order.
func (l *Loop) receive() func() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.inbox) == 0 {
		return nil
	}
	call := l.inbox[0]
	l.inbox[0], l.inbox = nil, l.inbox[1:]
	return call
}

// deliverAll reports whether the round may go on to its frame.
func (l *Loop) deliverAll() bool {
	last := l.serial
	for _, priority := range [...]Priority{Exclusive, Input, Normal, Idle} {
		l.deliver(priority, last)
		if len(l.queues[Exclusive]) > 0 && !l.disabled {
			return false
		}
	}
	return true
}

func (l *Loop) wantsFrame() bool {
	if l.disabled {
		return false
	}
	for _, animators := range l.animators {
		for _, animator := range animators {
			if animator.WantsFrame() {
				return true
			}
		}
	}
	return false
}

func (l *Loop) frame() {
	now := l.Now()
	// Frames keep their rhythm when one starts a little late, and start afresh after a pause.
	l.nextFrame += l.FrameInterval
	if l.nextFrame <= now {
		l.nextFrame = now + l.FrameInterval
	}
	for phase, animators := range l.animators {
		span := [phases]string{Animate: "script", Paint: "frame"}[phase]
		for _, animator := range animators {
			if animator.WantsFrame() {
				l.do(span, func() error { return animator.Frame(now) })
			}
		}
	}
}

func (l *Loop) wait() {
	if l.hasEvents() {
		l.Spend(busyRoundCost)
		return
	}
	deadline := l.alarms.next()
	if l.wantsFrame() {
		deadline = min(deadline, l.nextFrame)
	}
	if deadline > l.Now() {
		l.Wait(deadline, l.wake)
	}
}

func (l *Loop) nextSerial() uint64 {
	l.serial++
	return l.serial
}
