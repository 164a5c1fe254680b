package script_test

import (
	"strings"
	"testing"

	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/library"
)

// machine is a VM with the library, and a log(...) that scripts report to.
type machine struct {
	*script.VM
	logged []string
}

func newMachine() *machine {
	m := &machine{VM: script.New()}
	library.Install(m.VM, library.Options{})
	m.Global().Function("log", 0, func(c *script.Call) (script.Value, error) {
		for i := range c.Args {
			m.logged = append(m.logged, c.String(i))
		}
		return script.Void(), nil
	}).Function("viaGo", 1, func(c *script.Call) (script.Value, error) {
		return c.VM.Call(c.Args[0], c.Args[1:]...)
	})
	return m
}

// run returns what source logs, separated by spaces.
func (m *machine) run(source string) (string, error) {
	m.logged = nil
	err := m.Scope(func() error {
		_, err := m.Exec(script.Source{Name: "test.tjs", Text: source})
		return err
	})
	return strings.Join(m.logged, " "), err
}

func (m *machine) expect(t testing.TB, source, want string) {
	t.Helper()
	if got, err := m.run(source); err != nil || got != want {
		t.Errorf("%.600s\nlogged %q, error %v\nwant   %q", source, got, err, want)
	}
}

// prelude is what the cases of a table may use.
const prelude = `
function times(n) body { for (var i = 0; i < n; i++) body(i); return "done"; }
function guarded(name) body { try { return body(); } finally { log(name); } }
function viaCoroutine() body { return (new Coroutine(body)).resume(); }
function attempt(f) { try { f(); log("no error"); } catch (e) { log(e.message); } }
class Noisy {
	var name;
	function Noisy(n) { name = n; }
	function finalize() { log("~" + name); }
}`

type scriptCase struct{ name, source, want string }

// runCases runs each source as a script, and again as the body of a function.
func runCases(t *testing.T, cases []scriptCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			for _, source := range []string{c.source, "(function () {" + c.source + "\n})();"} {
				m := newMachine()
				m.expect(t, prelude, "")
				m.expect(t, source, c.want)
			}
		})
	}
}
