package kag

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/krkr/krkr/script"
)

// open returns a parser at the start of a.ks, which holds text.
func open(t testing.TB, text string, options Options) *script.Object {
	vm, scenario := script.New(), NewScenario(text)
	options.Load = func(storage string) (*Scenario, error) {
		if storage != "a.ks" {
			return nil, fs.ErrNotExist
		}
		return scenario, nil
	}
	Install(vm, options)
	_, err := vm.Exec(script.Source{Text: `var p = new KAGParser(); p.ignoreCR = p.multiLineTagEnabled = true; p.loadScenario("a.ks");`})
	if err != nil {
		t.Fatal(err)
	}
	p, _ := vm.Global().Raw("p")
	return p.Object()
}

// readAll spells a character as itself, and any other tag as its name in brackets.
func readAll(p *script.Object) (string, error) {
	var text strings.Builder
	for {
		tag, err := p.Call("getNextTag")
		if err != nil || tag.IsVoid() {
			return text.String(), err
		}
		name, _ := tag.Object().Raw("tagname")
		if char, found := tag.Object().Raw("text"); found {
			text.WriteString(char.String())
		} else {
			fmt.Fprintf(&text, "[%s]", name)
		}
	}
}

// The recorded conformance cases hold what the originals do. These go beyond them.
func TestBeyondTheOriginal(t *testing.T) {
	for text, want := range map[string]string{
		"[jump target=*end]a\n*end \t\nb":                              "b",
		"[jump target=*end]\n*end \na\n*end\nb":                        "b",
		"[iscript]\nx\n[endscript] \na\n@iscript\n@endscript\t\nb":     "ab",
		`[emb exp="'[t]x'" escape=false][emb exp="'[t]'" escape=1]`:    "[t]x[t]",
		"[macro name=m]<[endmacro]\n@emb escape=0 exp=\"'[m][m]'\"\nz": "<<z",
	} {
		if got, err := readAll(open(t, text, Options{Extended: true})); got != want || err != nil {
			t.Errorf("%q gave %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestRunawayScenariosAreStopped(t *testing.T) {
	for text, want := range map[string]string{
		"[macro name=m][m][endmacro][m]":                                   "a.ks:1: macros are nested more than 4096 deep",
		"*a\n[call target=*a]":                                             "calls are nested more than 100000 deep",
		"[pmacro name=p p p][t p]":                                         "a.ks:1: a parameter macro expands without end",
		"@t \\\n" + strings.Repeat("; \\\n", 2000):                         "a tag goes on for too many lines",
		"[macro name=m][m]" + strings.Repeat("x", 1<<20) + "[endmacro][m]": "a.ks:1: the line has grown past 16 MiB",
		`[emb escape=0 exp="global.e = '[emb escape=0 exp=global.e]'"]`:    "a.ks:1: the line's macros and embs expand without end",
	} {
		if _, err := readAll(open(t, text, Options{Extended: true})); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %s", text, err, want)
		}
	}
}

func TestTooManyLinesAreRefused(t *testing.T) {
	vm := script.New()
	Install(vm, Options{Load: func(string) (*Scenario, error) { return NewScenario(strings.Repeat("\r", MaxLines+1)), nil }})
	_, err := vm.Exec(script.Source{Text: `(new KAGParser()).loadScenario("a.ks");`})
	if err == nil || !strings.Contains(err.Error(), "a.ks has more than 4194304 lines") {
		t.Error(err)
	}
}

// FuzzParser reads a scenario, and stores and restores the parser on the way.
func FuzzParser(f *testing.F) {
	f.Add("*a|A\n[macro name=m][t * v=%x|1]雪[endmacro]\n[if exp=0]a[elsif exp=1][m x=&2][endif]\\\n@call target=*b\n*b\n[emb exp=\"'[['\"][return]", false)
	f.Add("[pmacro name=p a=`&1][t p \\\n; b='c']\n[iscript]\nx\n[endscript]\n[emb exp=1 escape=0][jump storage=a.ks cond=0]", true)
	f.Fuzz(func(t *testing.T, text string, extended bool) {
		// Loops in TJS are not the parser's to stop.
		if text == "" || strings.Contains(text, "function") {
			return
		}
		var p *script.Object
		steps := 0
		p = open(t, "\n"+text, Options{Extended: extended, Progress: func(Position) {
			if steps++; steps > 2000 {
				p.VM().Interrupt(errors.New("enough"))
			}
		}})
		for i := range 300 {
			tag, err := p.Call("getNextTag")
			if err != nil || tag.IsVoid() {
				return
			}
			if tag.Object() == nil || !tag.Object().Has("tagname") {
				t.Fatalf("getNextTag gave %v", tag)
			}
			if i%50 == 7 {
				stored, err := p.Call("store")
				if err != nil {
					t.Fatal(err)
				}
				_, _ = p.Call("restore", stored) // the scenario's own expressions may have spoilt its label
			}
		}
	})
}

// BenchmarkScenario shows that time and memory grow as the scenario does.
func BenchmarkScenario(b *testing.B) {
	for _, lines := range []int{2000, 20_000, 200_000} {
		var text strings.Builder
		text.WriteString("[macro name=say][name text=%who][voice *][endmacro][jump target=*p0]\n*sub\n[return]\n")
		for i := range lines / 5 {
			fmt.Fprintf(&text, "*p%d|Page\n[say who=雪 id=%[1]d][if exp=\"%[1]d %% 2\"][call target=*sub][endif]\n吾輩は猫である。名前はまだ無い。[l]\n;note\n@jump target=*p%d\n", i, i+1)
		}
		fmt.Fprintf(&text, "*p%d\n", lines/5)
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := readAll(open(b, text.String(), Options{})); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
