package launch

import (
	"cmp"
	"errors"
	"slices"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/export/bundle"
)

// findBundled turns the request to the game that the program was exported with, if it was.
func (r *Request) findBundled() (err error) {
	if r.bundled, err = bundle.Find(); r.bundled != nil {
		r.Game = r.bundled.Path
	}
	return err
}

// open opens the game with its settings.
func (r Request) open(options engine.Options) (*engine.Game, error) {
	if r.bundled != nil {
		r.Settings.Edition = cmp.Or(r.Settings.Edition, r.bundled.Edition)
	}
	if options = r.Settings.options(options); r.bundled != nil {
		options.Arguments = slices.Concat(r.bundled.Arguments, options.Arguments)
	}
	files, err := r.openFiles(options.StorageOptions())
	if err != nil {
		return nil, err
	}
	game, err := engine.New(files, r.authorsOptions(options))
	if err != nil {
		return nil, err
	}
	if err := useFont(game.Env().Fonts, r.Settings.Font); err != nil {
		return nil, errors.Join(err, game.Close())
	}
	if err := r.attach(game, r.Game); err != nil {
		return nil, errors.Join(err, game.Close())
	}
	return game, nil
}

func (r Request) openFiles(options assets.Options) (*assets.Storage, error) {
	if r.bundled != nil {
		if options.SaveFS = r.bundled.Saves; r.bundled.Folders != nil {
			return assets.OpenAmong(r.bundled.Folders, r.Game, options)
		}
	}
	return engine.OpenFiles(r.Game, options)
}

// isGame reports whether there is a game at a path, and leaves nothing there.
func isGame(path string) bool {
	files, err := assets.Open(path, assets.Options{SaveFS: assets.NewMemoryFS()})
	return err == nil && files.Close() == nil
}
