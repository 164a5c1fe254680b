package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/krkr/krkr/engine/enginetest"
)

// The second byte of 表 and ソ in Shift-JIS is a backslash, and that of ー a bracket.
var savedScenario = map[string]string{
	"scenario/first.ks": `; 最初のシナリオ
*始め|表紙
@iscript
var 題 = "ソース";
@endscript
表示ー[emb exp="題"]\
@call storage="Chapter.ks" target=*章
終わり[r]
@s
`,
	"scenario/Chapter.ks": "*章\n雪[ch text=\"表\"]\\\n@return",
}

// savedForms calls check with the scenario in each way that people save it.
func savedForms(t *testing.T, check func(t *testing.T, files map[string]string)) {
	for form, codec := range map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "UTF-8 with a mark": unicode.UTF8BOM, "Shift-JIS": japanese.ShiftJIS,
		"UTF-16":            unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"big-endian UTF-16": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			for letterCase, rename := range map[string]func(string) string{"lower": strings.ToLower, "upper": strings.ToUpper} {
				t.Run(fmt.Sprintf("%s %q %s", form, lineEnd, letterCase), func(t *testing.T) {
					files := map[string]string{}
					for name, text := range savedScenario {
						data, err := codec.NewEncoder().String(strings.ReplaceAll(text, "\n", lineEnd))
						if err != nil {
							t.Fatal(err)
						}
						files[rename(name)] = data
					}
					check(t, files)
				})
			}
		}
	}
}

func TestScenarioReadsTheSameHoweverItIsSaved(t *testing.T) {
	savedForms(t, func(t *testing.T, files map[string]string) {
		files["startup.tjs"] = `
			Storages.addAutoPath("Scenario\\");
			var window = new Window(), parser = new KAGParser(), read = "";
			parser.onScript = function (text) { Scripts.exec(text); };
			parser.onLabel = function (label, page) { global.read += "(" + label + page + ")"; };
			parser.onScenarioLoad = parser.onScenarioLoaded = parser.onAfterReturn = function {};
			parser.onCall = parser.onReturn = function { return true; };
			parser.loadScenario("First.ks");
			for (var tag; (tag = parser.getNextTag()) !== void;) read += tag.tagname == "ch" ? tag.text : "<" + tag.tagname + ">";`
		const want = "(*始め表紙)表示ーソース(*章)雪表終わり<r><r><s>\n"
		if got := enginetest.Play(t, enginetest.Project(t, files), "eval read"); got != want {
			t.Errorf("read %q, want %q", got, want)
		}
	})
}

func TestKAGShowsTheSameHoweverTheScenarioIsSaved(t *testing.T) {
	savedForms(t, func(t *testing.T, files map[string]string) {
		project := enginetest.KAGProject(t, map[string]string{"scenario/first.ks": "@jump storage=story.ks"})
		renamed := map[string]string{}
		for name, data := range files {
			renamed[strings.NewReplacer("first", "story", "FIRST", "STORY", "SCENARIO", "scenario").Replace(name)] = data
		}
		enginetest.AddFiles(t, project, renamed)
		got := enginetest.Play(t, project, "wait 3000\neval kag.currentLabel + kag.historyLayer.data.join('') + kag.historyLayer.currentLine")
		if want := "*始め表示ーソース\\雪表\\終わり\n"; got != want {
			t.Errorf("showed %q, want %q", got, want)
		}
	})
}
