// Package task gives scripts System.spawn, and gives coroutines ways to wait that leave the frame running.
package task

import (
	"slices"
	"time"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// Scheduler resumes the coroutines of one game when what they wait for has happened.
type Scheduler struct {
	env   *native.Env
	waits map[*script.Coroutine]*wait
	// watched are the waits for something other than a time, oldest first.
	watched []*wait
	// clicks is the count of clicks at the last check, and watchesObjects whether a wait then had a condition.
	clicks         int
	watchesObjects bool
	// sweepAt is the number of waits at which those of invalidated coroutines are next dropped.
	sweepAt int
}

// wait is why one coroutine is suspended. It keeps the coroutine alive.
type wait struct {
	co    *script.Coroutine
	alarm *loop.Alarm
	// done, if set, says whether the wait is over.
	done func() bool
	// byClick lets a click end the wait, and clicks is their count when it began.
	byClick bool
	clicks  int
	// clickResult is what the script gets if a click ends the wait. Any other end gives the opposite.
	clickResult bool
	over        bool
}

func (s *Scheduler) countClicks() int {
	keys := &s.env.Keys
	return keys.Presses(host.LeftButton.Key()) + keys.Presses(host.KeyEnter) + keys.Presses(host.KeySpace)
}

// Busy reports whether any coroutine is waiting.
func (s *Scheduler) Busy() bool {
	for co, w := range s.waits {
		if co.Alive() {
			return true
		}
		s.forget(w)
	}
	return false
}

// resume runs a coroutine. One that comes back by a plain yield goes on a frame later.
func (s *Scheduler) resume(co *script.Coroutine, value script.Value) error {
	_, err := co.Resume(value)
	if err == nil && co.Alive() && s.waits[co] == nil {
		s.begin(&wait{co: co}, s.env.Loop.FrameInterval)
	}
	return err
}

// forever is the limit of a wait that has none.
const forever = time.Duration(-1)

func (s *Scheduler) begin(w *wait, limit time.Duration) {
	w.co.Object().Retain()
	if earlier := s.waits[w.co]; earlier != nil { // a script has resumed it meanwhile
		s.forget(earlier)
	}
	s.sweep()
	s.waits[w.co], w.clicks = w, s.countClicks()
	if limit != forever {
		w.alarm = s.env.Loop.NewAlarm(func() error {
			s.end(w, false)
			return nil
		})
		w.alarm.Set(s.env.Loop.Now() + limit)
	}
	if w.byClick || w.done != nil {
		s.watched, s.watchesObjects = append(s.watched, w), s.watchesObjects || w.done != nil
	}
}

// end queues the event that resumes the coroutine, so that System.eventDisabled holds it back like any other.
func (s *Scheduler) end(w *wait, byClick bool) {
	w.stop()
	s.env.Loop.Post(loop.Event{Deliver: func() error {
		if s.waits[w.co] != w {
			return nil
		}
		defer w.co.Object().Retain().Release()
		if s.forget(w); !w.co.Suspended() {
			return nil
		}
		return s.resume(w.co, script.Bool(byClick == w.clickResult))
	}})
}

func (w *wait) stop() {
	w.over = true
	if w.alarm != nil {
		w.alarm.Stop()
	}
}

func (s *Scheduler) forget(w *wait) {
	w.stop()
	delete(s.waits, w.co)
	w.co.Object().Release()
}

func (s *Scheduler) sweep() {
	if len(s.waits) < s.sweepAt {
		return
	}
	for co, w := range s.waits {
		if !co.Alive() {
			s.forget(w)
		}
	}
	const leastSwept = 64
	s.sweepAt = max(2*len(s.waits), leastSwept)
}

// check ends the waits whose condition holds. Only a round of the loop can change one.
func (s *Scheduler) check() {
	if len(s.watched) == 0 {
		return
	}
	clicks := s.countClicks()
	if clicks == s.clicks && !s.watchesObjects && len(s.watched) <= 2*len(s.waits) {
		return
	}
	s.clicks, s.watchesObjects = clicks, false
	s.watched = slices.DeleteFunc(s.watched, func(w *wait) bool {
		switch {
		case w.over:
		case w.done != nil && w.done():
			s.end(w, false)
		case w.byClick && w.clicks != clicks:
			s.end(w, true)
		case w.done != nil:
			s.watchesObjects = true
		}
		return w.over
	})
}
