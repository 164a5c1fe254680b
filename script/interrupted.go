package script

// Interrupted takes the error of a waiting Interrupt, or returns nil. A native
// that can loop for ever without running a script asks it, and returns the error.
func (vm *VM) Interrupted() error {
	if vm.interrupt.Load() == nil {
		return nil
	}
	return *vm.interrupt.Swap(nil)
}
