package script_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/krkr/krkr/script"
)

// capAddressSpace reports whether the test should go on in this process. On
// Linux it runs the test in another, which has 4 GB of address space.
func capAddressSpace(t *testing.T) (goOn bool) {
	const marker = "KRKR_TEST_CAPPED"
	build, _ := debug.ReadBuildInfo()
	if runtime.GOOS != "linux" || os.Getenv(marker) != "" || slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return true
	}
	child := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -v 4000000 && exec "$@"`, "sh", os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), marker+"=1", "GOMEMLIMIT=1500MiB") // as package memory sets it
	output, err := child.CombinedOutput()
	if t.Logf("%.8000s", output); err != nil {
		t.Error(err)
	}
	return false
}

func TestLimitsAreCatchable(t *testing.T) {
	if !capAddressSpace(t) {
		return
	}
	const (
		deep      = "calls are nested too deeply"
		longText  = "134217728 characters or bytes"
		longArray = "an array must have between 0 and 16777216 elements"
	)
	nested := func(open, middle, end string, depth int) string {
		return fmt.Sprintf(`(%q.repeat(%d) + %q + %q.repeat(%[2]d))!;`, open, depth, middle, end)
	}
	for _, c := range []scriptCase{
		{"recursion", `global.f = function () { f(); }; f();`, deep},
		{"wide frames", `("global.f = function () { f(" + "1,".repeat(50000) + "f()); }")!; f();`, deep},
		{"getter", `"property p { getter { return p; } }"!; p;`, deep},
		{"constructor", `"class C { var c = new global.C(); }"!; new C();`, deep},
		{"inheritance", `"class C extends C { }"!; new C();`, "a class extends itself"},
		{"block", `global.f = function () { times(1) { f(); }; }; f();`, deep},
		{"finally", `global.f = function () { try { f(); } finally { } }; f();`, deep},
		{"native", `global.f = function () { viaGo(f); }; f();`, deep},
		{"sort", `global.f = function () { [1, 2].sort(f); }; f();`, deep},
		{"eval", `global.s = "s!"; s!;`, deep},
		{"coroutine", `global.f = function () { (new Coroutine(f)).resume(); }; f();`, deep},
		{"finalizer", `"class C { function finalize() { if (++n < 5000) invalidate new global.C(); } }"!; global.n = 0; invalidate new C();`, deep},
		{"arguments", `var a = []; a.count = 3000000; (function (*) { })(a*);`, deep},
		{"brackets", nested("(", "1", ")", 1e6), "nests more than 1000 levels"},
		{"functions", nested("function () { return ", "1", "; }", 1e5), "nests more than 1000 levels"},
		{"operators", nested("1+", "1", "", 1e6), "operators are chained"},
		{"code that doubles", nested("a[(", "1", " , 1)] <-> b", 60), "the script is too large"},
		{"classes that double", nested("class A extends (function () { ", "", " }) { }", 60), "the script is too large"},
		{"variables", `var s = "{"; for (var i = 0; i < 300000; i++) s += "{}var v" + i + ";"; (s + "}")!;`, "too many variables"},
		{"string", `for (var s = "\x3042";;) s += s;`, longText},
		{"octet", `for (var s = <% 00 %>;;) s += s;`, longText},
		{"repeat", `"ab".repeat(1 << 30);`, longText},
		{"index", `[][1 << 30] = 1;`, longArray},
		{"count", `[].count = 1 << 40;`, longArray},
		{"push", `var a = []; a.count = 1 << 24; a.push(1);`, longArray},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := newMachine()
			got, err := m.run(prelude + "attempt(function () {" + c.source + "}); log(times(1) { });")
			if err != nil || !strings.Contains(got, c.want) || !strings.HasSuffix(got, " done") {
				t.Errorf("logged %.300q, error %v", got, err)
			}
		})
	}
}

func TestWhatIsWithinTheLimitsWorks(t *testing.T) {
	runCases(t, []scriptCase{
		{"calls", `global.f = function (n) { return n ? f(n - 1) + 1 : 0; }; log(f(9900));`, "9900"},
		{"natives", `global.f = function (n) { return n ? viaGo(f, n - 1) + 1 : 0; }; log(f(900));`, "900"},
		{"operators", `log(("1+".repeat(90000) + "1")!);`, "90001"},
		{"a long chain is let go", `
			var head = [new Noisy("last")]; for (var i = 0; i < 200000; i++) head = [head]; head = void; log("end");`, "~last end"},
	})
}

func TestEveryEndlessScriptCanBeInterrupted(t *testing.T) {
	errStop := errors.New("stop")
	for _, loop := range []string{
		`for (;;);`,
		`while ("1");`,
		`for (var x = 0.5; x < 1;);`,
		`again: goto again;`,
		`again: try { goto again; } finally { }`,
		`for (;;) try { for (;;); } catch { log("caught"); } finally { log("finally"); continue; }`,
		`global.f = function () { try { f(); } catch { f(); } }; f();`,
		`[1, 2].sort() { for (;;); };`,
		`(new Coroutine() { for (;;); }).resume();`,
		`"class C { function finalize() { for (;;); } }"!; new C();`,
	} {
		m := newMachine()
		started := make(chan struct{})
		m.Global().Function("start", 0, func(*script.Call) (script.Value, error) {
			close(started)
			return script.Void(), nil
		})
		go func() {
			<-started
			time.Sleep(2 * time.Millisecond) // to let the loop be reached
			m.Interrupt(errStop)
		}()
		if logged, err := m.run("start();" + loop); !errors.Is(err, errStop) || logged != "" {
			t.Errorf("%s: logged %q, error %v", loop, logged, err)
		}
		m.expect(t, "log(1 + 1);", "2")
	}
}
