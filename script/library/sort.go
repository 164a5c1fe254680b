package library

import (
	"slices"

	"github.com/krkr/krkr/script"
)

// ordering reports whether a comes before b.
type ordering func(a, b script.Value) (bool, error)

// sortArray is always stable, so it ignores the argument that asks for that.
func sortArray(a *script.Array, c *script.Call) error {
	if comparer := c.Arg(0); comparer.Kind() == script.KindObject {
		return sortByScript(a, c.VM, comparer)
	}
	order := uint16('+')
	if text := c.Text(0); text.Len() > 0 {
		order = text.At(0)
	}
	descending := order == '-' || order == '9' || order == 'z'
	less := ordering(script.Value.Less)
	switch order {
	case '0', '9':
		less = lessAs(script.Value.ToNumber)
	case 'a', 'z':
		less = lessAs(script.Value.ToString)
	}
	if order != 'a' && order != 'z' && sortIntegers(a.Items(), descending) {
		return nil
	}
	if ascending := less; descending {
		less = func(a, b script.Value) (bool, error) { return ascending(b, a) }
	}
	sorted, err := mergeSort(a.Items(), less)
	copy(a.Items(), sorted)
	return err
}

func lessAs(convert func(script.Value) (script.Value, error)) ordering {
	return func(a, b script.Value) (less bool, err error) {
		if a, err = convert(a); err != nil {
			return false, err
		}
		if b, err = convert(b); err != nil {
			return false, err
		}
		return a.Less(b)
	}
}

// sortByScript sorts a copy, since the comparer is free to change the array.
func sortByScript(a *script.Array, vm *script.VM, comparer script.Value) error {
	var pair [2]script.Value
	sorted, err := mergeSort(vm.NewArray(a.Items()...).Items(), func(a, b script.Value) (bool, error) {
		pair = [2]script.Value{a, b}
		result, err := vm.Call(comparer, pair[:]...)
		return result.Truth(), err
	})
	if err != nil || !a.Object().Valid() {
		return err
	}
	return a.Replace(0, a.Len(), sorted...)
}

// mergeSort returns a sorted copy of items. Comparisons are the cost, and it
// makes nearly the fewest; an inconsistent ordering still loses no element.
func mergeSort(items []script.Value, less ordering) ([]script.Value, error) {
	sorted := slices.Clone(items)
	if err := mergeInto(sorted, slices.Clone(items), less); err != nil {
		return nil, err
	}
	return sorted, nil
}

// mergeInto sorts to, using from, which holds the same elements, as scratch.
func mergeInto(to, from []script.Value, less ordering) error {
	if len(to) < 2 {
		return nil
	}
	middle := len(to) / 2
	left, right := from[:middle], from[middle:]
	if err := mergeInto(left, to[:middle], less); err != nil {
		return err
	}
	if err := mergeInto(right, to[middle:], less); err != nil {
		return err
	}
	for ; len(left) > 0 && len(right) > 0; to = to[1:] {
		rightFirst, err := less(right[0], left[0])
		if err != nil {
			return err
		}
		if rightFirst {
			to[0], right = right[0], right[1:]
		} else {
			to[0], left = left[0], left[1:]
		}
	}
	copy(to[copy(to, left):], right)
	return nil
}

// sortIntegers sorts items if they are all integers.
func sortIntegers(items []script.Value, descending bool) bool {
	if slices.ContainsFunc(items, func(v script.Value) bool { return v.Kind() != script.KindInteger }) {
		return false
	}
	keys := make([]int64, len(items))
	for i, v := range items {
		keys[i], _ = v.ToInt()
	}
	// Below this, clearing the counters of a radix sort costs more than it saves.
	const radixThreshold = 96
	if len(keys) < radixThreshold {
		slices.Sort(keys)
	} else {
		keys = radixSort(keys)
	}
	if descending {
		slices.Reverse(keys)
	}
	for i, key := range keys {
		items[i] = script.Int(key)
	}
	return true
}

// radixSort takes a byte at a time of each key's distance from the least.
func radixSort(keys []int64) []int64 {
	least := slices.Min(keys)
	span := uint64(slices.Max(keys) - least)
	spare := make([]int64, len(keys))
	for shift := uint(0); shift < 64 && span>>shift != 0; shift += 8 {
		var starts [256]uint32
		for _, key := range keys {
			starts[byte(uint64(key-least)>>shift)]++
		}
		var total uint32
		for digit, count := range starts {
			starts[digit], total = total, total+count
		}
		for _, key := range keys {
			start := &starts[byte(uint64(key-least)>>shift)]
			spare[*start] = key
			*start++
		}
		keys, spare = spare, keys
	}
	return keys
}
