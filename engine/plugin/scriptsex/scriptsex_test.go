package scriptsex_test

import (
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
)

const startup = `Plugins.link("scriptsEx.dll");
var window = new Window(), file = System.dataPath + "f", ran = 0;
class Thing { function clone() { return "cloned"; } }
function failure(code) { try { Scripts.exec(code); } catch (e) { return e.message; } }
function safely(text) { [text].save(file); try { return Scripts.safeEvalStorage(file)[0]; } catch (e) { return "refused"; } }
var a = [], b = [];
a.add(a); b.add(b);`

func TestCloneAsksObjects(t *testing.T) {
	enginetest.Expect(t, startup, `eval Scripts.clone([null, %[thing: new Thing()]])[1].thing`, "cloned")
}

func TestCyclesFail(t *testing.T) {
	const tooDeep = "arrays and dictionaries nest more than 500 levels deep"
	enginetest.Expect(t, startup, "eval failure('Scripts.clone(a);')\neval failure('Scripts.equalStruct(a, b);')", tooDeep, tooDeep)
}

func TestSafeEvalRunsNothing(t *testing.T) {
	enginetest.Expect(t, startup, `
eval safely("(const)[7] // a comment")
eval [safely("[++ran]"), safely("1], ++ran, (const)[1"), safely("1]; ++ran; (const)[1"), safely("1][++ran"), safely(""), ran].join(" ")`,
		"7", "refused refused refused refused refused 0")
}
