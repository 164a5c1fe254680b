package launch

import (
	"os"
	"syscall/js"
)

// notifyOfEnd takes leaving the page for a signal, until the function that it returns is called.
func notifyOfEnd(signals chan<- os.Signal) (stop func()) {
	const event = "pagehide"
	listener := js.FuncOf(func(js.Value, []js.Value) any {
		select {
		case signals <- os.Interrupt:
		default:
		}
		return nil
	})
	js.Global().Call("addEventListener", event, listener)
	return func() {
		js.Global().Call("removeEventListener", event, listener)
		listener.Release()
	}
}
