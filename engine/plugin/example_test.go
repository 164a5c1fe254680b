package plugin_test

import (
	"log"
	"os"
	"testing/fstest"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/plugin"
	"github.com/krkr/krkr/script"
)

type tally struct{ total int }

func installTally(env *native.Env) {
	script.NewClass(env.VM, "Tally", func(c *script.Call) (*tally, error) {
		return &tally{total: c.IntOr(0, 0)}, nil
	}).Method("add", 1, func(t *tally, c *script.Call) (script.Value, error) {
		t.total += c.Int(0)
		return script.Int(t.total), nil
	})
	env.Class("System").Function("greet", 1, func(c *script.Call) (script.Value, error) {
		return script.String("Hello, " + c.String(0)), nil
	})
}

// A program that embeds the engine offers a plugin of its own.
func Example() {
	files, err := assets.OpenFS(fstest.MapFS{"startup.tjs": {Data: []byte(`
		Plugins.link("tally.dll");
		Debug.message(System.greet((new Tally(40)).add(2)));`)},
	}, "example", assets.Options{SaveFS: assets.NewMemoryFS()})
	if err != nil {
		log.Fatal(err)
	}
	game, err := engine.New(files, engine.Options{
		Log:     os.Stdout,
		Plugins: []plugin.Plugin{{Name: "tally", Install: installTally}},
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := game.Run(); err != nil {
		log.Fatal(err)
	}
	// Output: Hello, 42
}
