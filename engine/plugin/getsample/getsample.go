// Package getsample stands in for getSample.dll, which tells a script how loud a voice is, to move lips by.
package getsample

import (
	"math"

	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/native/sound"
	"github.com/krkr/krkr/script"
)

const usualCount = 100

// Install adds getSample and sampleValue, with its settings, to WaveSoundBuffer.
func Install(env *native.Env) {
	class, err := script.FindClass[*sound.Wave](env.VM, "WaveSoundBuffer")
	if err != nil {
		env.Log.Printf("getSample: %v", err)
		return
	}
	defaults := sound.Window{Count: usualCount}
	windowOf := func(w *sound.Wave) *sound.Window {
		if w.Meter == nil {
			w.Meter = new(defaults)
			w.SetUseVisBuffer(true)
		}
		return w.Meter
	}
	class.Method("getSample", 0, func(w *sound.Wave, c *script.Call) (script.Value, error) {
		return script.Int(meanAboveZero(w.Samples(c.IntOr(0, usualCount), 1, 0))), nil
	})
	class.Property("sampleValue", func(w *sound.Wave) script.Value {
		window := windowOf(w)
		return script.Real(peakPower(w.Samples(window.Count, 1, window.Ahead)))
	}, nil)
	native.Field(class, "sampleCount", func(w *sound.Wave) *int { return &windowOf(w).Count })
	native.Field(class, "sampleAhead", func(w *sound.Wave) *int { return &windowOf(w).Ahead })
	native.Procedure(class.Object(), "setDefaultCounts", 1, func(c *script.Call) error { return native.Assign(&defaults.Count, c) })
	native.Procedure(class.Object(), "setDefaultAheads", 1, func(c *script.Call) error { return native.Assign(&defaults.Ahead, c) })
}

func meanAboveZero(samples []int16) int {
	sum, count := 0, 0
	for _, sample := range samples {
		if sample >= 0 {
			sum, count = sum+int(sample), count+1
		}
	}
	return sum / max(count, 1)
}

func peakPower(samples []int16) (peak float64) {
	for _, sample := range samples {
		level := float64(sample) / math.MinInt16
		peak = max(peak, level*level)
	}
	return peak
}
