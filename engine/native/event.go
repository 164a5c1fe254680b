package native

import (
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/script"
)

var (
	nameAction = script.NewName("action")
	nameType   = script.NewName("type")
	nameTarget = script.NewName("target")
)

// An Event is a method that the engine calls and scripts override, such as onClick.
// It never changes, so one value serves every game.
type Event struct {
	name       script.Name
	parameters []script.Name
}

// NewEvent describes an event. The parameters name its arguments in the dictionary that an [Action] gets.
func NewEvent(name string, parameters ...string) Event {
	event := Event{name: script.NewName(name)}
	for _, parameter := range parameters {
		event.parameters = append(event.parameters, script.NewName(parameter))
	}
	return event
}

// Name is the name of the event's method.
func (e Event) Name() string { return e.name.String() }

// Fire calls the event's method on target now, unless target has been invalidated.
func (e Event) Fire(target *script.Object, args ...script.Value) error {
	if !target.Valid() {
		return nil
	}
	defer target.Retain().Release()
	_, err := target.CallName(e.name, args...)
	return err
}

// Post queues an event. The queue keeps target and args alive; cancel source when target is invalidated.
func (e *Env) Post(source *loop.Source, priority loop.Priority, event Event, target *script.Object, args ...script.Value) {
	target.Retain()
	for _, arg := range args {
		arg.Retain()
	}
	e.Loop.Post(loop.Event{
		Source: source, Priority: priority,
		Deliver: func() error { return event.Fire(target, args...) },
		Done: func() {
			for _, arg := range args {
				arg.Release()
			}
			target.Release()
		},
	})
}

// An Action is where an object's events go when no script overrides them: a method of the owner
// given to its constructor. It keeps the owner alive until Clear.
type Action struct {
	owner  script.Ref
	method script.Name
	direct bool
}

// Set sends events to owner's method "action".
func (a *Action) Set(owner script.Value) {
	a.owner.Set(owner)
	a.method, a.direct = nameAction, false
}

// SetMethod sends events to the named method of owner, or with "" calls owner itself.
func (a *Action) SetMethod(owner script.Value, method string) {
	a.owner.Set(owner)
	a.method, a.direct = script.NewName(method), method == ""
}

// Owner is what Set was given.
func (a *Action) Owner() script.Value { return a.owner.Get() }

// Clear lets go of the owner.
func (a *Action) Clear() { a.owner.Clear() }

// Forward is the default body of an event's method: it passes the call on to the owner, as a
// dictionary. An owner that is null, invalid or without the method is passed over.
func (a *Action) Forward(event Event, c *script.Call) (script.Value, error) {
	return a.forward(a.owner.Get(), event, c)
}

// ForwardToSelf is Forward for an object that is its own owner, as a window is.
func ForwardToSelf(event Event, c *script.Call) (script.Value, error) {
	return (&Action{method: nameAction}).forward(c.This.Value(), event, c)
}

func (a *Action) forward(owner script.Value, event Event, c *script.Call) (script.Value, error) {
	handler, object := owner, owner.Object()
	if object == nil || !object.Valid() {
		return script.Value{}, nil
	}
	if !a.direct {
		method, found, err := object.Lookup(a.method)
		if err != nil || !found || method.Object() == nil {
			return script.Value{}, err
		}
		if handler = method; method.Context() == nil {
			handler = method.Bind(object)
		}
	}
	details := c.VM.NewDictionary()
	details.PutName(nameType, event.name.Value())
	details.PutName(nameTarget, c.This.Value())
	for i, parameter := range event.parameters {
		details.PutName(parameter, c.Arg(i))
	}
	return c.VM.Call(handler, details.Value())
}

// DefineEvents gives a class the default methods of its events, which forward to each instance's action.
func DefineEvents[T any](class *script.Class[T], action func(T) *Action, events ...Event) {
	for _, event := range events {
		class.Method(event.Name(), len(event.parameters), func(self T, c *script.Call) (script.Value, error) {
			return action(self).Forward(event, c)
		})
	}
}
