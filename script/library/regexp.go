package library

import (
	"errors"
	"strings"

	"github.com/dlclark/regexp2/v2"

	"github.com/krkr/krkr/script"
)

// regExp is the state of a RegExp object.
type regExp struct {
	// program is nil until there is a pattern, and then nothing matches.
	program *regexp2.Regexp
	global  bool
	start   int

	// The rest describe the last test or exec. groups is empty if that failed.
	searched            bool
	input, rightContext script.Value
	index, lastIndex    int
	groups              []span
	// matches is built from groups when a script first asks for it.
	matches script.Ref
}

func (l *library) installRegExp() {
	var last script.Ref
	empty := script.String("")
	class := script.NewClass(l.vm, "RegExp", func(c *script.Call) (*regExp, error) {
		re := &regExp{input: empty, rightContext: empty}
		if len(c.Args) == 0 {
			return re, nil
		}
		return re, l.compile(re, c.String(0), c.String(1))
	})
	class.Object().Property("last", func(*script.Call) (script.Value, error) { return last.Get(), nil }, nil)
	test := func(re *regExp, c *script.Call) (script.Value, error) {
		last.Set(c.This.Value())
		err := l.exec(re, c.Text(0))
		return script.Bool(len(re.groups) > 0), err
	}
	class.
		Action("compile", 1, func(re *regExp, c *script.Call) error { return l.compile(re, c.String(0), c.String(1)) }).
		Action("_compile", 1, l.compileLiteral).
		Method("test", 1, test).
		Method("exec", 1, func(re *regExp, c *script.Call) (script.Value, error) {
			if _, err := test(re, c); err != nil {
				return script.Void(), err
			}
			return re.lastMatches(c)
		}).
		Method("match", 1, func(re *regExp, c *script.Call) (script.Value, error) {
			text := c.Text(0)
			groups, err := l.firstMatch(re, text)
			return groupArray(l.vm, text, groups), err
		}).
		Method("replace", 2, l.replace).
		Method("split", 1, func(re *regExp, c *script.Call) (script.Value, error) {
			s := splitter{text: c.Text(0), skipEmpty: c.Bool(2), parts: l.vm.NewArray()}
			return s.parts.Value(), l.splitAtMatches(&s, re)
		}).
		Accessor("matches", (*regExp).lastMatches, nil).
		Property("start", func(re *regExp) script.Value { return script.Int(re.start) }, func(re *regExp, c *script.Call) error {
			re.start = c.Int(0)
			return nil
		}).
		Property("index", func(re *regExp) script.Value { return script.Int(re.index) }, nil).
		Property("lastIndex", func(re *regExp) script.Value { return script.Int(re.lastIndex) }, nil).
		Property("input", func(re *regExp) script.Value { return re.input }, nil).
		Property("lastMatch", func(re *regExp) script.Value { return re.group(0) }, nil).
		Property("lastParen", func(re *regExp) script.Value { return re.group(len(re.groups) - 1) }, nil).
		Property("leftContext", func(re *regExp) script.Value { return part(re.input, 0, re.index) }, nil).
		Property("rightContext", func(re *regExp) script.Value { return re.rightContext }, nil)
}

func (l *library) compile(re *regExp, pattern, flags string) error {
	program, err := l.program(pattern, strings.Contains(flags, "i"))
	if err == nil {
		re.program, re.global = program, strings.Contains(flags, "g")
	}
	return err
}

// compileLiteral takes "//flags/pattern", which is how bytecode holds a literal.
func (l *library) compileLiteral(re *regExp, c *script.Call) error {
	literal, prefixed := strings.CutPrefix(c.String(0), "//")
	flags, pattern, found := strings.Cut(literal, "/")
	if !prefixed || !found {
		return errors.New(`_compile needs "//flags/pattern"`)
	}
	return l.compile(re, pattern, flags)
}

// firstMatch searches from start, where ^ matches too. At the very end nothing does.
func (l *library) firstMatch(re *regExp, text script.Value) ([]span, error) {
	if re.start < 0 || re.start >= text.Len() {
		return nil, nil
	}
	groups, _, err := l.search(re.program, text, re.start, false)
	return groups, err
}

func (l *library) exec(re *regExp, text script.Value) error {
	groups, err := l.firstMatch(re, text)
	re.searched, re.input, re.groups = true, text, append(re.groups[:0], groups...)
	re.index, re.lastIndex = re.start, re.start
	re.matches.Clear()
	if len(groups) > 0 {
		re.index, re.lastIndex = groups[0].start, groups[0].end
		re.rightContext = text.Slice(re.lastIndex, text.Len())
		if re.global {
			re.start = re.lastIndex
		}
	}
	return err
}

func (re *regExp) group(i int) script.Value {
	if len(re.groups) == 0 {
		return re.input.Slice(0, 0)
	}
	return re.input.Slice(re.groups[i].start, re.groups[i].end)
}

// lastMatches keeps the array without a teardown to release it: it holds only
// strings, so its end has no effect, and a RegExp stays cheap to drop.
func (re *regExp) lastMatches(c *script.Call) (script.Value, error) {
	if re.searched && re.matches.Get().IsVoid() {
		re.matches.Set(groupArray(c.VM, re.input, re.groups))
	}
	return re.matches.Get(), nil
}

func groupArray(vm *script.VM, text script.Value, groups []span) script.Value {
	items := make([]script.Value, 0, 8)
	for _, group := range groups {
		items = append(items, text.Slice(group.start, group.end))
	}
	return vm.NewArray(items...).Value()
}

// replace puts a string, taken literally, or what a function returns for the groups, in the place of matches.
func (l *library) replace(re *regExp, c *script.Call) (script.Value, error) {
	text, replacement := c.Text(0), c.Args[1]
	found, groupCount, err := l.search(re.program, text, 0, re.global)
	if len(found) == 0 || err != nil {
		return text, err
	}
	isFunction := replacement.Kind() == script.KindObject
	if isFunction {
		l.found = nil // the function may search too
		if replacement.Context() == nil {
			replacement = replacement.Bind(c.This)
		}
	}
	var b builder
	end := 0
	for ; len(found) > 0 && b.err == nil; found = found[groupCount:] {
		b.add(text.Slice(end, found[0].start))
		piece := replacement
		if isFunction {
			if piece, err = l.vm.Call(replacement, groupArray(l.vm, text, found[:groupCount])); err != nil {
				return script.Void(), err
			}
		}
		b.add(piece)
		end = found[0].end
	}
	b.add(text.Slice(end, text.Len()))
	return b.result()
}

// splitAtMatches also lists each match's groups. An empty match at either end makes no part.
func (l *library) splitAtMatches(s *splitter, re *regExp) error {
	found, groupCount, err := l.search(re.program, s.text, 0, true)
	if err != nil {
		return err
	}
	end, emptyAtEnd := 0, false
	for ; len(found) > 0; found = found[groupCount:] {
		if found[0].end > 0 {
			s.add(end, found[0].start)
		}
		for _, group := range found[1:groupCount] {
			s.add(group.start, group.end)
		}
		end, emptyAtEnd = found[0].end, found[0].start == s.text.Len()
	}
	if !emptyAtEnd {
		s.add(end, s.text.Len())
	}
	return s.err
}
