package outline_test

import (
	"errors"
	"reflect"
	"testing"

	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/outline"
)

func TestOutline(t *testing.T) {
	got, err := outline.NewReader(map[string]int32{"z": 1}).Script(`Plugins.link("a");
try { if (x) global.Plugins.link(System.exePath + "b"); } catch (e) {}
class C { function f() { Storages.addAutoPath(name + ">"); return %[shake: function (e) {} incontextof this, n: 1]; } }
@if (!z) never("c"); @endif
kag.tagHandlers["flash"] = flash; .wipe = function {}; a.b(c) if d; "bg" + n; "ev%d".sprintf()`)
	want := outline.Outline{
		Strings:  []string{"a", "b", ">", "shake", "n", "flash", "bg", "ev%d"},
		Prefixes: []string{"bg", "ev"},
		Calls: []outline.Call{
			{Line: 1, Method: "Plugins.link", Tail: "a"},
			{Line: 2, Method: "Plugins.link", Head: "System.exePath", Tail: "b", InTry: true, Conditional: true},
			{Line: 3, Method: "Storages.addAutoPath", Head: outline.Computed, Tail: ">", Conditional: true},
			{Line: 5, Method: "a.b", Head: outline.Computed, Conditional: true},
		},
		Handlers: []string{"shake", "wipe"},
		Assigned: []string{"tagHandlers.flash", "?.wipe"},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v, %v\nwant %+v", got, err, want)
	}
}

func TestSyntaxErrorHasItsLine(t *testing.T) {
	_, err := outline.NewReader(nil).Expression("1 +\n\n)")
	if fault, ok := errors.AsType[*script.Error](err); !ok || fault.Line != 3 {
		t.Errorf("got %v, want an error on line 3", err)
	}
}
