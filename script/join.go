package script

import "strconv"

// spell returns an integer's digits, good until the next call.
func (vm *VM) spell(i int64) Value {
	vm.digitText.hashed = 0
	return vm.digitText.view(0, len(strconv.AppendInt(vm.digits[:0], i, 10)))
}

// spelledLength is the length of what spell returns.
func spelledLength(i int64) int {
	length, size := 1, uint64(i)
	if i < 0 {
		length, size = 2, -size
	}
	for ; size >= 10; size /= 10 {
		length++
	}
	return length
}

// join is + when either side is a string.
func (vm *VM) join(x, y Value) (Value, error) {
	if x.isString() && y.isString() {
		return concat(x, y)
	}
	return vm.joinAll(x, []Value{y})
}

// joinAll returns head and terms as one string, built in one buffer. It overwrites terms.
func (vm *VM) joinAll(head Value, terms []Value) (_ Value, err error) {
	if !head.isString() {
		if head, err = head.ToString(); err != nil {
			return Value{}, err
		}
	}
	extra, wide := 0, false
	for i := range terms {
		term := &terms[i]
		if term.isInt() {
			extra += spelledLength(term.int())
			continue
		}
		if !term.isString() {
			if *term, err = term.ToString(); err != nil {
				return Value{}, err
			}
		}
		extra, wide = min(extra+term.length(), MaxStringLength+1), wide || term.text().wide
	}
	if extra == 0 {
		return head, nil
	}
	joined, err := head.extended(extra, wide)
	if err != nil {
		return Value{}, err
	}
	for _, term := range terms {
		if term.isInt() {
			term = vm.spell(term.int())
		}
		joined.text().push(term)
	}
	return joined, nil
}

// concat joins two strings or two octets.
func concat(a, b Value) (Value, error) {
	switch {
	case b.length() == 0:
		return a, nil
	case a.length() == 0:
		return b, nil
	}
	joined, err := a.extended(b.length(), b.text().wide)
	if err == nil {
		joined.text().push(b)
	}
	return joined, err
}

// extended returns v with extra units after it, which the caller must push.
func (v Value) extended(extra int, wide bool) (Value, error) {
	t, total := v.text(), v.length()+extra
	wide = wide || t.wide
	atEnd := v.offset()+v.length() == int(t.used)
	if atEnd && wide == t.wide && int(t.capacity-t.used) >= extra {
		return t.view(v.offset(), total), nil
	}
	if total > MaxStringLength {
		return Value{}, errTooLong
	}
	const nextTerm = 8 // a little more often follows
	capacity := total + nextTerm
	if atEnd && v.length() > extra {
		capacity = max(capacity, 2*total) // it looks like a loop that appends
	}
	joined := newText(t.tag, wide, min(capacity, MaxStringLength))
	joined.push(v)
	return joined.view(0, total), nil
}
