package kag

import (
	"strings"
	"testing"
)

func TestAnchorsFindTheirLineAfterEdits(t *testing.T) {
	const before = "*a|one|@p|two|@p|three[p]|four[p]|five[p]|*b|six|@p"
	for _, c := range []struct {
		name, after string
		line, want  int
		exact       bool
	}{
		{"no edit", before, 4, 4, true},
		{"lines above", "new|*a|new|;note||one|@p|two|@p|three[p]|four[p]", 5, 9, true},
		{"a common line among new copies", "*a|zero|@p|one|@p|two|@p|three[p]|four[p]|five[p]|*b|six|@p", 4, 6, true},
		{"reworded", "*a|one|@p|two|@p|three[p]|FOUR[p]|five[p]|*b|six|@p", 6, 6, true},
		{"reworded and moved", "*a|x|y|one|@p|two|@p|three[p]|FOUR[p]|five[p]|*b|six|@p", 6, 8, true},
		{"deleted", "*a|one|@p|two|@p|three[p]|five[p]|*b|six|@p", 6, 6, false},
		{"label renamed", "*z|x|one|@p|two|@p|three[p]|four[p]", 6, 7, true},
		{"scene rewritten", "x|*a|all|new|text", 6, 1, false},
	} {
		split := func(text string) *Scenario { return NewScenario(strings.ReplaceAll(text, "|", "\n")) }
		line, exact, err := split(c.after).Find(split(before).Anchor(c.line))
		if line != c.want || exact != c.exact || err != nil {
			t.Errorf("%s: found line %d (exact %v, error %v), want %d (%v)", c.name, line, exact, err, c.want, c.exact)
		}
	}
	if _, _, err := NewScenario("*other\ntext").Find(NewScenario("*gone\nline").Anchor(1)); err == nil {
		t.Error("found a line of which nothing is left")
	}
}
