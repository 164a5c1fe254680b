package script_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/krkr/krkr/script"
)

func TestFinally(t *testing.T) { runCases(t, finallyCases()) }
func TestBlocks(t *testing.T)  { runCases(t, blockCases()) }
func TestGoto(t *testing.T)    { runCases(t, gotoCases()) }

func finallyCases() []scriptCase {
	return []scriptCase{
		{"after the body", `try { log(1); } catch { log(2); } finally { log(3); } log(4);`, "1 3 4"},
		{"after the catch", `try { throw "x"; } catch (e) { log(e); } finally { log("f"); }`, "x f"},
		{"when the catch throws", `try { try { throw 1; } catch { throw 2; } finally { log("f"); } } catch (e) { log(e); }`, "f 2"},
		{"for an engine's error", `try { try { 1 % 0; } finally { log("f"); } } catch (e) { log(e.message); }`, "f division by zero"},
		{"a return has its value already", `log((function () { var n = 1; try { return n; } finally { n = 2; } })());`, "1"},
		{"its own return wins", `log((function () { try { throw 1; } finally { return 2; } })());`, "2"},
		{"its own exception wins", `try { try { throw 1; } finally { throw 2; } } catch (e) { log(e); }`, "2"},
		{"its own continue wins", `for (var i = 0; i < 2; i++) try { break; } finally { log(i); continue; }`, "0 1"},
		{"a loop inside it is its own", `try { for (;;) break; log(1); } finally { log(2); }`, "1 2"},
		{"a try inside the clause", `
			try { try { throw 1; } finally { try { throw 2; } catch (e) { log(e); } finally { log("f"); } } } catch (e) { log(e); }`, "2 f 1"},
		{"it keeps the exception alive", `
			try { try { throw new Noisy("e"); } finally { new Noisy("t"); } } catch (e) { log(e.name); }`, "~t e ~e"},
	}
}

func blockCases() []scriptCase {
	return []scriptCase{
		{"locals are shared", `{ var sum = 0; log(times(4) { |i| sum += i; }, sum); }`, "done 6"},
		{"parameters are shared", `(function (n) { times(2) { n *= 3; }; log(n); })(1);`, "9"},
		{"through two levels", `{ var s = ""; times(2) { |i| times(2) { |j| s += i + "" + j + ","; }; }; log(s); }`, "00,01,10,11,"},
		{"its own names hide the caller's", `{ var i = "i", v = "v"; times(1) { |i| var v = i; }; log(i, v); }`, "i v"},
		{"the last expression is its value", `log(guarded("g") { 6 * 7; });`, "g 42"},
		{"continue ends one round", `times(3) { |i| if (i == 1) continue; log(i); };`, "0 2"},
		{"break leaves the innermost call", `times(2) { |i| times(5) { |j| if (j) break; log(i); }; };`, "0 1"},
		{"a broken call is void", `log(typeof (times(2) { break; }));`, "void"},
		{"a loop inside it has its own break", `times(2) { |i| for (;;) break; log(i); };`, "0 1"},
		{"this and with are the caller's", `
			(function () { with (%[w: 2]) times(1) { log(t, .w); }; } incontextof %[t: 1, times: times])();`, "1 2"},
		{"a native takes it as an argument", `{ var list = [1, 3, 2], n = 0; list.sort() { |a, b| n++; a > b; }; log(list.join(""), n > 0); }`, "321 1"},
		{"it outlives its call", `
			var make = function () { var n = 0; return (function () b { return b; })() { ++n; }; };
			var a = make(), b = make(); a(); log(a(), b());`, "2 1"},
		{"each call has its own", `
			global.find = function (n) { times(1) { if (n) log(find(n - 1)); return n; }; }; log(find(2));`, "0 1 2"},
		{"a late return or break fails", `
			global.keep = function () b { return b; };
			attempt((function () { return keep() { return; }; })());
			attempt(keep() { break; });`, "the call that this block would leave has already ended the call that this block would leave has already ended"},
		{"catch does not see a break", `(function () b { try { b(); } catch { log("caught"); } })() { break; }; log("end");`, "end"},
		{"an absent block is void", `(function (a) b { log(typeof b); })(1, 2);`, "void"},
		{"shared objects are finalized", `(function () { var o = new Noisy("o"); times(1) { log(o.name); }; })(); log("end");`, "o ~o end"},
	}
}

func gotoCases() []scriptCase {
	return []scriptCase{
		{"forwards and backwards", `var i = 0; again: log(i); if (++i == 3) goto end; goto again; log("no"); end: log("end");`, "0 1 2 end"},
		{"past a declaration", `{ goto on; var v = 1; on: log(typeof v); }`, "void"},
		{"into a loop", `var i = 1; goto inside; for (; i < 3; i++) { log("top"); inside: log(i); }`, "1 top 2"},
		{"inside one try", `try { goto on; log("no"); on: log(1); } finally { log("f"); }`, "1 f"},
		{"back to just before a try", `var i = 0; again: try { if (!i++) goto again; } finally { log(i); }`, "1 2"},
		{"into a try", `goto inside; try { log("no"); inside: throw 1; } catch (e) { log(e); } finally { log("f"); }`, "1 f"},
		{"inside one finally clause", `try { } finally { times(1) { goto on; }; log("no"); on: log("f"); }`, "f"},
		{"a block has its own labels", `times(2) { |i| goto end; log("no"); end: log(i); }; end: log("end");`, "0 1 end"},
	}
}

// Each way out is taken through every nesting of up to three constructs.
func TestEveryExitFromEveryNesting(t *testing.T) {
	type construct struct {
		format string
		// logs: it logs its level on any way out. The rest say which exits end in it.
		logs, stopsBreak, stopsContinue, catches bool
	}
	constructs := []construct{
		{format: `try { %s } finally { log(%d); }`, logs: true},
		{format: `try { throw 0; } catch { %s } finally { log(%d); }`, logs: true},
		{format: `try { } finally { %s /* %d */ }`},
		{format: `try { %s } catch { /* %d */ }`, catches: true},
		{format: `for (var i%[2]d = 0; i%[2]d < 1; i%[2]d++) { %[1]s }`, stopsBreak: true, stopsContinue: true},
		{format: `switch (%[2]d) { case %[2]d: %[1]s }`, stopsBreak: true},
		{format: `guarded(%[2]d) { %[1]s };`, logs: true, stopsBreak: true, stopsContinue: true},
		{format: `viaGo() { %s /* %d */ };`, stopsBreak: true, stopsContinue: true},
		{format: `viaCoroutine() { %s /* %d */ };`, stopsBreak: true, stopsContinue: true},
	}
	exits := []struct {
		statement, uncaught string
		endsIn              func(construct) bool
	}{
		{"", "", nil},
		{"break;", "out", func(c construct) bool { return c.stopsBreak }},
		{"continue;", "out", func(c construct) bool { return c.stopsContinue }},
		{"throw 'thrown';", "thrown", func(c construct) bool { return c.catches }},
		{"goto out;", "out", func(construct) bool { return false }},
		{"return 'returned';", "returned", func(construct) bool { return false }},
	}
	m := newMachine()
	m.expect(t, prelude, "")
	for _, exit := range exits {
		var nest func(source string, logged []string, leaving bool, level int)
		nest = func(source string, logged []string, leaving bool, level int) {
			outcome := "end"
			if leaving {
				outcome = exit.uncaught
			}
			m.expect(t, fmt.Sprintf(`try { log((function () { do { %s return "end"; } while (0); out: return "out"; })()); } catch (e) { log(e); }`, source),
				strings.Join(append(logged, outcome), " "))
			for _, c := range constructs[:min(3-level, 1)*len(constructs)] {
				logged, stillLeaving := logged[:len(logged):len(logged)], leaving && !exit.endsIn(c)
				if c.logs {
					logged = append(logged, fmt.Sprint(level))
				}
				if !stillLeaving {
					logged = append(logged, "on")
				}
				nest(fmt.Sprintf(c.format, source, level)+` log("on");`, logged, stillLeaving, level+1)
			}
		}
		nest(exit.statement, nil, exit.endsIn != nil, 0)
	}
}

func TestMisusedExtensionsAreSyntaxErrors(t *testing.T) {
	for source, want := range map[string]string{
		"goto nowhere;":                      "there is no label nowhere",
		"a: ; a: ;":                          "the label a is defined twice",
		"a: ; (function () { goto a; })();":  "there is no label a",
		"goto a; f() { a: ; };":              "there is no label a",
		"goto a; try { } finally { a: ; }":   "goto cannot enter",
		"try { goto a; } catch (e) { a: ; }": "goto cannot enter",
		"with (1) { a: ; } f() { goto a; };": "goto cannot enter",
		"try { } log(1);":                    "expected",
	} {
		if _, err := newMachine().run(source); !errors.Is(err, script.ErrSyntax) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", source, err)
		}
	}
}
