package savestruct_test

import (
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
)

const startup = `Plugins.link("saveStruct.dll"); Plugins.link("scriptsEx.dll");
var window = new Window(), data = %[b: [1, 0.1, <% 0a %>, <% %>], a: %[], c: "\"\n"], file = System.dataPath + "f";
Scripts.propSet(data, "d", 4, Scripts.pfMemberEnsure | Scripts.pfHiddenMember);`

func TestOptions(t *testing.T) {
	enginetest.Expect(t, startup, `
eval Scripts.toStructString(%[b: [1], a: %[]])
eval Scripts.toStructString([1, %[a: "x"]], 1, ssoConst)
eval Scripts.eval(Scripts.toStructString(data)).d + "," + Scripts.eval(Scripts.toStructString(data, 1, ssoHidden)).d
eval delete data.d, (Dictionary.saveStruct2 incontextof data)(file, , , ssoConst | ssoIndent), Scripts.equalStruct(data, Scripts.safeEvalStorage(file))`,
		"%[", "\t\"a\"=>%[],", "\t\"b\"=>[", "\t\tint 1", "\t]", "]", `(const)[1,(const)%["a"=>"x"]]`, ",4", "1")
}

func TestNothingIsLost(t *testing.T) {
	enginetest.Expect(t, startup, `
eval ["雪 한"].save2(file), [].load(file)[0]
eval data.self = data, Scripts.eval(Scripts.toStructString(data)).self === null`,
		"雪 한", "1")
}
