package desktop

import (
	"time"

	"github.com/krkr/krkr/engine/host"
)

const (
	// closePatience is how long a script may keep a game from hearing that its window should close.
	closePatience = 3 * time.Second
	// The game is asked more than once, since it may get stuck in what it does on closing.
	closeChecks   = 5
	checkInterval = 200 * time.Millisecond
)

// quitIfStuck ends a game that does not get back to its event loop in time.
func quitIfStuck(game host.Game, patience time.Duration) {
	for range closeChecks {
		alive := make(chan struct{})
		game.Eval("0", func(string, error) { close(alive) })
		select {
		case <-alive:
			time.Sleep(checkInterval)
		case <-time.After(patience):
			game.Quit()
			return
		}
	}
}
