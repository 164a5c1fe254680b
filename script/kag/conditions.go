package kag

import "slices"

// notExcluded is the excludeLevel while tags are being delivered.
const notExcluded = -1

// conditions is the nesting of [if] and [ignore].
type conditions struct {
	// excludeLevel is the depth of the outermost branch that is being skipped.
	excludeLevel int
	open         []openCondition
}

type openCondition struct {
	outerExcludeLevel int
	taken             bool // one of its branches has run
}

func noConditions() conditions { return conditions{excludeLevel: notExcluded} }

func (c *conditions) excluded() bool { return c.excludeLevel != notExcluded }

func (c *conditions) cloneConditions() conditions {
	return conditions{c.excludeLevel, slices.Clone(c.open)}
}

func isConditional(tag string) bool {
	switch tag {
	case "if", "ignore", "elsif", "else", "endif", "endignore":
		return true
	}
	return false
}

// branch acts on a conditional tag. One that closes or continues nothing is ignored.
func (p *parser) branch(tag string) error {
	depth := len(p.open)
	switch {
	case tag == "if" || tag == "ignore":
		p.open = append(p.open, openCondition{outerExcludeLevel: p.excludeLevel})
		if !p.excluded() {
			return p.tryBranch(tag)
		}
	case depth == 0:
	case tag == "endif" || tag == "endignore":
		p.excludeLevel, p.open = p.open[depth-1].outerExcludeLevel, p.open[:depth-1]
	case p.open[depth-1].taken:
		p.excludeLevel = depth
	case p.excludeLevel == depth:
		return p.tryBranch(tag)
	}
	return nil
}

func (p *parser) tryBranch(tag string) error {
	holds, moves := true, p.moves
	if tag != "else" {
		if _, err := p.evaluateAttributes(); err != nil {
			return err
		}
		value, err := p.evaluateExp()
		if err != nil || p.moves != moves || len(p.open) == 0 {
			return err
		}
		holds = value.Truth() != (tag == "ignore")
	}
	depth := len(p.open)
	if p.open[depth-1].taken = holds; holds {
		p.excludeLevel = notExcluded
	} else {
		p.excludeLevel = depth
	}
	return nil
}
