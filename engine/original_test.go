package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
)

const languageTest = "krkr2/kirikiri2/trunk/test_script/tjs2_syntax"

// runner plays a project to its end on some engine.
type runner func(t testing.TB, project string, arguments ...string)

func here(t testing.TB, project string, arguments ...string) {
	enginetest.Play(t, project, "wait 5000", arguments...)
}

// checkLanguageTest expects the verdicts that Kirikiri 2.31 and Z 1.1 log. The test spells a failure "faild".
func checkLanguageTest(t *testing.T, project string) {
	result := enginetest.Try(t, project, "")
	var successes, failures strings.Builder
	for line := range strings.Lines(result.Log) {
		if verdict, ok := strings.CutPrefix(line, "success:"); ok {
			successes.WriteString(strings.TrimSpace(verdict) + ", ")
		} else if strings.Contains(line, "fail") {
			failures.WriteString(line)
		}
	}
	const want = "substitution, int operation, real operation, str operation, oct operation, " +
		"if nest, switch, switch, switch, switch, class test::finalize, "
	if result.Err != nil || successes.String() != want || failures.Len() > 0 {
		t.Errorf("%v\n%s", result.Err, result.Log)
	}
}

func TestOriginalLanguageTest(t *testing.T) {
	checkLanguageTest(t, enginetest.Checkout(t, languageTest))
}

// structureScript saves a structure in every form, or with -load reads each back and compares.
const structureScript = `
var data = %[text: "\x96ea \"quoted\" \\ \r\n\x01" "f", big: -9007199254740993, fraction: 0.1, bytes: <% 00 ff %>,
	nested: [1, void, null, "", [[]], %["a b" => %[]]], long: "x".repeat(70000)];
function spell(v) {
	if (typeof v == "Octet") return "octet " + v.length + " " + v[1];
	if (typeof v != "Object") return typeof v + " " + (v === 0.1 ? "exact" : v);
	if (v === null) return "null";
	var flat = [], parts = [];
	flat.assign(v);
	if (v instanceof "Array") for (var i = 0; i < flat.count; i++) parts.add(i + "=" + spell(flat[i]));
	else for (var i = 0; i < flat.count; i += 2) parts.add(flat[i] + "=" + spell(flat[i + 1]));
	parts.sort();
	return "(" + parts.join(",") + ")";
}
var window = new Window(), picture = new Layer(window, null), modes = ["", "c", "z", "z9", "b"], report = [];
picture.setImageSize(4, 2);
for (var i = 0; i < 2 * modes.count; i++) {
	var file = System.dataPath + "save" + i, offset = i % 2 ? "o78" : "", mode = modes[i \ 2];
	if (System.getArgument("-load") !== void) {
		if (offset != "") picture.loadImages(file + ".bmp");
		report.add(mode + offset + " " + (spell(Scripts.evalStorage(file + ".bmp", offset)) == spell(data)));
		continue;
	}
	if (offset != "") picture.saveLayerImage(file + ".bmp", "bmp24");
	(Dictionary.saveStruct incontextof data)(file + ".bmp", mode + offset);
}
[report.join(", ")].save(System.dataPath + "out.txt");
System.exit();`

func TestStructuresPassBetweenEngines(t *testing.T) {
	engines := map[string]runner{"krkr": here, "2": enginetest.RunOriginal, "Z": enginetest.RunOriginalZ}
	for _, pair := range [][2]string{{"krkr", "krkr"}, {"krkr", "2"}, {"2", "krkr"}, {"krkr", "Z"}, {"Z", "krkr"}} {
		t.Run(fmt.Sprintf("from %s to %s", pair[0], pair[1]), func(t *testing.T) {
			project, saves := enginetest.Project(t, map[string]string{"startup.tjs": structureScript}), t.TempDir()
			engines[pair[0]](t, project, "-datapath="+saves+"/")
			engines[pair[1]](t, project, "-datapath="+saves+"/", "-load")
			compareLines(t, printed(t, saves), " 1, o78 1, c 1, co78 1, z 1, zo78 1, z9 1, z9o78 1, b 1, bo78 1")
		})
	}
}
