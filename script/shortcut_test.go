package script_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// An instruction learns from what it meets. One that has met anything must do
// what a fresh copy of it does.
func TestShortcutsChangeNothing(t *testing.T) {
	const world = `
		class A { var x = 1, y = 2; function f() { return "A" + x; } }
		class B extends A { var z; function f() { return "B" + super.f(); } }
		class C { var y = 3, x = 4, f = function { return "C" + y; }; }
		class P { var y = 5; property x { getter { return y; } setter (v) { y = v; } } }
		property prop { getter { return "got"; } setter (v) { log("set"); } }
		var x = "global", y = 0, f = function { return "global f"; };
		var things = [new A(), new A(), new B(), new C(), new P(), A, B, %[], %[x: 6, y: 7], %[y: 8, f: f, x: 9], [1, f], "text", global, null, 7];
		var values = [1, 2.5, "s", "x", "", void, f, things[0].f, -1, 0, 2];
		function show(o, operation, v) { try { var r = (operation incontextof (typeof o == "Object" ? o : global))(o, v); log(typeof r == "Object" ? "object" : r); } catch (e) { log(e.message); } }`
	operations := []string{
		"return o.x", "return o.y", "return o.f()", "return o.length", "return o.count", "return o.indexOf(v)", "o.x = v", "o.f = v", "o.w = v",
		"return x", "return this.y", "return f()", "x = v", "this.w = v", "return w", "y += 1", "return global.x",
		"return o[v]", "o[v] = 3", "return o[v]()", "return o == v", "return v == 'x'", "return o ? 1 : 0",
		"&o.x = v", "return typeof o.x",
	}
	upsets := []string{"delete o.x", "delete o.w", "&o.x = &global.prop", "&o.y = v", "invalidate o if o !== global && !(o instanceof 'Class')", "global.more = delete global.more"}
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		warm, fresh := newMachine(), newMachine()
		fresh.expect(t, world, "")
		warm.expect(t, world+"var known = [function (o, v) {"+strings.Join(operations, "; }, function (o, v) {")+"; }];", "")
		for range 600 {
			call := fmt.Sprintf("show(things[%d], %%s, values[%d]);", random.IntN(15), random.IntN(11))
			i := random.IntN(len(operations))
			operation, warmed := operations[i], fmt.Sprintf("known[%d]", i)
			if random.IntN(40) == 0 {
				operation = upsets[random.IntN(len(upsets))]
				warmed = "function (o, v) {" + operation + "; }"
			}
			want, _ := fresh.run(fmt.Sprintf(call, "function (o, v) {"+operation+"; }"))
			if got, err := warm.run(fmt.Sprintf(call, warmed)); err != nil || got != want && !strings.Contains(want, "(object") {
				t.Fatalf("seed %d, %s: got %q and %v, want %q", seed, fmt.Sprintf(call, operation), got, err, want)
			}
		}
	}
}
