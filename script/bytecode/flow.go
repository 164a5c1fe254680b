package bytecode

import "slices"

// indexAt returns the index of the instruction that starts at an address.
func indexAt(list []instruction, address int) int {
	i, found := slices.BinarySearchFunc(list, address, func(in instruction, address int) int { return in.address - address })
	if !found {
		fail("no instruction starts at %d", address)
	}
	return i
}

// analyze follows every path from the first instruction.
func analyze(list []instruction, first int) {
	markReachable(list, first)
	checkTryBodies(list)
	findLiveRegisters(list)
}

// markReachable also finds the try that is in force at each instruction. A
// handler's address does not show where a body ends, as it may lie anywhere.
func markReachable(list []instruction, first int) {
	var work []int
	reach := func(i, try int) {
		switch in := &list[i]; {
		case !in.reachable:
			in.reachable, in.try = true, try
			work = append(work, i)
		case in.try != try:
			fail("a jump crosses the edge of a try block")
		}
	}
	for reach(first, none); len(work) > 0; {
		i := work[len(work)-1]
		work = work[:len(work)-1]
		in := &list[i]
		if in.target != none {
			list[in.target].isTarget = true
			reach(in.target, in.try)
		}
		switch {
		case in.code == opEnterTry:
			reach(i+1, i)
		case in.code == opLeaveTry:
			reach(i+1, at(list, in.try, "try block").try)
		case in.fallsThrough():
			reach(i+1, in.try)
		}
	}
}

// checkTryBodies finds where each body ends, and checks that bodies nest like blocks of source.
func checkTryBodies(list []instruction) {
	for i := len(list) - 1; i >= 0; i-- {
		if in := &list[i]; in.reachable && in.try != none {
			list[in.try].last = max(list[in.try].last, in.last, i)
		}
	}
	open := none
	for i := range list {
		in := &list[i]
		if !in.reachable {
			continue
		}
		for open != none && list[open].last < i {
			open = list[open].try
		}
		// A break or a return leaves its try blocks just before it goes.
		leaving := (in.code == opLeaveTry || in.code == opJump || in.code == opReturn) && !in.isTarget
		if in.try != open && !leaving {
			fail("try blocks do not nest")
		}
		if in.code == opEnterTry {
			open = i
		}
	}
}

// registerSet is a set of the two pseudo-registers and the first temporaries.
// Other registers have no bit, and count as always live.
type registerSet uint64

func bit(register int) registerSet {
	switch {
	case register >= regFlag:
		return 1 << (register - regFlag)
	case register > 0 && register < 63:
		return 2 << register
	}
	return 0
}

// keeps reports whether the register may be read after the instruction.
func (in *instruction) keeps(register int) bool {
	return bit(register) == 0 || in.live&bit(register) != 0
}

func findLiveRegisters(list []instruction) {
	// Each pass carries a register round one more nested loop.
	const maxPasses = 64
	before := make([]registerSet, len(list))
	handlerReads := func(try *instruction) registerSet { return before[try.target] &^ bit(try.to) }
	for range maxPasses {
		changed := false
		for i := len(list) - 1; i >= 0; i-- {
			in := &list[i]
			if !in.reachable {
				continue
			}
			if in.fallsThrough() {
				in.live |= before[i+1]
			}
			if in.jumps() {
				in.live |= before[in.target]
			}
			live := in.live
			if in.code != opEnterTry {
				live &^= bit(in.to)
			}
			if in.try != none {
				live |= handlerReads(&list[in.try])
			}
			for _, register := range in.from {
				live |= bit(register)
			}
			changed = changed || live != before[i]
			before[i] = live
		}
		if !changed {
			return
		}
	}
	for i := range list {
		list[i].live = ^registerSet(0)
	}
}
