package launch

import (
	"os"
	"time"

	"github.com/krkr/krkr/engine"
)

// shutdownPatience is how long a game may take to shut itself down after a signal.
const shutdownPatience = 3 * time.Second

// untilSignal plays a game, shutting it down if a signal comes.
func untilSignal(game *engine.Game, play func(*engine.Game) error) error {
	signals, ended := make(chan os.Signal, 1), make(chan struct{})
	defer notifyOfEnd(signals)()
	defer close(ended)
	go shutDownOnSignal(game, signals, ended)
	return play(game)
}

func shutDownOnSignal(game *engine.Game, signals <-chan os.Signal, ended <-chan struct{}) {
	select {
	case <-signals:
		game.Shutdown()
	case <-ended:
		return
	}
	select {
	case <-signals:
	case <-time.After(shutdownPatience):
	case <-ended:
	}
	game.Quit()
}
