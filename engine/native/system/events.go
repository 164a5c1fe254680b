package system

import (
	"slices"
	"time"

	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

func installEvents(env *native.Env, system *script.Object) {
	for _, name := range []string{"exceptionHandler", "onActivate", "onDeactivate"} {
		system.Define(name, script.Null())
	}
	system.Property("eventDisabled", func(*script.Call) (script.Value, error) {
		return script.Bool(env.Loop.Disabled()), nil
	}, func(c *script.Call) error {
		if err := env.Loop.SetDisabled(c.Bool(0)); err != nil {
			return script.Abort(err)
		}
		return nil
	})

	handlers := &continuousHandlers{env: env}
	env.Loop.AddAnimator(loop.Animate, handlers)
	handlers.define(system, "ContinuousHandler")
}

// handlerList holds script functions in the order added, each once. It may change while they are called.
type handlerList struct {
	handlers []*script.Ref
}

// define gives class the functions add<name> and remove<name>.
func (l *handlerList) define(class *script.Object, name string) {
	native.Procedure(class, "add"+name, 1, func(c *script.Call) error {
		if c.Object(0) != nil && l.index(c.Arg(0)) < 0 {
			handler := new(script.Ref)
			handler.Set(c.Arg(0))
			l.handlers = append(l.handlers, handler)
		}
		return nil
	})
	native.Procedure(class, "remove"+name, 1, func(c *script.Call) error {
		if i := l.index(c.Arg(0)); i >= 0 && c.Object(0) != nil {
			l.handlers[i].Clear()
		}
		return nil
	})
}

func (l *handlerList) index(function script.Value) int {
	return slices.IndexFunc(l.handlers, func(h *script.Ref) bool { return h.Get().Identical(function) })
}

// call runs each handler, those added meanwhile too. One that fails or has lost its object is removed.
func (l *handlerList) call(vm *script.VM, argument script.Value) error {
	defer func() {
		l.handlers = slices.DeleteFunc(l.handlers, func(h *script.Ref) bool { return h.Get().IsVoid() })
	}()
	for i := 0; i < len(l.handlers); i++ {
		handler := l.handlers[i]
		if this := handler.Get().Context(); this != nil && !this.Valid() {
			handler.Clear()
		}
		if handler.Get().IsVoid() {
			continue
		}
		if _, err := vm.Call(handler.Get(), argument); err != nil {
			handler.Clear()
			return err
		}
	}
	return nil
}

// continuousHandlers run once a frame. The original spins as fast as it can, which shows nothing more.
type continuousHandlers struct {
	handlerList
	env     *native.Env
	running bool
}

func (h *continuousHandlers) WantsFrame() bool { return len(h.handlers) > 0 && !h.running }

func (h *continuousHandlers) Frame(now time.Duration) error {
	h.running = true
	defer func() { h.running = false }()
	return h.call(h.env.VM, script.Int(now.Milliseconds()))
}
