package script

import "errors"

var errYielded = errors.New("yielded")

func (vm *VM) noteYield(err error, _ int) error { return err }
