package video

import (
	"io"
	"sync"
	"time"
)

// watchdog barks when a program is waited for and makes no progress. One that is not waited
// for, as while its video is paused, may rest for as long as it likes.
type watchdog struct {
	patience time.Duration

	mu      sync.Mutex
	timer   *time.Timer
	waiting bool
}

func newWatchdog(patience time.Duration, bark func()) *watchdog {
	w := &watchdog{patience: patience, timer: time.AfterFunc(patience, bark)}
	w.timer.Stop()
	return w
}

func (w *watchdog) wait(waiting bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.waiting = waiting; waiting {
		w.timer.Reset(w.patience)
	} else {
		w.timer.Stop()
	}
}

// waitingFor returns a reader of the program's output.
func (w *watchdog) waitingFor(output io.Reader) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		w.wait(true)
		defer w.wait(false)
		return output.Read(p)
	})
}

// feeding returns a reader of the program's input, each read of which is progress.
func (w *watchdog) feeding(input io.Reader) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		w.mu.Lock()
		if w.waiting {
			w.timer.Reset(w.patience)
		}
		w.mu.Unlock()
		return input.Read(p)
	})
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
