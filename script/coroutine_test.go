package script_test

import (
	"errors"
	"runtime"
	"testing"

	"github.com/krkr/krkr/script"
)

func TestCoroutines(t *testing.T) { runCases(t, coroutineCases()) }

func coroutineCases() []scriptCase {
	return []scriptCase{
		{"values pass both ways", `
			var c = new Coroutine(function (co, first) { log(first); log(co.yield(1)); log(co.yield(2)); return 3; });
			log(c.alive, c.resume("a"), c.resume("b"), c.alive, c.resume("c"), c.alive);`, "a b c 1 1 2 1 3 0"},
		{"from any depth", `
			global.walk = function (co, n) { if (n) { walk(co, n - 1); co.yield(n); walk(co, n - 1); } };
			var c = new Coroutine(function (co) { walk(co, 3); return "end"; });
			while (c.alive) log(c.resume());`, "1 2 1 3 1 2 1 end"},
		{"from far down", `
			global.down = function (co, n) { return n ? down(co, n - 1) + 1 : co.yield("bottom"); };
			var c = new Coroutine(function (co) { return down(co, 5000); });
			log(c.resume(), c.resume(1));`, "bottom 5001"},
		{"inside try, catch and finally", `
			var c = new Coroutine(function (co) {
				try { try { co.yield(1); throw "x"; } catch (e) { co.yield(e); throw "y"; } finally { co.yield(3); } }
				catch (e) { return e; }
			});
			while (c.alive) log(c.resume());`, "1 x 3 y"},
		{"a finally puts off a return", `
			var c = new Coroutine(function (co) { try { return new Noisy("r"); } finally { co.yield("f"); } });
			log(c.resume()); var r = c.resume(); log(r.name); r = void; log("end");`, "f r ~r end"},
		{"inside blocks", `
			var c = new Coroutine(function (co) { var sum = 0; times(3) { |i| sum += co.yield(i); if (sum > 5) return sum; }; });
			log(c.resume(), c.resume(2), c.resume(4), c.alive);`, "0 1 6 0"},
		{"a block as the body", `
			var n = 0, c = new Coroutine() { |co| for (;;) co.yield(++n); };
			c.resume(); c.resume(); log(n);`, "2"},
		{"a break leaves a coroutine", `
			global.inside = function () body {
				var c = global.c = new Coroutine(function (co, b) { try { b(); } finally { log("f"); } });
				c.resume(body); log("not here");
			};
			inside() { break; }; log(global.c.alive);`, "f 0"},
		{"in getters, setters and constructors", `
			("class Slow { var co, v = 1; function Slow(c) { co = c; co.yield('new'); }" +
				"property p { getter { return co.yield('get'); } setter (x) { co.yield(x); } } }")!;
			var c = new Coroutine(function (co) { var s = new Slow(co); s.p += 1; return "end"; });
			log(c.resume(), c.resume(), c.resume(41), c.resume());`, "new get 42 end"},
		{"through natives", `
			var c = new Coroutine(function (co) {
				global.co = co;
				var list = [2, 1];
				list.sort(function (a, b) { return global.co.yield("sort"); });
				log(list.join("<"), "global.co.yield('eval')"!, viaGo(co.yield, "direct"));
			});
			c.resume(); log(c.resume(true)); log(c.resume("e")); c.resume("d"); log(c.alive);`, "eval direct 1<2 e d 0"},
		{"two interleave through natives", `
			var body = function (co, name) { for (var i = 0; i < 2; i++) viaGo(function (co, v) { co.yield(v); }, co, name + i); };
			var a = new Coroutine(body), b = new Coroutine(body);
			log(a.resume("a"), b.resume("b"), a.resume(), b.resume()); a.resume(); b.resume(); log(a.alive, b.alive);`, "a0 b0 a1 b1 0 0"},
		{"nested", `
			var outer = new Coroutine(function (co) {
				var inner = new Coroutine(function (co) { co.yield(1); co.yield(2); return 3; });
				while (inner.alive) co.yield(inner.resume() * 10);
				return "end";
			});
			while (outer.alive) log(outer.resume());`, "10 20 30 end"},
		{"an exception reaches the resumer", `
			var c = new Coroutine(function (co) { try { co.yield(); throw "x"; } finally { log("f"); } });
			c.resume(); try { c.resume(); } catch (e) { log(e, c.alive); }`, "f x 0"},
		{"misuse", `
			global.c = new Coroutine(function (co) { attempt(co.resume); (new Coroutine(function (i, o) { attempt(o.yield); })).resume(co); });
			attempt(c.yield); c.resume(); attempt(c.resume); attempt(function () { new Coroutine(1); });`,
			"only the running coroutine can yield the coroutine is already running only the running coroutine can yield " +
				"the coroutine has finished cannot convert the number 1 to a function"},
		{"a finalizer cannot yield", `
			(new Coroutine(function (co) {
				global.co = co;
				var o = new Noisy(""); o.finalize = function () { attempt(global.co.yield); }; o = void;
			})).resume();`, "a finalizer or an event cannot yield the coroutine that it interrupted"},
		{"its locals stay alive", `
			var c = new Coroutine(function (co) { var kept = new Noisy("kept"); co.yield(); log(kept.name); });
			c.resume(); new Noisy("other"); log("paused"); c.resume(); log("end");`, "~other paused kept ~kept end"},
		{"dropping runs finalizers but no finally", `
			var c = new Coroutine(function (co) { var kept = new Noisy("kept"); try { co.yield(); } finally { log("f"); } });
			c.resume(); c = void; log("end");`, "~kept end"},
		{"dropping inside a native", `
			var c = new Coroutine(function (co) {
				var kept = new Noisy("kept");
				try { viaGo(function (co) { co.yield(); }, co); } catch { log("c"); } finally { log("f"); }
			});
			c.resume(); log("paused"); c = void; log("end");`, "paused ~kept end"},
		{"invalidated while it runs", `
			var c = new Coroutine(function (co) { invalidate co; attempt(function () { throw new Exception("on"); }); co.yield(); });
			try { c.resume(); } catch (e) { log(e.message); }`, "on the object has been invalidated"},
		{"a native as the body", `var c = new Coroutine(Math.abs); try { c.resume(); } catch { log(c.alive); }`, "0"},
		{"the body keeps its this", `
			var c = new Coroutine(function (co) { co.yield(name); return name; } incontextof (new Noisy("n")));
			log(c.resume()); log(c.resume()); c = void; log("end");`, "n ~n n end"},
	}
}

func TestGamesOwnCoroutineWins(t *testing.T) {
	for _, declaration := range []string{
		"class Coroutine { var mine = 1; }",
		"function Coroutine() {} Coroutine = Own; class Own { var mine = 1; }",
		"class Own { var mine = 1; } var Coroutine = Own;",
	} {
		newMachine().expect(t, declaration+"log((new Coroutine()).mine);", "1")
	}
}

func TestCoroutineFromGo(t *testing.T) {
	m := newMachine()
	var waiting []*script.Coroutine
	m.CoroutineClass().Action("wait", 0, func(co *script.Coroutine, _ *script.Call) error {
		waiting = append(waiting, co)
		return co.Yield(script.Void())
	})
	m.Global().Function("spawn", 1, func(c *script.Call) (script.Value, error) {
		co, err := c.VM.NewCoroutine(c.Args[0])
		if err != nil {
			return script.Void(), err
		}
		co.Object().Retain()
		return co.Resume(script.Void())
	})
	m.expect(t, "spawn(function (co) { log(co.wait());\nnothing(); }); log('spawned');", "spawned")
	_, err := waiting[0].Resume(script.Int(7))
	if e, ok := errors.AsType[*script.Error](err); !ok || e.Line != 2 || m.logged[1] != "7" || waiting[0].Alive() {
		t.Errorf("logged %q, error %v", m.logged, err)
	}
}

func TestSuspendedCoroutinesAreSmall(t *testing.T) {
	const count, budget = 100_000, 200 << 20
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	goroutines := runtime.NumGoroutine()
	m := newMachine()
	m.Global().Put("count", script.Int(count))
	m.expect(t, `
		function pause(co, v) { try { return co.yield(v); } finally { } }
		var all = [];
		for (var i = 0; i < count; i++) {
			all[i] = new Coroutine(function (co, n) { var name = "actor" + n; return pause(co, name) + n; });
			all[i].resume(i);
		}`, "")
	runtime.GC()
	runtime.ReadMemStats(&after)
	used := after.HeapInuse + after.StackInuse - before.HeapInuse - before.StackInuse
	t.Logf("%d MB", used>>20)
	if used > budget/2 { // the collector lets the heap double
		t.Errorf("%d coroutines take %d MB", count, used>>20)
	}
	if extra := runtime.NumGoroutine() - goroutines; extra > 0 {
		t.Errorf("%d goroutines are left", extra)
	}
	m.expect(t, "var sum = 0; for (var i = 0; i < count; i++) sum += all[i].resume(1); log(sum);", "5000050000")
}
