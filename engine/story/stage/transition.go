package stage

import (
	"errors"
	"slices"

	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/layer/transition"
)

// change is a running transition. When it is over, its two layers have traded places in the tree.
type change struct {
	layer    Ref // on the fore page
	children bool
	over     bool
}

// apply gives the fore page what the transition brings in.
func (c *change) apply(state *State) {
	if c.children {
		state[Fore] = state[Back].Clone()
	} else {
		state.Copy(c.layer, c.layer.On(Back))
	}
}

// Transition starts to change a layer of the fore page into that of the back page. With children, which
// only a background has, that is the whole page.
func (s *Stage) Transition(r Ref, children bool, provider transition.Provider, options transition.Options) error {
	c := &change{layer: r.On(Fore), children: children && r.Kind == Base}
	if slices.ContainsFunc(s.transitions, func(other *change) bool {
		return c.layer.Kind == Base || other.layer.Kind == Base || other.layer == c.layer
	}) {
		if err := s.StopTransitions(); err != nil {
			return err
		}
	}
	if err := s.Sync(); err != nil {
		return err
	}
	// A layer that is not on show has no picture to change from.
	if !(*s.layerOf(c.layer)).Visible() || !(*s.layerOf(r.On(Back))).Visible() && r.Kind != Base {
		c.apply(&s.State)
		return nil
	}
	s.transitions = append(s.transitions, c)
	err := s.Sync()
	if err == nil {
		err = (*s.layerOf(c.layer)).BeginTransition(layer.Transition{
			Provider: provider, Options: options, Source: *s.layerOf(r.On(Back)), WithChildren: c.children || r.Kind != Base,
			Ended: func() {
				c.over = true
				s.onRest()
			},
		})
	}
	if err != nil {
		s.transitions = s.transitions[:len(s.transitions)-1]
	}
	return err
}

// Settle takes in the transitions that have ended. Call it before using the stage after a frame.
func (s *Stage) Settle() error {
	running := len(s.transitions)
	var err error
	s.transitions = slices.DeleteFunc(s.transitions, func(c *change) bool {
		if c.over {
			err = errors.Join(err, s.follow(c))
		}
		return c.over
	})
	if err != nil || len(s.transitions) == running {
		return err
	}
	return s.Sync()
}

// follow makes the views and the state agree with the tree after a transition.
func (s *Stage) follow(c *change) error {
	fore, back, n := &s.pages[Fore], &s.pages[Back], c.layer.Number
	switch {
	case c.children:
		*fore, *back = *back, *fore
		// What was moving on the back page has come to the fore.
		s.moves = slices.DeleteFunc(s.moves, func(m *move) bool { return m.layer.Page == Fore })
		for _, m := range s.moves {
			m.layer.Page = Fore
		}
	case c.layer.Kind == Base:
		fore.base, back.base = back.base, fore.base
	case c.layer.Kind == Foreground:
		fore.pictures[n], back.pictures[n] = back.pictures[n], fore.pictures[n]
	default:
		fore.messages[n], back.messages[n] = back.messages[n], fore.messages[n]
	}
	c.apply(&s.State)
	if c.layer.Kind == Base {
		return nil
	}
	// The two have also traded parents, which is as it should be, but each has kept its own key.
	return (*s.layerOf(c.layer)).SetAbsolute(s.State.Placement(c.layer).Index)
}

// Transitions is the number that are running.
func (s *Stage) Transitions() int { return len(s.transitions) }

// StopTransitions brings every transition to its end.
func (s *Stage) StopTransitions() error {
	for _, c := range s.transitions {
		if c.over {
			continue
		}
		if err := (*s.layerOf(c.layer)).StopTransition(); err != nil {
			return err
		}
	}
	return s.Settle()
}

// Stop brings everything that runs to its end.
func (s *Stage) Stop() error {
	s.StopMoves()
	return errors.Join(s.StopQuake(), s.StopTransitions())
}

// AtRest returns the state as it will be when everything that runs has ended.
func (s *Stage) AtRest() State {
	state := s.State.Clone()
	for _, m := range s.moves {
		m.apply(&state, 1)
	}
	for _, c := range s.transitions {
		c.apply(&state)
	}
	return state
}
