// Package script runs TJS2, the language of Kirikiri games. It holds the
// values, the objects and the interpreter; package library adds the built-in
// classes.
//
//	vm := script.New()
//	script.NewClass(vm, "Counter", func(c *script.Call) (*counter, error) {
//		return &counter{step: c.IntOr(0, 1)}, nil
//	}).Method("next", 0, func(n *counter, c *script.Call) (script.Value, error) {
//		n.total += n.step
//		return script.Int(n.total), nil
//	})
//	result, err := vm.Eval(script.Source{Text: "(new Counter(2)).next()"})
//
// A VM, its objects and its values belong to one goroutine at a time; only
// [VM.Interrupt] and a [Name] may be used from others. Every call into a VM is
// re-entrant: a native function may run scripts, or a whole event loop.
//
// # Lifetime
//
// TJS2 counts references, and finalizes an object as soon as the last one
// goes. Members, elements and script variables count by themselves. Go code
// follows three rules:
//
//  1. A native's arguments, and every object that the VM makes for Go or
//     returns to it, live until that native returns. Outside a native they live
//     until the enclosing [VM.Scope] ends, so an event loop runs each event in a
//     Scope.
//  2. To keep an object for longer, as a timer keeps its action, call Retain,
//     and Release when done; a [Ref] does both. Forgetting either is safe for
//     memory: the object is invalidated too early, or never.
//  3. An *Object that is not retained is a weak reference. Native state keeps
//     its own object that way, and [Class.OnInvalidate] says when it has gone.
//
// Finalizers never run inside Release or while Go edits a container. They run
// when script code next does, when the native returns, or when the Scope ends.
//
// # Errors
//
// An error that a native returns is thrown as an Exception with the error's
// text as its message, unless it is wrapped by [Abort]. What no script catches
// comes back to Go as an [*Error]. A native that returns that *Error again
// rethrows the original value.
package script
