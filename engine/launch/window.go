package launch

import (
	"errors"
	"fmt"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/desktop"
)

func playInWindow(request Request) error {
	var screen desktop.Desktop
	request.Options.Host = &screen
	err := request.run(request.Options, func(game *engine.Game) error {
		screen.Begin(desktop.Session{Log: game.Env().Log, Trace: request.Options.Trace})
		return screen.Run(game.Run)
	})
	if errors.Is(err, desktop.ErrNoDisplay) {
		return fmt.Errorf("%w; use --headless to run without one", err)
	}
	return err
}
