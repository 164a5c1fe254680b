package script

// Identical is the === operator.
func (v Value) Identical(w Value) bool {
	if v.isInt() {
		return v.p == w.p && v.n == w.n
	}
	kind := v.Kind()
	if kind != w.Kind() {
		return false
	}
	switch kind {
	case KindReal:
		return v.real() == w.real()
	case KindString, KindOctet:
		return sameText(v, w)
	case KindObject:
		return v.Object() == w.Object() && v.Context() == w.Context()
	default:
		return v.n == w.n
	}
}

// Equal is the == operator.
func (v Value) Equal(w Value) bool {
	if v.isString() && w.isString() {
		return sameText(v, w)
	}
	if v.Kind() > w.Kind() {
		v, w = w, v
	}
	switch low, high := v.Kind(), w.Kind(); {
	case low == KindObject:
		return v.Object() == w.Object()
	case low == high:
		return v.Identical(w)
	case low == KindString && high == KindObject:
		return v.length() > 0 && v.At(0) == '(' && v.String() == w.String()
	case high > KindString:
		return false
	case high == KindString:
		text, _ := v.ToString() // void and numbers always convert
		return sameText(text, w)
	case low == KindVoid:
		return w.float() == 0
	default:
		return v.float() == w.float()
	}
}

// Less is the < operator. Two strings compare as text, and all else as numbers.
func (v Value) Less(w Value) (bool, error) {
	switch {
	case v.isInt() && w.isInt():
		return v.int() < w.int(), nil
	case v.isNumber() && w.isNumber():
		return v.float() < w.float(), nil
	case v.isString() && w.isString():
		return compareText(v, w) < 0, nil
	}
	a, b, err := bothNumbers(v, w)
	return a.float() < b.float(), err
}

func bothNumbers(v, w Value) (a, b Value, err error) {
	a, errA := v.ToNumber()
	b, errB := w.ToNumber()
	if errA != nil {
		return a, b, errA
	}
	return a, b, errB
}
