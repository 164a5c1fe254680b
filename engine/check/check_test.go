package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/check"
	"github.com/krkr/krkr/engine/enginetest"
)

type files = map[string]string

func findings(t testing.TB, project string) (lines []string) {
	t.Helper()
	result, err := check.Game(project, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range result.Findings {
		lines = append(lines, finding.String())
	}
	return lines
}

func TestFindings(t *testing.T) {
	const background = "[macro name=bg][image * layer=base][endmacro]\n"
	for name, c := range map[string]struct {
		files files
		want  []string
	}{
		"sound story": {files: files{
			"first.ks":        "[image storage=SKY layer=base][playbgm storage=theme][[not a tag]\n; [nor this]\n@call storage=b.ks target=*b\n[s]",
			"bgimage/sky.png": "", "bgimage/sky_m.png": "", "bgm/theme.ogg": "", "scenario/b.ks": "*b\n[return]",
		}},
		"syntax": {files{"first.ks": "[image storage=a\n[eval exp=\"f.a = (\"]\n[iscript]\nvar a;\nvar = 1;\n[endscript]\n[r cond=\"1 +\"]\n[iscript]"}, []string{
			"first.ks:1: a tag has no closing ]", "first.ks:2: ", "first.ks:5: ", "first.ks:7: ", "first.ks:8: [iscript] has no [endscript]",
		}},
		"unknown tags": {files{"first.ks": "[imgae]\n[macro name=shake][qauke][endmacro]\n[shaek]"}, []string{
			"first.ks:1: unknown tag [imgae]; did you mean [image]?", "first.ks:2: unknown tag [qauke]; did you mean [quake]?",
			"first.ks:3: unknown tag [shaek]; did you mean [shake]?",
		}},
		"missing things": {files{"first.ks": "*start\n[link target=*sart]a[endlink]\n[call storage=no.ks]\n[playse storage=bang]\n" +
			"[loadplugin module=odd.dll][loadplugin module=Extrans.dll]\n[image storage=sky.png layer=0]\n[wait]", "art/sky.jpg": ""}, []string{
			"first.ks:2: missing label *sart in first.ks; did you mean *start?", `first.ks:3: missing scenario "no.ks"`,
			`first.ks:4: missing sound "bang"`, `first.ks:5: missing plugin "odd.dll"`,
			`first.ks:6: missing picture "sky.png"; did you mean art/sky.jpg?`, "first.ks:7: [wait] has no time",
		}},
		"through macros": {files{"first.ks": background + "[macro name=scene][bg storage=%at|void][jump target=&mp.next][endmacro]\n" +
			"[macro name=logo][bg storage=logo][endmacro]\n[logo][logo]\n[bg storage=sea]\n[scene next=*end]"}, []string{
			`first.ks:3: missing picture "logo"`, `first.ks:5: missing picture "sea"`,
			`first.ks:6: missing picture "void"`, "first.ks:6: missing label *end",
		}},
		"what only a run can tell": {files: files{"first.ks": background + "[bg storage=\"&'room' + f.n\"][call target=&f.next]\n" +
			"[macro name=face][image storage=%of layer=0 cond=\"mp.of != 'none'\"][endmacro][face of=none]\n" +
			"[macro name=cg][eval exp=\"mp.n = 'cg' + mp.n\"][bg storage=%n][endmacro][cg n=1]\n" +
			"[ignore exp=true][old][bg storage=gone][endignore][s]\n*computed", "room1.png": "", "cg1.png": ""}},
		"macros without end": {files: files{"first.ks": "[macro name=a][a][a][b][b][endmacro][macro name=b][a][b][endmacro][a]"}},
		"balance": {files{"first.ks": "[endif]\n[if exp=f.a][else]\n[else][endif]\n[endmacro]\n[macro name=m]\n[if exp=f.b][endmacro]\n[if exp=f.c]\n[macro name=n]"}, []string{
			"first.ks:1: [endif] has no [if]", "first.ks:3: [else] comes after the [else]", "first.ks:4: [endmacro] has no [macro]",
			"first.ks:6: [if] has no [endif]", "first.ks:7: [if] has no [endif]", "first.ks:8: [macro name=n] has no [endmacro]",
		}},
		"undecodable": {files{"first.ks": "fine\n\x82\xa0\n\x81 \xff\n"}, []string{"first.ks:3: line 3 is neither UTF-8 nor"}},
		"warnings": {files{"first.ks": "[jump target=*a cond=f.x]\n*b\n[jump target=*a]\n*lost\n*after\n*a\n[eval exp=\"f.go = '*named'\"][s]\n*named",
			"scenario/draft.ks": "*x", "sound/spare.wav": "", "savedata/data0.bmp": ""}, []string{
			"first.ks:4: warning: unreachable label *lost", "scenario/draft.ks:1: warning: unreachable scenario", "sound/spare.wav:1: warning: unused asset",
		}},
		"a game's own scripts": {files{
			"startup.tjs": "Storages.addAutoPath('art/');\nScripts.execStorage('gone.tjs');\nPlugins.link('odd.dll');\n" +
				"try { Plugins.link('optional.dll'); } catch (e) {}\nkag.tagHandlers.shake = shake; var more = %[flash: function {}];",
			"system/broken.tjs": "\nif (", "art/sky.png": "", "scenario/first.ks": "[shake][flash][image storage=sky]\n[sparkle]",
		}, []string{
			"scenario/first.ks:2: unknown tag [sparkle]", `startup.tjs:2: missing script "gone.tjs"`,
			`startup.tjs:3: missing plugin "odd.dll"`, "system/broken.tjs:2: ",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			if got := findings(t, enginetest.Project(t, c.files)); !slices.EqualFunc(got, c.want, strings.HasPrefix) {
				t.Errorf("found:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(c.want, "\n"))
			}
		})
	}
}

func TestIntroductionHasNoErrors(t *testing.T) {
	for _, finding := range findings(t, enginetest.Checkout(t, "krkr2/kirikiri2/trunk/kag3/syoukai")) {
		if !strings.Contains(finding, "warning: unused asset") {
			t.Error(finding)
		}
	}
}

func BenchmarkHundredThousandLines(b *testing.B) {
	var story strings.Builder
	project := files{}
	story.WriteString("[macro name=bg][backlay][image * layer=base page=back][trans method=crossfade time=%time|300][wt][endmacro]\n")
	for i := range 100_000 / 8 {
		project[fmt.Sprintf("bgimage/room%d.png", i%500)] = ""
		fmt.Fprintf(&story, "*scene%d|Scene\n[bg storage=room%d]\n[eval exp=\"f.n%[1]d = f.total + %[1]d\"]\n[if exp=\"f.n%[1]d > 3\"]\n"+
			"A line of text, as long as most are.[l][r]\n[endif]\n[link target=*scene%[3]d]On[endlink][p][cm]\n\n", i, i%500, i/2)
	}
	project["first.ks"] = story.String()
	folder := enginetest.Project(b, project)
	for b.Loop() {
		if found := findings(b, folder); len(found) > 0 {
			b.Fatal(found[0])
		}
	}
}
