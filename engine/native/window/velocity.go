package window

import (
	"math"
	"slices"
	"time"

	"github.com/krkr/krkr/script"
)

// velocityWindow is how much of a pointer's past counts towards its speed.
const velocityWindow = 100 * time.Millisecond

type sample struct {
	x, y float64
	at   time.Duration
}

// velocity is the recent path of the mouse or of a finger.
type velocity struct{ path []sample }

func (v *velocity) add(x, y float64, now time.Duration) {
	v.forget(now)
	v.path = append(v.path, sample{x, y, now})
}

func (v *velocity) forget(now time.Duration) {
	v.path = slices.DeleteFunc(v.path, func(s sample) bool { return s.at < now-velocityWindow })
}

// report stores the speeds along x and y and in all, in pixels a second, in the three
// properties that are the call's arguments from first on. It returns whether the pointer is moving.
func (v *velocity) report(c *script.Call, first int, now time.Duration) (script.Value, error) {
	v.forget(now)
	var x, y float64
	if len(v.path) > 0 {
		if from, to := v.path[0], v.path[len(v.path)-1]; to.at > from.at {
			seconds := (to.at - from.at).Seconds()
			x, y = (to.x-from.x)/seconds, (to.y-from.y)/seconds
		}
	}
	// A property acts only as a member.
	holder := c.VM.NewObject()
	for i, speed := range []float64{x, y, math.Hypot(x, y)} {
		holder.Put("speed", c.Arg(first+i))
		if err := holder.Set("speed", script.Real(speed)); err != nil {
			return script.Void(), err
		}
	}
	return script.Bool(x != 0 || y != 0), nil
}
