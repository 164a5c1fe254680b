// Package explore plays every branch of a story or a KAG3 game, headless and on the virtual clock.
//
// A game cannot be copied, so each route starts afresh and repeats the choices that lead to its
// branch. That makes a route's steps a replay of it.
package explore

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/check"
)

// Budget bounds the work.
type Budget struct {
	// Time is real time.
	Time time.Duration
	// Repeats is how many times one option is taken, each time with other variables.
	Repeats int
}

// Options say how to explore.
type Options struct {
	Budget
	// Game holds the original engine's options and the edition.
	Game engine.Options
	// Progress, if set, is called after each route.
	Progress func(*Result)
}

// branch is an option that waits to be taken.
type branch struct {
	// picks are the options that lead to it from the start, and then itself.
	picks  []int
	option *Option
}

type explorer struct {
	Options
	path   string
	result *Result

	byStorage map[string]*Coverage
	nodes     map[nodeKey]*Node
	// seen holds the states in which a choice has been met.
	seen    map[stateKey]bool
	pending []branch
}

// Game explores the game at path, and leaves its saves alone. The context ends the work as the budget does.
func Game(ctx context.Context, path string, options Options) (*Result, error) {
	started := time.Now()
	ctx, cancel := context.WithTimeout(ctx, options.Time)
	defer cancel()
	e := &explorer{
		Options: options, path: path, result: &Result{Game: path, Arguments: options.Game.Arguments, Budget: options.Budget},
		byStorage: map[string]*Coverage{}, nodes: map[nodeKey]*Node{}, seen: map[stateKey]bool{},
	}
	if err := e.listScenarios(); err != nil {
		return nil, err
	}
	e.pending = []branch{{option: &Option{}}}
	for len(e.pending) > 0 && ctx.Err() == nil {
		next := e.takeRarest()
		if next.option.taken >= e.Repeats {
			e.result.Repeated++
			continue
		}
		if err := e.play(ctx, next.picks); errors.Is(err, errOutOfTime) {
			e.pending = append(e.pending, next)
		} else if err != nil {
			return nil, err
		}
		e.result.Routes++
		if e.Progress != nil {
			e.Progress(e.result)
		}
	}
	e.result.Unplayed, e.result.Elapsed = len(e.pending), time.Since(started)
	return e.result, nil
}

func (e *explorer) listScenarios() error {
	files, err := engine.OpenWithoutSaves(e.path, e.Game)
	if err != nil {
		return err
	}
	for _, s := range check.Files(files).Scenarios {
		coverage := newCoverage(s)
		e.byStorage[s.Storage], e.result.Scenarios = coverage, append(e.result.Scenarios, coverage)
	}
	return files.Close()
}

// takeRarest removes the branch whose option has been taken least, so that a small budget goes to new lines.
func (e *explorer) takeRarest() branch {
	best := 0
	for i, b := range e.pending {
		if cmp.Or(b.option.taken-e.pending[best].option.taken, len(b.picks)-len(e.pending[best].picks)) < 0 {
			best = i
		}
	}
	next := e.pending[best]
	e.pending = slices.Delete(e.pending, best, best+1)
	return next
}

// decide picks one of the options of a choice that the picks have led to, and queues the others.
// It reports false if that has been done before.
func (e *explorer) decide(state stateKey, options []*Option, picks []int) (pick int, ok bool) {
	if e.seen[state] {
		return 0, false
	}
	e.seen[state] = true
	for i, option := range options {
		if option.taken < options[pick].taken {
			pick = i
		}
	}
	if options[pick].taken >= e.Repeats {
		e.result.Repeated += len(options)
		return 0, false
	}
	for i, option := range options {
		if i != pick {
			e.pending = append(e.pending, branch{append(slices.Clip(picks), i), option})
		}
	}
	return pick, true
}

// nodeKey tells the nodes of the graph apart.
type nodeKey struct {
	kind  Kind
	place Place
	text  string
}

// node returns the node of a key, and whether it is new.
func (e *explorer) node(key nodeKey) (*Node, bool) {
	if n := e.nodes[key]; n != nil {
		return n, false
	}
	n := &Node{Kind: key.kind, Place: key.place, Text: key.text, Number: len(e.result.Of(key.kind)) + 1}
	e.nodes[key], e.result.Nodes = n, append(e.result.Nodes, n)
	return n, true
}
