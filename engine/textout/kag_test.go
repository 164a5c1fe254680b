package textout_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/enginetest"
	"github.com/krkr/krkr/engine/replay"
	"github.com/krkr/krkr/engine/textout"
)

// play returns the text that is sent to standard output, among what the eval steps print.
func play(t *testing.T, folder, steps string) string {
	t.Helper()
	parsed, err := replay.Parse("steps", steps)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	game, err := engine.Open(folder, replay.Options(engine.Options{
		Arguments: []string{"-datapath=" + t.TempDir()},
		TextOut:   textout.Options{Targets: []textout.Target{textout.Stdout, textout.Clipboard}, Stdout: &out},
	}))
	if err == nil {
		err = replay.Run(game, parsed, &out)
	}
	if err != nil {
		t.Fatal(engine.Describe(err))
	}
	return out.String()
}

const plainReader = `
var window = new Window(), parser = new KAGParser();
parser.ignoreCR = true;
parser.loadScenario("first.ks");
while (parser.getNextTag() !== void) {}
`

func TestPassages(t *testing.T) {
	for name, c := range map[string]struct{ scenario, want, clipboard string }{
		"waits":           {"One.[l]Two\nand [emb exp=1+2].[p]", "One.\nTwoand 3.\n", "Twoand 3."},
		"rows":            {"One[r][r]　two[p][cm]", "One\ntwo\n", "One\ntwo"},
		"pauses":          {"W[wait time=200]ell[wait time=2000]Then[er]", "Well\nThen\n", "Then"},
		"no last wait":    {"The end", "The end\n", "The end"},
		"macros and ruby": {"[macro name=w][l][r][endmacro][ruby text=かん]漢[hch text=12][graph alt=♥][w]", "漢12♥\n", "漢12♥"},
		"unshown":         {"[if exp=0]No[endif]Yes\n;comment\n[s]", "Yes\n", "Yes"},
		"choices": {"Go?[r]> [link]Left[endlink][r][link]Far[r]right[endlink][button graphic=back.png][button graphic=b hint=Help][button name=x disabled][s]",
			"Go?\n1. Left\n2. Far right\n3. back\n4. Help\n", "Go?\n1. Left\n2. Far right\n3. back\n4. Help"},
		"link in a sentence": {"See [link]this[endlink].[p]", "See this.\n1. this\n", "See this.\n1. this"},
		"KAGEX":              {"[dispname name=ai disp=Ai]Hi[p][seladd text=A][seladd text=B][select]", "Ai: Hi\n1. A\n2. B\n", "1. A\n2. B"},
	} {
		t.Run(name, func(t *testing.T) {
			folder := enginetest.Project(t, map[string]string{"startup.tjs": plainReader, "first.ks": c.scenario})
			if got, want := play(t, folder, "eval Clipboard.asText"), c.want+c.clipboard+"\n"; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestConductorsAreFollowedAsTheyRun(t *testing.T) {
	const startup = `
class Conductor extends KAGParser {
	var queue = [], putOff = false;
	function Conductor() {
		super.KAGParser();
		loadScenario("first.ks");
		for (var tag; (tag = getNextTag()) !== void;) queue.add(%[tagname: tag.tagname, text: tag.text]);
	}
	function onTag(tag) { return (putOff = !putOff) ? -5 : tag.tagname == "p" ? -2 : 0; }
	function run() {
		for (var step = 0; step != -2;) if ((step = onTag(queue[0])) != -5) queue.erase(0);
		return "ran";
	}
}
var conductor = new Conductor();
`
	folder := enginetest.Project(t, map[string]string{"startup.tjs": startup + plainReader, "first.ks": "One[p]Two[p]"})
	if got, want := play(t, folder, "eval 'start'\neval conductor.run()\neval conductor.run()"), "start\nOne\nran\nTwo\nran\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestKAG3(t *testing.T) {
	long := strings.Repeat("あいうえおかきくけこ", 60)
	folder := enginetest.KAGProject(t, map[string]string{"scenario/first.ks": "*start|\n[cm]こんにちは。[l][r]\nどちら？[r]\n" +
		"[link target=*left]左[endlink][r][link target=*left]右[endlink][s]\n*left\n[cm][nowait]" + long + "[p]"})
	got := play(t, folder, "wait 2000\neval '-'\nkey Enter\nwait 2000\neval '-'\nkey Down\nkey Enter\nwait 2000\neval '-'\nkey Enter\nwait 2000")
	rest, found := strings.CutPrefix(got, "こんにちは。\n-\nどちら？\n1. 左\n2. 右\n-\n")
	if firstPage, secondPage, _ := strings.Cut(rest, "\n-\n"); !found || firstPage == "" || firstPage+secondPage != long+"\n" {
		t.Errorf("got %q", got)
	}
}

func TestKAGEX(t *testing.T) {
	folder := t.TempDir()
	for _, part := range []string{"data", "template"} {
		if err := os.CopyFS(filepath.Join(folder, part), os.DirFS(enginetest.Checkout(t, "kagex/"+part))); err != nil {
			t.Fatal(err)
		}
	}
	got := play(t, filepath.Join(folder, "data"), "wait 9000\nkey Down\nkey Enter\nwait 3000\nclick 400 200\n"+strings.Repeat("wait 3000\nkey Enter\n", 5))
	for _, want := range []string{"1. start\n2. continue\n3. extra\n4. config\n5. exit\n", "\n2. World Extension: Character\n", "\nCharacter appearance\nAi: Name display"} {
		if strings.Count(got, want) != 1 {
			t.Errorf("%q should be once in %q", want, got)
		}
	}
}
