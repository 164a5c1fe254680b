// Package video installs VideoOverlay. It decodes nothing: a video that is played ends at once, and the log says so.
package video

import (
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

var onStatusChanged = native.NewEvent("onStatusChanged", "status")

type overlay struct {
	object *script.Object
	action native.Action
	source loop.Source
	open   bool
}

// Install defines the class.
func Install(env *native.Env) {
	class := script.NewClass(env.VM, "VideoOverlay", func(c *script.Call) (*overlay, error) {
		v := &overlay{object: c.This}
		v.action.Set(c.Arg(0))
		return v, nil
	}).OnInvalidate(func(v *overlay) {
		env.Loop.Cancel(&v.source)
		v.action.Clear()
	})
	native.DefineEvents(class, func(v *overlay) *native.Action { return &v.action }, onStatusChanged,
		native.NewEvent("onPeriod", "reason"), native.NewEvent("onFrameUpdate", "frame"),
		native.NewEvent("onCallbackCommand", "command", "arg"))
	class.Action("open", 1, func(v *overlay, c *script.Call) error {
		env.Log.Once("The video %s is skipped: videos cannot be played.", c.String(0))
		v.open = true
		return onStatusChanged.Fire(v.object, script.String("stop"))
	})
	class.Action("play", 0, func(v *overlay, _ *script.Call) error {
		if !v.open {
			return nil
		}
		env.Post(&v.source, loop.Normal, onStatusChanged, v.object, script.String("stop"))
		return onStatusChanged.Fire(v.object, script.String("play"))
	})
	class.Action("close", 0, func(v *overlay, _ *script.Call) error {
		v.open = false
		return nil
	})
	for _, name := range []string{
		"stop", "pause", "rewind", "prepare", "setPos", "setSize", "setBounds", "setSegmentLoop", "cancelSegmentLoop",
		"setPeriodEvent", "cancelPeriodEvent", "selectAudioStream", "setMixingLayer", "resetMixingLayer",
	} {
		class.Action(name, 0, func(*overlay, *script.Call) error { return nil })
	}
	for name, value := range map[string]int{
		"left": 0, "top": 0, "width": 320, "height": 240, "visible": 0, "loop": 0, "mode": 0, "frame": 0, "position": 0,
		"audioBalance": 0, "audioVolume": 100000, "playRate": 0, "fps": 0, "numberOfFrame": 0, "totalTime": 0,
		"numberOfAudioStream": 0, "enabledAudioStream": -1, "periodEventFrame": -1,
		"segmentLoopStartFrame": -1, "segmentLoopEndFrame": -1,
	} {
		class.Object().Put(name, script.Int(value))
	}
	class.Object().Put("layer1", script.Null())
	class.Object().Put("layer2", script.Null())
}
