package library

import (
	"slices"
	"strings"

	"github.com/krkr/krkr/script"
)

func (l *library) installArray() {
	l.vm.ArrayClass().
		Method("add", 1, func(a *script.Array, c *script.Call) (script.Value, error) {
			err := a.Append(c.Args[0])
			return script.Int(a.Len() - 1), err
		}).
		Method("push", 0, func(a *script.Array, c *script.Call) (script.Value, error) {
			err := a.Append(c.Args...)
			return script.Int(a.Len()), err
		}).
		Method("unshift", 0, func(a *script.Array, c *script.Call) (script.Value, error) {
			err := a.Insert(0, c.Args...)
			return script.Int(a.Len()), err
		}).
		Method("pop", 0, func(a *script.Array, _ *script.Call) (script.Value, error) { return takeOut(a, a.Len()-1), nil }).
		Method("shift", 0, func(a *script.Array, _ *script.Call) (script.Value, error) { return takeOut(a, 0), nil }).
		Action("insert", 2, insert).
		Action("erase", 1, erase).
		Method("remove", 1, remove).
		Method("find", 1, find).
		Action("clear", 0, func(a *script.Array, _ *script.Call) error { return a.Resize(0) }).
		Action("reverse", 0, func(a *script.Array, _ *script.Call) error {
			slices.Reverse(a.Items())
			return nil
		}).
		Action("sort", 0, sortArray).
		Method("join", 1, join).
		Method("split", 2, func(a *script.Array, c *script.Call) (script.Value, error) {
			return a.Value(), l.split(a, c.Text(1), c.Args[0], c.Bool(3))
		}).
		Action("assign", 1, assignArray).
		Action("assignStruct", 1, func(a *script.Array, c *script.Call) error { return assignStruct(a.Object(), c) }).
		Method("load", 1, l.loadLines).
		Method("save", 1, l.saveLines).
		Method("loadStruct", 1, func(a *script.Array, c *script.Call) (script.Value, error) { return l.loadStruct(a.Object(), c) }).
		Method("saveStruct", 1, func(a *script.Array, c *script.Call) (script.Value, error) { return l.saveStruct(a.Object(), c) }).
		Method("pack", 1, pack)
}

// takeOut removes and returns element i, or void if there are none.
func takeOut(a *script.Array, i int) script.Value {
	if a.Len() == 0 {
		return script.Void()
	}
	v := a.Items()[i]
	a.Delete(i, i+1)
	return v
}

// position reads an index argument, which counts from the end if it is negative.
func position(a *script.Array, c *script.Call, argument int) int {
	i := c.Int(argument)
	if i < 0 {
		i += a.Len()
	}
	return i
}

func insert(a *script.Array, c *script.Call) error {
	i := position(a, c, 0)
	if c.Err() != nil || i < 0 || i > a.Len() {
		return script.ErrOutOfRange
	}
	return a.Insert(i, c.Args[1])
}

func erase(a *script.Array, c *script.Call) error {
	i := position(a, c, 0)
	if c.Err() != nil || i < 0 || i >= a.Len() {
		return script.ErrOutOfRange
	}
	a.Delete(i, i+1)
	return nil
}

func remove(a *script.Array, c *script.Call) (script.Value, error) {
	items, unwanted := a.Items(), c.Args[0]
	all := len(c.Args) < 2 || c.Bool(1)
	kept := 0
	for i, v := range items {
		if (all || kept == i) && unwanted.Identical(v) {
			continue
		}
		if kept != i {
			items[kept], items[i] = v, items[kept]
		}
		kept++
	}
	a.Delete(kept, len(items))
	return script.Int(len(items) - kept), nil
}

func find(a *script.Array, c *script.Call) (script.Value, error) {
	items, wanted := a.Items(), c.Args[0]
	for i := max(position(a, c, 1), 0); i < len(items); i++ {
		if wanted.Identical(items[i]) {
			return script.Int(i), nil
		}
	}
	return script.Int(-1), nil
}

func join(a *script.Array, c *script.Call) (script.Value, error) {
	var b builder
	delimiter, skipVoid, first := c.Text(0), c.Bool(2), true
	for _, v := range a.Items() {
		if skipVoid && v.IsVoid() {
			continue
		}
		if !first {
			b.add(delimiter)
		}
		b.add(v)
		first = false
	}
	return b.result()
}

// sourceOf returns the object that assign and assignStruct copy from.
func sourceOf(c *script.Call) (*script.Object, error) {
	if this := c.Args[0].Context(); this != nil {
		return this, nil
	}
	return c.Args[0].ToObject()
}

// assignArray copies an array's elements, or lists another object's names and values in turn.
func assignArray(a *script.Array, c *script.Call) error {
	source, err := sourceOf(c)
	if err != nil {
		return err
	}
	a.Delete(0, a.Len())
	if from := source.Value().Array(); from != nil {
		return a.Append(from.Items()...)
	}
	items := make([]script.Value, 0, 2*source.Len())
	for name, v := range source.Members() {
		items = append(items, name.Value(), v)
	}
	return a.Append(items...)
}

// fileArguments reads the name and the mode that every file method starts with.
func fileArguments(c *script.Call) (name, mode string, err error) {
	name, mode = c.String(0), c.String(1)
	return name, mode, c.Err()
}

func (l *library) loadLines(a *script.Array, c *script.Call) (script.Value, error) {
	name, mode, err := fileArguments(c)
	if err != nil {
		return script.Void(), err
	}
	text, err := l.files.ReadText(name, mode)
	if err != nil {
		return script.Void(), err
	}
	a.Delete(0, a.Len())
	// The lines are slices of one string, which is converted once.
	whole := script.String(text)
	if ascii, ok := whole.ASCII(); ok {
		err = appendLines(a, whole, []byte(ascii))
	} else {
		err = appendLines(a, whole, whole.Units())
	}
	return a.Value(), err
}

func appendLines[Unit byte | uint16](a *script.Array, whole script.Value, units []Unit) (err error) {
	for start := 0; start < len(units) && err == nil; {
		end := start
		for end < len(units) && units[end] != '\n' && units[end] != '\r' {
			end++
		}
		err = a.Append(whole.Slice(start, end))
		if start = end + 1; start < len(units) && units[end] == '\r' && units[start] == '\n' {
			start++
		}
	}
	return err
}

// saveLines writes an empty line for whatever is not a string or a number.
func (l *library) saveLines(a *script.Array, c *script.Call) (script.Value, error) {
	name, mode, err := fileArguments(c)
	if err != nil {
		return script.Void(), err
	}
	var text strings.Builder
	for _, v := range a.Items() {
		if kind := v.Kind(); kind != script.KindOctet && kind != script.KindObject {
			text.WriteString(v.String())
		}
		if text.WriteString(newline); text.Len() > maxFileSize {
			return script.Void(), errTooLong
		}
	}
	return a.Value(), l.files.WriteText(name, mode, text.String())
}
