package engine_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/enginetest"
)

// bookmarkScenario saves inside a subroutine and exits, or with -resume loads and writes down where that led.
// It is ASCII, so that both engines read it alike.
const bookmarkScenario = `
@jump target=*resume cond="System.getArgument('-resume') !== void"
@iscript
f.name = "\x96ea \"quoted\" \\ \n"; f.big = 9007199254740993; f.real = 0.1; f.octet = <% 00 ff %>;
f.nested = %[list: [1, void, "two", [3]], empty: %[]]; sf.cleared = 7;
@endscript
@call target=*chapter
@iscript
var facts = [kag.currentLabel, kag.currentPageName, f.name.escape(), f.big, f.real === 0.1, f.octet[1], f.nested.list.count,
	f.nested.list[2], f.nested.list[3][0], sf.cleared, f.afterSave === void, kag.fore.layers[0].left, kag.getBookMarkPageName(1)];
[facts.join("|")].save(System.dataPath + "resumed.txt");
System.exit();
@endscript
*chapter
@image layer=0 storage=check visible=true left=42
*second|Second
@return cond="System.getArgument('-resume') !== void"
@eval exp="f.afterSave = 1"
@save place=1
@eval exp="kag.saveSystemVariables(), System.exit()"
*resume
@load place=1
`

func TestBookmarksPassBetweenEngines(t *testing.T) {
	const want = `*second|Second|雪 \"quoted\" \\ \n|9007199254740993|1|255|4|two|3|7|1|42|Second`
	for _, mode := range []string{"", "c", "z"} {
		for _, thumbnail := range []bool{false, true} {
			for direction, engines := range map[string][2]runner{
				"from the original": {enginetest.RunOriginal, here}, "to the original": {here, enginetest.RunOriginal},
			} {
				t.Run(fmt.Sprintf("%s mode=%s thumbnail=%t", direction, mode, thumbnail), func(t *testing.T) {
					project := enginetest.KAGProject(t, map[string]string{
						"scenario/first.ks": bookmarkScenario,
						"AfterInit.tjs":     fmt.Sprintf("kag.saveDataMode = %q; kag.saveThumbnail = %t;", mode, thumbnail),
					})
					saves := t.TempDir()
					engines[0](t, project, "-datapath="+saves+"/")
					engines[1](t, project, "-datapath="+saves+"/", "-resume")
					got, err := assets.DecodeText(read(t, filepath.Join(saves, "resumed.txt")), assets.Encoding{})
					if err != nil || strings.TrimSpace(got) != want {
						t.Errorf("resumed with\n%s (%v), want\n%s", got, err, want)
					}
				})
			}
		}
	}
}
