package kag

import (
	"strings"

	"github.com/krkr/krkr/script"
)

var (
	nameCh        = script.NewName("ch")
	nameEOL       = script.NewName("eol")
	nameEscape    = script.NewName("escape")
	nameExp       = script.NewName("exp")
	nameInterrupt = script.NewName("interrupt")
	nameName      = script.NewName("name")
	nameR         = script.NewName("r")
	nameStorage   = script.NewName("storage")
	nameTagList   = script.NewName("taglist")
	nameTagName   = script.NewName("tagname")
	nameTarget    = script.NewName("target")
	nameText      = script.NewName("text")
	nameTrue      = script.NewName("true")

	nameOnAfterReturn    = script.NewName("onAfterReturn")
	nameOnCall           = script.NewName("onCall")
	nameOnJump           = script.NewName("onJump")
	nameOnLabel          = script.NewName("onLabel")
	nameOnReturn         = script.NewName("onReturn")
	nameOnScenarioLoad   = script.NewName("onScenarioLoad")
	nameOnScenarioLoaded = script.NewName("onScenarioLoaded")
	nameOnScript         = script.NewName("onScript")
)

// A cache that reaches its limit starts again.
const (
	maxCachedNames     = 1 << 14
	maxCachedScenarios = 16
)

// caches spare the parsers of one VM from making the same values again.
type caches struct {
	names      map[string]script.Name
	characters [256]*[256]script.Value
	scenarios  map[string]givenScenario
}

// givenScenario is one that onScenarioLoad has supplied as text.
type givenScenario struct {
	text     script.Value
	scenario *Scenario
}

func (c *caches) intern(text string) script.Name {
	name, ok := c.names[text]
	if !ok {
		if c.names == nil || len(c.names) == maxCachedNames {
			c.names = map[string]script.Name{}
		}
		text = strings.Clone(text) // not to keep its whole scenario in memory
		name = script.NewName(text)
		c.names[text] = name
	}
	return name
}

func (c *caches) character(char rune) script.Value {
	if int(char>>8) >= len(c.characters) {
		return script.String(string(char))
	}
	page := &c.characters[char>>8]
	if *page == nil {
		*page = new([256]script.Value)
	}
	value := &(*page)[byte(char)]
	if value.IsVoid() {
		*value = script.String(string(char))
	}
	return *value
}

func (c *caches) scenarioOf(storage string, text script.Value) *Scenario {
	given, ok := c.scenarios[storage]
	if !ok || !given.text.Identical(text) {
		if c.scenarios == nil || len(c.scenarios) == maxCachedScenarios {
			c.scenarios = map[string]givenScenario{}
		}
		given = givenScenario{text, NewScenario(text.String())}
		c.scenarios[storage] = given
	}
	return given.scenario
}
