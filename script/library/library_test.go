package library

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/krkr/krkr/script"
)

// memoryFiles keeps text as WTF-8, and ignores modes.
type memoryFiles map[string][]byte

func (m memoryFiles) ReadBinary(name, _ string) ([]byte, error) {
	if data, ok := m[name]; ok {
		return data, nil
	}
	return nil, fs.ErrNotExist
}

func (m memoryFiles) ReadText(name, mode string) (string, error) {
	data, err := m.ReadBinary(name, mode)
	return string(data), err
}

func (m memoryFiles) WriteBinary(name, _ string, data []byte) error {
	m[name] = data
	return nil
}

func (m memoryFiles) WriteText(name, mode, text string) error {
	return m.WriteBinary(name, mode, []byte(text))
}

func newVM(files memoryFiles) *script.VM {
	vm := script.New()
	tokyo := time.FixedZone("JST", 9*60*60)
	Install(vm, Options{Files: files, Random: rand.NewPCG(1, 2),
		Now: func() time.Time { return time.Date(2020, 2, 29, 23, 4, 5, 6e8, tokyo) }})
	return vm
}

func run(t testing.TB, vm *script.VM, source string) string {
	t.Helper()
	v, err := vm.Exec(script.Source{Name: "test", Text: source})
	if err != nil {
		t.Fatalf("%.200s: %v", source, err)
	}
	return v.String()
}

// The recorded conformance cases hold what the original does. These are the
// points at which it has no answer, or a defect.
func TestBeyondTheOriginal(t *testing.T) {
	for source, want := range map[string]string{
		`var d = new Date(); return [d.getTime(), d.getDate(), d.getHours(), Date.getTimezoneOffset()].join(" ");`:                "1582985045000 29 23 -540",
		`return (new Date("1970/01/01 09:00")).getTime();`:                                                                        "0",
		`return (new Date(2100, 0, 1)).getYear();`:                                                                                "2100",
		`return (new Date("2011/02/03 12:05 PM")).getHours() + " " + (new Date("2011/02/03 12:05 AM")).getHours();`:               "12 0",
		`return "%7.5s|".sprintf("ab");`:                                                                                          "     ab|",
		`return "abc".indexOf("a", -5) + " " + "あいういえ".indexOf("いえ") + " " + "abc".indexOf("あ");`:                                 "0 3 -1",
		`var a = "あ".repeat(1 << 14) + "bあ"; return ("あ".repeat(1 << 20) + a).indexOf(a) + " " + "あ".repeat(1 << 20).indexOf(a);`: "1048576 -1",
		`return "あ,いa".split(",a").join("|") + "aあ".toUpperCase().reverse().repeat(2);`:                                           "あ|い|あAあA",
		`return /(?<=a)(?<n>b)(c)/.match("abc").join("|");`:                                                                       "bc|b|c",
		`return /\<\p{Hiragana}+\>/.match("<あい>")[0];`:                                                                            "<あい>",
		`var a = [3, 1, 2]; a.sort(function (x, y) { a.clear(); return x < y; }); return a.join("");`:                             "123",
		`var a = [3, 1, 2]; a.sort(function { return true; }); a.sort(); return a.join("");`:                                      "123",
		`var a = [2, 1, 3]; try { a.sort(function { throw 0; }); } catch {} return a.join("");`:                                   "213",
		`var a = [1, [2]]; a.assignStruct(a); return a[1][0];`:                                                                    "2",
		`[5e-324].saveStruct("f"); return [].loadStruct("f")[0] === 5e-324;`:                                                      "1",
		`[1, [2]].saveStruct("f", "b"); var a = [9]; return (a.loadStruct("f") === a) + a[1][0];`:                                 "3",
		`(Dictionary.saveStruct incontextof %[k: 4])("f", "b"); return Dictionary.loadStruct("f").k;`:                             "4",
		`(Dictionary.saveStruct incontextof %[k: 4])("f"); var d = %[old: 1];
		 (Dictionary.loadStruct incontextof d)("f"); return d.k + typeof d.old;`: "4undefined",
	} {
		if got := run(t, newVM(memoryFiles{}), source); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestBadInputIsAnError(t *testing.T) {
	const deep = `var a = []; for (var i = 0; i < 600; i++) a = [a];`
	const wide = `var a = []; a.count = 3000; var b = []; for (var i = 0; i < 3000; i++) b.add(a);`
	for source, want := range map[string]error{
		`"abc".repeat(0x7fffffff);`:                       errTooLong,
		`"\x01".repeat(1 << 25 | 1).escape();`:            errTooLong,
		`[1, 2].pack("Cx999999999999C");`:                 errTooLong,
		`"%99999999999999999999d".sprintf(1);`:            errFormat,
		deep + `a.saveStruct("f");`:                       errStructureDepth,
		deep + `a.saveStruct("f", "b");`:                  errStructureDepth,
		deep + `[].assignStruct(a);`:                      errStructureDepth,
		wide + `b.saveStruct("f", "b");`:                  errStructureSize,
		`[].saveStruct("f"); Dictionary.loadStruct("f");`: errOtherContainer,
		`Dictionary.clear();`:                             errNotDictionary,
		`var s = (new Math.RandomGenerator(1)).serialize(); s.left = 700; new Math.RandomGenerator(s);`: errGeneratorState,
	} {
		if _, err := newVM(memoryFiles{}).Exec(script.Source{Text: source}); !errors.Is(err, want) {
			t.Errorf("%s\n got %v\nwant %v", source, err, want)
		}
	}
}

func TestEndlessBacktrackingIsStopped(t *testing.T) {
	s := searcher{timeLimit: time.Millisecond}
	program, err := s.program(`^(a|aa|\1a)+(?=b)\1$`, false)
	if err == nil {
		_, _, err = s.search(program, script.String(strings.Repeat("a", 200)+"cb"), 0, false)
	}
	if !errors.Is(err, errMatchTime) {
		t.Errorf("got %v", err)
	}
}

func TestSeedFixesRandomness(t *testing.T) {
	const source = `return Math.random() + " " + (new Math.RandomGenerator()).random32();`
	vm := newVM(nil)
	first := run(t, vm, source)
	if again, next := run(t, newVM(nil), source), run(t, vm, source); again != first || next == first {
		t.Errorf("first %s, with the same seed %s, next %s", first, again, next)
	}
}

func TestIntegerSortAgreesWithComparison(t *testing.T) {
	const source = `
		var g = new Math.RandomGenerator(1);
		for (var count = 1; count < 1000; count *= 3) for (var shift = 0; shift < 64; shift += 9) {
			var a = [], b = [];
			while (a.count < count) a.add(g.random64() >> shift);
			b.assign(a);
			a.sort("-");
			b.sort(function (x, y) { return x > y; });
			if (a.join(",") != b.join(",")) return count + " " + shift;
		}`
	if got := run(t, newVM(nil), source); got != "" {
		t.Errorf("they differ at count and shift %s", got)
	}
}

// FuzzSmallLanguages feeds formats, templates, patterns and dates.
func FuzzSmallLanguages(f *testing.F) {
	f.Add("%-5.2s %#x %*g", "text")
	f.Add("a2 H*C@3", "1f")
	f.Add(`([[:alpha:]\Q.]+)$`, "aあ")
	f.Add("Thu Feb 3 14:05:06 2011 JST", "")
	calls := []string{`a.sprintf(b, 3, 1.5)`, `[b, 1].pack(a)`, `<% 01 02 ff %>.unpack(a)`, `b.split(new RegExp(a))`,
		`b.replace(new RegExp(a, "g"), b)`, `new Date(a)`}
	f.Fuzz(func(t *testing.T, a, b string) {
		vm := newVM(nil)
		vm.Global().Put("a", script.String(a))
		vm.Global().Put("b", script.String(b))
		for _, call := range calls {
			if v, err := vm.Eval(script.Source{Text: call}); err == nil && v.IsVoid() {
				t.Errorf("%s gave neither a result nor an error", call)
			}
		}
	})
}
