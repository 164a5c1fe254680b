package bytecode

import (
	"errors"
	"strings"
	"testing"

	"github.com/krkr/krkr/script"
	"github.com/krkr/krkr/script/library"
)

func newVM() *script.VM {
	vm := script.New()
	library.Install(vm, library.Options{})
	return vm
}

func compiled(t testing.TB, source string) []byte {
	t.Helper()
	data, err := Compile(newVM(), script.Source{Text: source})
	if err != nil {
		t.Fatalf("%.200s: %v", source, err)
	}
	return data
}

// samples are what the conformance cases, which engine's tests run from bytecode, have little of.
func samples() map[string]string {
	return map[string]string{
		`var s = ""; for (var i = 0; i < 4; i++) try { try { if (i == 1) continue; if (i == 3) break; throw i; }
			catch (e) { s += e; throw "!"; } } catch (e) { s += e; } return s;`: "0!2!",
		`{ var n = 0; again: try { if (++n < 3) goto again; throw n; } catch (e) { return e; } }`: "3",
		`function f(x) { switch (x) { default: x += 10; case 1: x++; break; case 2: return 0; } return x; }
			return [f(1), f(2), f(5)].join(" ");`: "2 0 16",
		`class A { function f { return 1; } } class B { function f { return 2; } } var pick = 0;
			class C extends pick ? A : B { var n = pick || 7; function f { return super.f() + n; } } return (new C()).f();`: "3",
		`function outer { function inner { return 4; } class K { var v = 5; } return inner(); }
			return "" + outer() + outer.inner() + (new outer.K()).v;`: "445",
		`{ var s = "5", t = s++, u = 0; u ||= 3; return [t, s, u, !s, s && t, -0x80000001].join(" "); }`:         "5 6 1 0 1 -2147483649",
		`function f(a = 2, *) { return [].push(a, *); } function g { return f(...); } return g(void, 1, 1);`:     "3",
		`return [].push(` + strings.Repeat("1 + 1, ", 99) + `2);`:                                                "100",
		`var a = 1; return ` + strings.Repeat("a + ", 4999) + `a;`:                                               "5000",
		`return ` + strings.Repeat("[", 100) + "7" + strings.Repeat("]", 100) + strings.Repeat("[0]", 100) + ";": "7",
	}
}

func TestCompiledScriptsRun(t *testing.T) {
	for source, want := range samples() {
		if got, err := Exec(newVM(), script.Source{}, compiled(t, source)); err != nil || got.String() != want {
			t.Errorf("%.300s\n got %v, %v\nwant %s", source, got, err, want)
		}
	}
}

func TestExpressionRunsInItsContext(t *testing.T) {
	vm := newVM()
	context := vm.NewObject()
	context.Put("n", script.Int(20))
	data, err := CompileExpression(vm, script.Source{Text: "n + 1"})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := Exec(vm, script.Source{Context: context}, data); err != nil || got.String() != "21" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestWhatTheFormatCannotHold(t *testing.T) {
	for source, want := range map[string]string{
		"\ntry {} finally {}":  "a.tjs:2: bytecode cannot hold finally",
		"f() { |x| };":         "a.tjs:1: bytecode cannot hold a block argument",
		"function f() body {}": "a.tjs:1: bytecode cannot hold a block parameter",
		"goto nowhere;":        "a.tjs:1: there is no label named nowhere",
		"break;":               "a.tjs:1: break has nothing to leave",
		"1 = 2;":               "a.tjs:1: this expression cannot be assigned to",
		"a b":                  `a.tjs:1: expected ";", found "b"`,
		"if (a) {" + strings.Repeat("f();", 10000) + "}": "a.tjs:1: the script is too large for bytecode",
	} {
		_, err := Compile(newVM(), script.Source{Name: "a.tjs", Text: source})
		if _, ok := errors.AsType[*script.Error](err); !ok || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", source, err, want)
		}
	}
}

func TestDamagedFilesRunNothing(t *testing.T) {
	const source = `global.ran = 1; function f { return function { return 1; }; }`
	code := func(words ...opcode) func(*file) {
		return func(f *file) {
			f.objects[1].code = nil
			for _, word := range words {
				f.objects[1].code = append(f.objects[1].code, int16(word))
			}
		}
	}
	for want, damage := range map[string]func(*file){
		"unknown instruction 999":       code(999),
		"there is no code word":         code(opCopy, 1),
		"no instruction starts at 1":    code(opJump, 1),
		"there is no constant 50":       code(opConst, 1, 50),
		"an instruction overwrites":     code(opClear, regThis),
		"there is no try block":         code(opLeaveTry),
		"crosses the edge of a try":     code(opEnterTry, 3, 1, opReturn),
		"there is no object 9":          func(f *file) { f.top = 9 },
		"object 1 is of the wrong kind": func(f *file) { f.top = 1 },
		"there is no string 99":         func(f *file) { f.objects[1].name = 99 },
		"used too many times":           func(f *file) { f.objects[2].code, f.objects[2].constants = f.objects[1].code, f.objects[1].constants },
		"too many parameters":           func(f *file) { f.objects[1].params = 1 << 30 },
	} {
		f := readFile(compiled(t, source))
		damage(f)
		vm := newVM()
		_, err := Exec(vm, script.Source{Name: "a.tjs"}, f.bytes())
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "a.tjs: ") || vm.Global().Has("ran") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	whole := compiled(t, source)
	for length := range whole {
		if _, err := load(whole[:length]); err == nil {
			t.Errorf("the first %d bytes were accepted", length)
		}
	}
}

// FuzzLoad also hands what it accepts to the VM's compiler, and interrupts the run.
func FuzzLoad(f *testing.F) {
	for source := range samples() {
		if len(source) < 300 {
			f.Add(compiled(f, source))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		vm := script.New()
		vm.Interrupt(errors.New("stop"))
		if _, err := Exec(vm, script.Source{Name: "a.tjs"}, data); err != nil && !script.IsAbort(err) && !strings.Contains(err.Error(), "a.tjs") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
