package story_test

import "testing"

const branching = `[macro name=who]Ann[endmacro]
[eval exp="f.n = 1"]
One[p][cm]
[link target=*on]On[endlink][s]
*on
[cm][eval exp="f.n++"]
Two[p][cm]
Three[l] [who][l] more[p][cm]
Four[p]`

func TestReloadStaysAtTheLineAndShowsTheEdit(t *testing.T) {
	const toThree = next + "key Down\n" + next + next + next
	for _, c := range []struct{ steps, old, edited, want string }{
		{"", "One", "First", "First1"},
		{next, "On[", "Onward[", "Onward1"},
		{next + "key Down\n" + next, "Two", "Second", "Second2"},
		{toThree, "Three", "Third", "Third Ann2"},
		{toThree, "Ann", "Bea", "Three Bea2"},
		{toThree, "f.n++", "f.n += 5", "Three Ann6"},
		{toThree, "Two", `New[p][cm]\nNewer[p][cm]\nTwo`, "Three Ann2"},
		{toThree, `Two[p][cm]\n`, "", "Three Ann2"},
	} {
		newGame(t, branching).expect(c.steps+"eval edit('"+c.old+"', '"+c.edited+"')\nwait 10\neval text() + f.n", "edited", c.want)
	}
}

func TestAMistakeShowsUntilItIsPutRight(t *testing.T) {
	g := newGame(t, branching)
	g.options.Lenient = true
	got := g.play(next + "key Down\n" + next + next + `eval frame()
eval edit("Two", "[imgae]Two")
eval frame()
eval edit("[imgae]", "[image storage=gone layer=0]")
eval frame()
eval edit("[image storage=gone layer=0]", "")
eval frame()
wheel 2
eval waits()`)
	if got[0] == got[2] || got[2] == got[4] || got[0] != got[6] || got[7] != "choosing at 4 On" {
		t.Errorf("got %q", got)
	}
}

func TestAMistakeInTheFirstLineCanBePutRight(t *testing.T) {
	g := newGame(t, "[oops]One[p]")
	g.options.Lenient = true
	g.expect("eval edit('[oops]', '')\nwait 999\neval text()", "edited", "One")
}

func TestStartingAtALabelKeepsWhatFirstKSDefines(t *testing.T) {
	g := newGame(t, "[wait time=9999 canskip=false][title name=x menu=true]"+branching)
	g.write("scenario/two.ks", "Never[s]\n*here\n[who][emb exp=f.n]")
	g.options.File, g.options.Label = "two.ks", "*here"
	g.expect("eval text()", "Ann1")
}
