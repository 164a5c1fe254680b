package check

import (
	"regexp"
	"slices"
	"strings"

	"github.com/krkr/krkr/engine/story/tags"
	"github.com/krkr/krkr/script/kag"
)

// maxExpandedTags bounds the work on one tag whose macros call each other many times over.
const maxExpandedTags = 2000

// value is an attribute, as far as it is known without a run.
type value struct {
	text     string
	computed bool
	// passed says that it came from the call of a macro.
	passed bool
}

type argument struct {
	name string
	value
}

// arguments are the attributes of one tag. With open set there may be others.
type arguments struct {
	list []argument
	open bool
}

func (a *arguments) get(name string) (v value, given bool) {
	for _, argument := range slices.Backward(a.list) {
		if argument.name == name {
			return argument.value, true
		}
	}
	return value{computed: a.open}, a.open
}

// expansion follows one tag through its macros to the tags that the player will see.
type expansion struct {
	macros  map[string]*macro
	running []*macro
	budget  int
	// visit is told of each. It is not sure if it may never run with these arguments, and certain if it always runs.
	visit func(tag tags.Tag, given *arguments, sure, certain bool)
}

var (
	readsParameter  = regexp.MustCompile(`^mp\.(\w+)$`)
	writesParameter = regexp.MustCompile(`\bmp(\.\w+|\[[^\]]*\])\s*[-+]?=[^=]`)
)

// follow expands a statement, given the parameters of the macro that it stands in.
func (e *expansion) follow(s *statement, parameters *arguments, sure, certain bool) {
	if e.budget--; e.budget < 0 {
		return
	}
	given := resolve(s.Tag, parameters)
	sure, certain = sure && !isSpecialCase(s.guards, parameters), certain && len(s.guards) == 0
	m := e.macros[s.Name]
	if m == nil || slices.Contains(e.running, m) {
		if tag, ok := tags.Lookup(s.Name); ok {
			e.visit(tag, &given, sure, certain)
		}
		return
	}
	for i := range given.list {
		given.list[i].passed = given.list[i].passed || len(e.running) == 0
	}
	e.running = append(e.running, m)
	for i := range m.body {
		inner := &m.body[i]
		if exp, ok := inner.Lookup("exp"); ok && writesParameter.MatchString(exp.Value) {
			given = arguments{open: true}
		}
		e.follow(inner, &given, sure && !m.redefined, certain && !m.redefined)
	}
	e.running = e.running[:len(e.running)-1]
}

// isSpecialCase reports whether a condition singles out a parameter's value, as in mp.storage != "none".
func isSpecialCase(guards []string, parameters *arguments) bool {
	for _, guard := range guards {
		if strings.Contains(guard, "isExistentStorage") {
			return true
		}
		for _, p := range parameters.list {
			if strings.Contains(guard, "'"+p.text+"'") || strings.Contains(guard, `"`+p.text+`"`) {
				return true
			}
		}
	}
	return false
}

func resolve(tag kag.Tag, parameters *arguments) (given arguments) {
	given.list = make([]argument, 0, len(tag.Attributes))
	for _, attribute := range tag.Attributes {
		v, present := value{text: attribute.Value}, true
		switch attribute.Kind {
		case kag.AllParameters:
			given.list, given.open = append(given.list, parameters.list...), parameters.open
			continue
		case kag.Parameter:
			name, fallback, hasFallback := strings.Cut(attribute.Value, "|")
			if v, present = parameters.get(name); !present && hasFallback {
				v, present = value{text: fallback, passed: true}, true
			}
		case kag.Expression:
			v = value{computed: true}
			if match := readsParameter.FindStringSubmatch(attribute.Value); match != nil {
				v, present = parameters.get(match[1])
			}
		case kag.Literal:
		}
		if present {
			given.list = append(given.list, argument{attribute.Name, v})
		}
	}
	return given
}
