package script_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/krkr/krkr/script"
)

// FuzzSource runs any text. It may fail, but only with a script's error, and the VM must still work.
func FuzzSource(f *testing.F) {
	for _, c := range slices.Concat(finallyCases(), blockCases(), gotoCases(), coroutineCases()) {
		f.Add(c.source)
	}
	f.Add(`@set (a = 1) @if (a) class A extends Array { var v = (const) %["k", <% 01 %>]; property p { getter { return *&v; } } } @endif
		with (new A()) switch (typeof .p) { case @"${1.5e3}&0x1f;": default: invalidate .v; delete .v; .add(/a+/g.exec("aa")*); }`)
	errSlow := errors.New("slow")
	f.Fuzz(func(t *testing.T, source string) {
		m := newMachine()
		m.expect(t, prelude, "")
		stopped := make(chan struct{})
		timer := time.AfterFunc(20*time.Millisecond, func() {
			m.Interrupt(errSlow)
			close(stopped)
		})
		_, err := m.run(source)
		if !timer.Stop() {
			<-stopped
			_ = m.Interrupted()
		}
		if _, ok := errors.AsType[*script.Error](err); err != nil && !ok && !errors.Is(err, errSlow) {
			t.Errorf("the error has no place: %v", err)
		}
		if v, err := m.Eval(script.Source{Text: "6 * 7"}); err != nil || v.String() != "42" || len(m.Stack(0)) != 0 {
			t.Errorf("afterwards: %v, %v, in %v", v, err, m.Stack(0))
		}
	})
}
