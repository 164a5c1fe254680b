//go:build !js

package launch

import (
	"os"
	"os/signal"
	"syscall"
)

// notifyOfEnd relays the system's requests to end, until the function that it returns is called.
func notifyOfEnd(signals chan<- os.Signal) (stop func()) {
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	return func() { signal.Stop(signals) }
}
