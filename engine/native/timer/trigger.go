package timer

import (
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

var onFire = native.NewEvent("onFire")

type trigger struct {
	sender
	cached bool
}

func installTrigger(env *native.Env) {
	class := script.NewClass(env.VM, "AsyncTrigger", func(c *script.Call) (*trigger, error) {
		t := &trigger{cached: true}
		return t, t.construct(env, c)
	}).OnInvalidate((*trigger).teardown)
	class.Action("trigger", 0, func(t *trigger, _ *script.Call) error {
		if t.cached {
			t.cancel()
		}
		t.post(onFire)
		return nil
	})
	class.Action("cancel", 0, func(t *trigger, _ *script.Call) error {
		t.cancel()
		return nil
	})
	native.WatchedField(class, "cached", func(t *trigger) *bool { return &t.cached }, (*trigger).cancel)
	native.WatchedField(class, "mode", func(t *trigger) *int { return &t.mode }, (*trigger).cancel)
	native.DefineEvents(class, func(t *trigger) *native.Action { return &t.action }, onFire)
}
