package explore

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Result is what exploring found.
type Result struct {
	Game      string
	Arguments []string
	Budget    Budget
	Elapsed   time.Duration
	// Routes is the number of times that the game was played.
	Routes int
	// Unplayed counts the branches that were waiting when the time ran out, and Repeated those over the limit of repeats.
	Unplayed, Repeated int
	Scenarios          []*Coverage
	// Nodes are the route graph. The first is the start.
	Nodes []*Node
}

// Kind says what a node is.
type Kind string

// The kinds of node.
const (
	Start  Kind = "start"
	Choice Kind = "choice"
	Ending Kind = "ending"
	// Return is a route that ends back at the game's first choice, which is often its title menu.
	Return  Kind = "return"
	Failure Kind = "error"
)

// Place is a line of a scenario, counted from 1, and the label above it. It is zero before the first line is read.
type Place struct {
	File  string
	Line  int
	Label string
}

// String spells the place as "file:line".
func (p Place) String() string {
	if p.File == "" {
		return "start-up"
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Node is a choice, or the end of a route.
type Node struct {
	Kind Kind
	// Number counts the nodes of one kind, from 1.
	Number int
	Place  Place
	// Text is an error's message, or how an ending ends.
	Text    string
	Options []*Option
	// Picks are the texts of the options by which the end of a route was first reached, and Steps replay that.
	Picks []string
	Steps string
	// Picture is the last that the player saw there, as PNG. It is nil if there was no window.
	Picture []byte
}

// Name is the node's own, and that of its files.
func (n *Node) Name() string { return fmt.Sprintf("%s-%d", n.Kind, n.Number) }

// Title names the node for a person, as in "ending 2 *farewell".
func (n *Node) Title() string {
	return strings.TrimSpace(fmt.Sprintf("%s %d %s", n.Kind, n.Number, n.Place.Label))
}

// Option is one way on from a node.
type Option struct {
	Text string
	// LeadsTo has several nodes if variables decide.
	LeadsTo []*Node
	taken   int
}

func (n *Node) option(text string) *Option {
	at := slices.IndexFunc(n.Options, func(o *Option) bool { return o.Text == text })
	if at < 0 {
		at, n.Options = len(n.Options), append(n.Options, &Option{Text: text})
	}
	return n.Options[at]
}

func (o *Option) leadTo(n *Node) {
	if !slices.Contains(o.LeadsTo, n) {
		o.LeadsTo = append(o.LeadsTo, n)
	}
}

// Of returns the nodes of one kind.
func (r *Result) Of(kind Kind) (nodes []*Node) {
	for _, n := range r.Nodes {
		if n.Kind == kind {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// Lines adds up the coverage of all scenarios.
func (r *Result) Lines() (total Count) {
	for _, s := range r.Scenarios {
		total.Reached, total.All = total.Reached+s.Reached, total.All+s.All
	}
	return total
}

// Verdict says whether every branch was played, or which part of the budget ran out.
func (r *Result) Verdict() string {
	budget := fmt.Sprintf("the budget of %s and %d repeats of an option", r.Budget.Time, r.Budget.Repeats)
	switch {
	case r.Unplayed > 0:
		return fmt.Sprintf("The time ran out, of %s. Branches not played: %d.", budget, r.Unplayed+r.Repeated)
	case r.Repeated > 0:
		return fmt.Sprintf("Every option was taken, within %s. Further repeats not played: %d.", budget, r.Repeated)
	}
	return fmt.Sprintf("Every branch was played, within %s.", budget)
}
