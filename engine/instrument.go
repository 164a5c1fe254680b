package engine

import (
	"maps"

	"github.com/krkr/krkr/assets/images"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/overlay"
	"github.com/krkr/krkr/engine/trace"
)

// instrument connects the tools that watch the compositor: its hot keys, and the trace if there is one.
func instrument(env *native.Env, recorder *trace.Recorder) {
	env.Monitor = overlay.New(env.Compositor, env.Host, env.Loop)
	maps.Copy(env.HotKeys, env.Monitor.HotKeys())
	if recorder != nil {
		env.Trace, env.Loop.Trace, env.Compositor.OnStripe = recorder, recorder, recorder.Stripe
	}
}

// traceDecodes puts the decodes that hold the game up on its own track, and the rest on the decoders'.
func traceDecodes(recorder *trace.Recorder) func(images.Activity) {
	return func(a images.Activity) {
		if a.Background {
			recorder.Task(trace.TrackDecoder, a.What, a.File, a.Start)
		} else {
			recorder.Span(trace.TrackGame, a.What, a.File, a.Start)
		}
	}
}
