package task

import (
	"errors"
	"time"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

// Install defines System.spawn and the waits of Coroutine.
func Install(env *native.Env) *Scheduler {
	s := &Scheduler{env: env, waits: map[*script.Coroutine]*wait{}}
	env.Loop.AfterRound = append(env.Loop.AfterRound, s.check)
	env.Class("System").Function("spawn", 1, func(c *script.Call) (script.Value, error) {
		co, err := c.VM.NewCoroutine(c.Arg(0))
		if err != nil {
			return script.Void(), err
		}
		return co.Object().Value(), s.resume(co, c.Arg(1))
	})
	env.VM.CoroutineClass().
		Action("wait", 1, func(co *script.Coroutine, c *script.Call) error {
			return s.suspend(c, &wait{co: co, byClick: c.Bool(1)}, milliseconds(c, 0))
		}).
		Action("waitClick", 0, func(co *script.Coroutine, c *script.Call) error {
			limit := forever
			if c.Has(0) {
				limit = milliseconds(c, 0)
			}
			return s.suspend(c, &wait{co: co, byClick: true, clickResult: true}, limit)
		}).
		Action("waitTransition", 1, waitWhile(s, layer.InTransition, "a Layer")).
		Action("waitSound", 1, waitWhile(s, sound.Playing, "a sound buffer")).
		Action("waitTask", 1, waitWhile(s, (*script.Coroutine).Alive, "a Coroutine"))
	return s
}

// What the waits need of other classes' state.
type (
	layer interface{ InTransition() bool }
	sound interface{ Playing() bool }
)

func milliseconds(c *script.Call, argument int) time.Duration {
	const longest = 1 << 40 // 34 years, far from overflow
	return time.Duration(min(max(c.Int64(argument), 0), longest)) * time.Millisecond
}

// waitWhile makes a wait that lasts while its argument is valid and busy.
func waitWhile[T any](s *Scheduler, busy func(T) bool, what string) func(*script.Coroutine, *script.Call) error {
	return func(co *script.Coroutine, c *script.Call) error {
		object := c.Object(0)
		state, ok := script.StateOf[T](object)
		if !ok && (object == nil || object.Valid()) {
			return errors.New("this wait needs " + what)
		}
		done := func() bool { return !object.Valid() || !busy(state) }
		return s.suspend(c, &wait{co: co, done: done, byClick: c.Bool(1)}, forever)
	}
}

func (s *Scheduler) suspend(c *script.Call, w *wait, limit time.Duration) error {
	if err := errors.Join(c.Err(), w.co.CanYield()); err != nil {
		return err
	}
	s.begin(w, limit)
	return w.co.Yield(script.Void())
}
