package syntax

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"strings"
	"testing"
)

// dump spells a tree without its lines, so that two sources can be compared.
func dump(v reflect.Value) string {
	var parts []string
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() {
			return "nil"
		}
		return dump(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, dump(v.Index(i)))
		}
	case reflect.Struct:
		parts = append(parts, v.Type().Name())
		for field, value := range v.Fields() {
			if field.Name != "At" && !value.IsZero() {
				parts = append(parts, field.Name+":"+dump(value))
			}
		}
	default:
		return fmt.Sprint(v)
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func tree(t *testing.T, source string) string {
	t.Helper()
	file, err := Parse(source, nil)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return dump(reflect.ValueOf(file.Body))
}

func TestEquivalentSources(t *testing.T) {
	for _, pair := range [][2]string{
		{`a || b && c | d ^ e & f == g < h << i + j * k;`, `a || (b && (c | (d ^ (e & (f == (g < (h << (i + (j * k)))))))));`},
		{`a - b - c;`, `(a - b) - c;`},
		{`a ? b : c = d = e;`, `(a ? b : c) = (d = e);`},
		{`a, b if c if d;`, `(a, b) if (c if d);`},
		{`!a instanceof b + c;`, `(!(a instanceof b)) + c;`},
		{`a incontextof b.c isvalid;`, `isvalid (a incontextof (b.c));`},
		{`(int)a.b; (int a).b;`, `int (a.b); (int(a)).b;`},
		{`new a.b().c();`, `new (a.b().c)();`},
		{`f(, 1,); [,];`, `f(void, 1, void); [void, void];`},
		{`%[a: 1, b => 2,];`, `%["a", 1, b, 2];`},
		{`@"a&x;${ @'&y;' }$";`, `"a" + string x + string(string y) + "$";`},
		{"'a' 'b\r\n\\x3042\\0101\\0';", `"ab\nあA";`},
		{`"\xd83d\xde00";`, `"😀";`},
		{`0x1.8p1; 017; 0b11; 1e 2; 00.5; 0xffffffffffffffff;`, `3.; 15; 3; 100.; .625; 18446744073709551615;`},
		{`<% 1, 2 /* 3 */ 3 4 %>;`, `<%012304%>;`},
		{`var a: int = 1; function f(b: T = 2, c: T*): void {}`, `const a = 1; function f(b = 2, c*) {}`},
		{"#!krkr\na /* /* */ /*/ */;\x00(", `a;`},
		{`@set(a = 2 * 3) @if(a == 6) x; @if(0) @if(1) ( @endif @endif @endif`, `x;`},
		{`f() { || a; };`, `f() { a; };`},
	} {
		if got, want := tree(t, pair[0]), tree(t, pair[1]); got != want {
			t.Errorf("%s\n got %s\nwant %s", pair[0], got, want)
		}
	}
}

func TestTrees(t *testing.T) {
	for source, want := range map[string]string{
		`f(a*, *);`:                   `Args:((Arg Value:(Name Name:a) Spread:true) (Arg Spread:true))`,
		`f(...);`:                     `Forward:true`,
		`x = /=\/[a]/gi;`:             `(RegExp Pattern:=\/[a] Flags:gi)`,
		`.class;`:                     `(Member Name:class)`,
		`(const)[-1, (const)%[]];`:    `(Array Elems:((Int Value:-1) (Dict Const:true)) Const:true)`,
		`function f(n) body {}`:       `Params:((Param Name:n)) BlockParam:body`,
		`f() { |i, r*| break; };`:     `Block:(Func Params:((Param Name:i)) HasRest:true Rest:r Body:((Break)))`,
		`class A extends f() { a; }`:  `Extends:((Call Callee:(Name Name:f))) Body:(`,
		`a: goto a;`:                  `(Label Name:a) (Goto Label:a)`,
		`try {} finally {}`:           `(Try Body:(Block) Finally:(Block))`,
		`try ; catch (e) ; finally ;`: `(Try Body:(Empty) CatchName:e Catch:(Empty) Finally:(Empty))`,
		`if (a) if (b) ; else ;`:      `Then:(If Test:(Name Name:b) Then:(Empty) Else:(Empty)))`,
	} {
		if got := tree(t, source); !strings.Contains(got, want) {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for source, want := range map[string]Error{
		"a;\r\nb;\rc d":                         {3, `expected ";", found "d"`, false},
		"var int;":                              {1, `expected a name, found the reserved word "int"`, false},
		"new A;":                                {1, `expected the arguments of "new", found ";"`, false},
		"(const)[a];":                           {1, `expected a constant, found "a"`, false},
		"0x;":                                   {1, "malformed number", false},
		"`":                                     {1, "unexpected character '`'", false},
		"@endif":                                {1, "@endif without @if", false},
		"@set(1 % 0)":                           {1, "division by zero in @set or @if", false},
		"a +":                                   {1, "expected an expression, found the end of the script", true},
		"\nif (a) {\n\n":                        {2, `a "{" is never closed`, true},
		"'a\n":                                  {1, "a string is never closed", true},
		"/* /* */":                              {1, "a comment is never closed", true},
		strings.Repeat("a+", 2*MaxChain):        {1, "more than 100000 operators are chained", false},
		strings.Repeat("(", 2*MaxDepth):         {1, "the script nests more than 1000 levels deep", false},
		"@if(" + strings.Repeat("!", 1e4) + ")": {1, "the expression of an @set or @if nests too deeply", false},
	} {
		var got *Error
		if _, err := Parse(source, nil); !errors.As(err, &got) || *got != want {
			t.Errorf("%.30q: got %+v, want %+v", source, got, want)
		}
	}
}

func TestEveryKindOfNestingIsLimited(t *testing.T) {
	for _, unit := range []string{"-~", "{", "[", "a=", "a?b:", "a if ", "a incontextof ", "a instanceof ", "(const)[",
		"f(){", "function f(){", `@"&`, "while(1)", "%[a:", "new (", "(int)", "a<->", "class a{", "function(a="} {
		if _, err := Parse(strings.Repeat(unit, 2*MaxDepth), nil); err == nil || !strings.Contains(err.Error(), "nests") {
			t.Errorf("%s: %v", unit, err)
		}
	}
}

func TestLongFlatScriptsParse(t *testing.T) {
	tree(t, strings.Repeat("if (a) b; else ", 2*MaxDepth)+";")
	if _, err := Parse("["+strings.Repeat("f(1),", 2*MaxChain)+"];", nil); err != nil {
		t.Error(err)
	}
}

func TestDefinesPersist(t *testing.T) {
	defines := Defines{"a": 4}
	file, err := Parse("@set(b = a + 1, c = 1 | 2)", defines)
	if err != nil || !file.Preprocessed || !maps.Equal(defines, Defines{"a": 4, "b": 5, "c": 1}) {
		t.Errorf("got %v, %v, %v", file, defines, err)
	}
}

func TestEvalForms(t *testing.T) {
	for _, c := range []struct {
		parse        func(string, Defines) (*File, error)
		source, want string
	}{
		{ParseExpression, "", "return;"},
		{ParseExpression, "a; b // c", "return a; b;"},
		{ParseStatements, "if (a) b; c", "if (a) b; c;"},
	} {
		file, err := c.parse(c.source, nil)
		if err != nil || dump(reflect.ValueOf(file.Body)) != tree(t, c.want) {
			t.Errorf("%q: got %v, %v", c.source, file, err)
		}
	}
}

const sample = `class Mover extends Base {
	var speed = 1.5, path = [%[x: 0, y: 0x10]]; // where to go
	function step(tick, rest*) {
		for (var i = 0; i < path.count; i++) if (path[i].x >= tick && !done) layer.setPos(path[i].x * speed, "top");
		switch (tick) { case 1: return @"at &tick;"; default: /a+/.test(<% 01 %>); }
	}
}
`

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add(`@if(a = 1) try { f() { |i| goto x; }; } finally { x: (const)%["a", -1]; } @endif`)
	f.Fuzz(func(t *testing.T, source string) {
		file, err := Parse(source, nil)
		var fault *Error
		if file == nil && (!errors.As(err, &fault) || fault.Line < 1 || fault.Line > len(source)+1) {
			t.Errorf("no tree, and the error is %v", err)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	source := strings.Repeat(sample, 500)
	b.SetBytes(int64(len(source)))
	for b.Loop() {
		if _, err := Parse(source, nil); err != nil {
			b.Fatal(err)
		}
	}
}
