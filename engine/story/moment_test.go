package story_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
)

const (
	// state prints the frame and the variables.
	state = `eval [frame(), music(), f.n, f.list.join("+"), f.real, f.nested.text, f.way, waits()].join(" ")` + "\n"
	// onward also works at a choice, where it takes the first link. The pointer is then out of the way again.
	onward = "click 640 535\nmove 0 0\nwait 3000\n"
)

func everything(t *testing.T) (g *game, states []string) {
	scenario, err := os.ReadFile("testdata/everything.ks")
	if err != nil {
		t.Fatal(err)
	}
	g = newGame(t, string(scenario))
	const waits = 15
	states = g.play(state + strings.Repeat(onward+state, waits-1))
	if len(slices.Compact(slices.Clone(states))) != waits || !strings.Contains(states[waits-1], "left ended") {
		t.Fatalf("the story does not end at its wait %d:\n%s", waits, strings.Join(states, "\n"))
	}
	return g, states
}

func TestRollbackGivesTheSameFrameAndVariablesAtEveryLine(t *testing.T) {
	t.Parallel()
	g, forward := everything(t)
	last, backward := len(forward)-1, slices.Clone(forward)
	slices.Reverse(backward)
	const back = "wheel 1\nwait 100\n"
	g.expect(strings.Repeat(onward, last)+state+strings.Repeat(back+state, last+1)+strings.Repeat(onward+state, last),
		slices.Concat(backward, forward)...)
	g.expect(strings.Repeat(onward+back+onward+state, last), forward[1:]...)
}

func TestSaveThenLoadGivesTheSameFrameAndVariablesAtEveryLine(t *testing.T) {
	t.Parallel()
	g, want := everything(t)
	var saving, loading strings.Builder
	var loaded []string
	for i := range want {
		saving.WriteString("eval kag.saveBookMark(" + strconv.Itoa(i) + ")\nwait 10\n" + onward)
		// The line after it and the line before it are right too.
		i = len(want) - 1 - i
		loading.WriteString("eval kag.loadBookMark(" + strconv.Itoa(i) + ")\nwait 100\n" + state + "wheel 1\nwait 100\n" + state)
		loading.WriteString("eval kag.loadBookMark(" + strconv.Itoa(i) + ")\nwait 100\n" + onward + state)
		loaded = append(loaded, "", want[i], want[max(i-1, 0)], "", want[min(i+1, len(want)-1)])
	}
	g.play(saving.String())
	g.expect(loading.String(), loaded...)
}

func TestRollbackRestoresFAndTFButNotSF(t *testing.T) {
	g := newGame(t, `[eval exp="tf.call = function { return 7; }"]One[l][eval exp="f.a = sf.a = tf.a = 1"]Two[l]`)
	g.expect(next+"key PageUp\neval [f.a, tf.a, sf.a, tf.call()].join(',')\n", ",,1,7")
	g.expect("eval sf.a", "1")
}

const threeLines = "*a|A\nOne[p][cm]\nTwo[eval exp=f.x=2][p][cm]\nThree[p][cm]\n"

func TestASaveSurvivesEdits(t *testing.T) {
	for name, edited := range map[string]string{
		"lines above":     "; note\n*new\nZero[p][cm]\n" + strings.Replace(threeLines, "One", "Half[p][cm]\nOne", 1),
		"line reworded":   strings.Replace(threeLines, "Two", "Number two", 1),
		"line deleted":    strings.Replace(threeLines, "Two[eval exp=f.x=2][p][cm]\n", "[cm]\n", 1),
		"label renamed":   strings.Replace(threeLines, "*a", "*b", 1),
		"other line ends": strings.ReplaceAll(threeLines, "\n", "\r\n"),
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, threeLines)
			g.play(next + "key F5")
			g.write("first.ks", edited)
			g.expect("key F9\neval text() + f.x\n"+next+"eval text()", "Two2", "Three")
		})
	}
}

func TestASaveOfTheFirstFormatLoads(t *testing.T) {
	g := newGame(t, threeLines)
	saved, err := os.ReadFile("testdata/format1.json")
	if err != nil {
		t.Fatal(err)
	}
	enginetest.AddFiles(t, g.saves, map[string]string{"slot0.json": string(saved)})
	g.expect("key F9\neval text() + f.x\n"+next+"eval text()", "Two2", "Three")
}

func TestASaveThatCannotBeLoadedLeavesTheGameAsItWas(t *testing.T) {
	g := newGame(t, "One[p][cm][image storage=dusk layer=base]Two[p]")
	g.play(next + "key F5")
	file := filepath.Join(g.saves, "slot0.json")
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	good := string(data)
	for _, bad := range []string{
		"", good[:len(good)/2], `{"version":1}`, `{"version":1,"moments":[null]}`, `{"version":1,"moments":[{}]}`,
		strings.Replace(good, `"version":1`, `"version":2`, 1),
		strings.ReplaceAll(good, `"dusk"`, `"gone"`), strings.ReplaceAll(good, "first.ks", "gone.ks"),
		strings.ReplaceAll(good, `"number":0`, `"number":9`), strings.ReplaceAll(good, `"f":"`, `"f":"AAAA`),
	} {
		enginetest.AddFiles(t, g.saves, map[string]string{"slot0.json": bad})
		got := g.play("eval frame()\nkey F9\neval frame()\nkey Escape\neval frame()\n" + next + "eval text()")
		if got[0] == got[1] || got[0] != got[2] || got[3] != "Two" {
			t.Errorf("with the save %.60q, got %q", bad, got)
		}
	}
}

func TestAProfileThatCannotBeReadIsKept(t *testing.T) {
	for content, keptIn := range map[string]string{`{"version":1,"sf`: "profile.json.damaged", `{"version":99}`: "profile.json"} {
		g := newGame(t, "[eval exp=sf.x=1]One[l]")
		enginetest.AddFiles(t, g.saves, map[string]string{"profile.json": content})
		g.expect(next+"eval sf.x", "1")
		if kept, err := os.ReadFile(filepath.Join(g.saves, keptIn)); string(kept) != content {
			t.Errorf("%s holds %q (%v), want %q", keptIn, kept, err, content)
		}
	}
}

func TestBookmarkTags(t *testing.T) {
	g := newGame(t, `*a|First
[eval exp="f.x = 1"][save place=3][copybookmark from=3 to=4][erasebookmark place=3]
[emb exp="f.x"][l][cm][eval exp="f.x = 2"][load place=3][emb exp="f.x"][l][load place=4]`)
	g.expect("eval kag.getBookMarkPageName(3) + '/' + kag.getBookMarkPageName(4)\n"+next+"eval text()\n"+next+"eval text()", "/First", "2", "1")
}

func TestMenusSaveAndLoadWithTheKeysThePadAndTheMouse(t *testing.T) {
	for name, steps := range map[string][2]string{
		"keys":  {"key S\nkey Enter\nkey Escape\n", "key L\nkey Enter\n"},
		"pad":   {"key Pad8\nkey PadDown\nkey Pad1\nkey Pad1\nkey Pad2\nkey Pad2\n", "key Pad8\nkey PadDown\nkey PadDown\nkey Pad1\nkey Pad1\n"},
		"mouse": {"rclick 9 9\nclick 640 230\nclick 500 200\nrclick 9 9\nrclick 9 9\n", "rclick 9 9\nclick 640 290\nclick 500 200\n"},
	} {
		t.Run(name, func(t *testing.T) {
			newGame(t, threeLines).expect(next+steps[0]+next+"eval text()\n"+steps[1]+"eval text() + kag.getBookMarkPageName(1)", "Three", "TwoA")
		})
	}
}

func TestTheTitleScreenStartsAndContinues(t *testing.T) {
	g := newGame(t, "[title name=Tale menu=true]\n"+threeLines+"[gotostart]")
	g.expect("eval System.title + text()\n"+next+next+"key F5\n"+next+next+"eval waits() + f.x\n"+next+"eval text()", "Tale", "ended at 6", "One")
	g.expect("key Down\n"+next+"eval text()", "Two")
}
