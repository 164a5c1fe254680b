package stage

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// Waypoint is one stop of a move. An opacity of 256 or more is that much less, and is reached at once.
type Waypoint struct {
	At      image.Point
	Opacity int
}

// Move is what [move] asks for.
type Move struct {
	Path []Waypoint // not empty
	// Leg is the time from one point to the next.
	Leg, Delay time.Duration
	Spline     bool
	Accel      float64
}

type move struct {
	Move  // whose path begins where the layer was
	layer Ref
	start time.Duration
}

// Move starts to move a layer from where it is.
func (s *Stage) Move(r Ref, m Move) {
	s.stopMoves(func(other *move) bool { return other.layer == r })
	from := s.State.Placement(r)
	m.Path = append([]Waypoint{{from.At, from.Opacity}}, m.Path...)
	s.moves = append(s.moves, &move{m, r, s.env.Loop.Now() + m.Delay})
}

// Moves is the number that are running.
func (s *Stage) Moves() int { return len(s.moves) }

// StopMoves puts every moving layer at the end of its path.
func (s *Stage) StopMoves() { s.stopMoves(func(*move) bool { return true }) }

func (s *Stage) stopMoves(which func(*move) bool) {
	s.moves = slices.DeleteFunc(s.moves, func(m *move) bool {
		stops := which(m)
		if stops {
			m.apply(&s.State, 1)
		}
		return stops
	})
}

func (m *move) progress(now time.Duration) float64 {
	if now < m.start {
		return 0
	}
	return float64(now-m.start+1) / (float64(m.Leg)*float64(len(m.Path)-1) + 1)
}

// apply puts the layer where it is after a share of the time.
func (m *move) apply(state *State, share float64) {
	switch {
	case m.Accel > 0:
		share = math.Pow(share, m.Accel)
	case m.Accel < 0:
		share = 1 - math.Pow(1-share, -m.Accel)
	}
	last := len(m.Path) - 1
	leg := min(int(share*float64(last)), last-1)
	t := share*float64(last) - float64(leg)
	from, to := m.Path[leg], m.Path[leg+1]
	before, after := m.Path[max(leg-1, 0)].At, m.Path[min(leg+2, last)].At
	between := func(before, from, to, after int) int {
		a, b, c, d := float64(before), float64(from), float64(to), float64(after)
		if m.Spline { // Catmull-Rom, which passes through every point
			return int(math.Round(b + t*(c-a+t*(2*a-5*b+4*c-d+t*(3*(b-c)+d-a)))/2))
		}
		return int(math.Round(b + (c-b)*t))
	}
	const sudden = 256
	placement := state.Placement(m.layer)
	placement.At = image.Pt(between(before.X, from.At.X, to.At.X, after.X), between(before.Y, from.At.Y, to.At.Y, after.Y))
	if placement.Opacity = from.Opacity % sudden; to.Opacity < sudden || t == 1 {
		placement.Opacity += int(math.Round(float64(to.Opacity%sudden-placement.Opacity) * t))
	}
}

// shakeInterval is how long a quake keeps each position.
const shakeInterval = 40 * time.Millisecond

type quake struct {
	reach     image.Point
	next, end time.Duration
	// chance is its own, so that the number of frames does not change a script's random numbers.
	chance *rand.Rand
}

// Quake shakes the screen by up to reach, which is not negative.
func (s *Stage) Quake(length time.Duration, reach image.Point) {
	s.quake = &quake{reach: reach, end: s.env.Loop.Now() + length, chance: rand.New(rand.NewPCG(1, 2))}
}

// Quaking reports whether a quake is running.
func (s *Stage) Quaking() bool { return s.quake != nil }

// StopQuake ends a quake.
func (s *Stage) StopQuake() error {
	s.quake = nil
	return s.root.SetPos(image.Point{})
}

// WantsFrame implements [loop.Animator].
func (s *Stage) WantsFrame() bool { return len(s.moves) > 0 || s.quake != nil }

// Frame implements [loop.Animator].
func (s *Stage) Frame(now time.Duration) error {
	if err := s.Settle(); err != nil {
		return err
	}
	for _, m := range s.moves {
		share := m.progress(now)
		if share >= 1 {
			s.onRest()
		}
		m.apply(&s.State, min(share, 1))
		if err := s.syncLayer(m.layer); err != nil {
			return err
		}
	}
	s.stopMoves(func(m *move) bool { return m.progress(now) >= 1 })
	switch q := s.quake; {
	case q == nil || now < q.next:
		return nil
	case now >= q.end:
		s.onRest()
		return s.StopQuake()
	default:
		q.next = min(now+shakeInterval, q.end)
		return s.root.SetPos(image.Pt(q.chance.IntN(2*q.reach.X+1), q.chance.IntN(2*q.reach.Y+1)).Sub(q.reach))
	}
}
