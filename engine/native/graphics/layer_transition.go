package graphics

import (
	"cmp"
	"fmt"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/layer/transition"
	"github.com/krkr/krkr/script"
)

func defineTransitions(class *layerClass) {
	class.Action("beginTransition", 1, (*Layer).beginTransition)
	command(class, "stopTransition", (*layer.Layer).StopTransition)
}

func (l *Layer) beginTransition(c *script.Call) error {
	env, name := l.module.env, c.String(0)
	options := transitionOptions{env, c.Object(3)}
	source, sourceErr := LayerOf(c.Arg(2))
	selfUpdate, _, selfUpdateErr := options.Number("selfupdate")
	callback, callbackErr := options.value("callback")
	if err := cmp.Or(c.Err(), sourceErr, selfUpdateErr, callbackErr); err != nil {
		return err
	}
	request := layer.Transition{
		Provider: env.Transitions[name], Options: options,
		Source: source, WithChildren: c.BoolOr(1, true), SelfUpdate: int(selfUpdate) != 0,
	}
	if request.Provider == nil {
		env.Log.Once("the transition %q is unknown, so it plays as a crossfade", name)
		request.Provider = transition.Crossfade
	}
	var clock script.Ref
	if !callback.IsVoid() {
		clock.Set(callback)
		request.Ended = clock.Clear
		request.Clock = func() (int64, error) {
			tick, err := env.VM.Call(clock.Get())
			if err != nil {
				return 0, err
			}
			return tick.ToInt()
		}
	}
	err := l.BeginTransition(request)
	if err != nil {
		clock.Clear()
		return fmt.Errorf("transition %q: %w", name, err)
	}
	return nil
}

// transitionOptions reads the members of a script's object, which may be nil.
type transitionOptions struct {
	env    *native.Env
	object *script.Object
}

func (o transitionOptions) value(name string) (script.Value, error) {
	if o.object == nil {
		return script.Value{}, nil
	}
	value, _, err := o.object.Lookup(script.NewName(name))
	return value, err
}

func (o transitionOptions) Number(name string) (number float64, given bool, err error) {
	value, err := o.value(name)
	if err != nil || value.IsVoid() {
		return 0, false, err
	}
	number, err = value.ToReal()
	return number, true, err
}

func (o transitionOptions) Plane(name string) (*pixel.Plane, error) {
	value, err := o.value(name)
	if err != nil || value.IsVoid() {
		return nil, err
	}
	return o.env.Images.LoadGray(value.String())
}
