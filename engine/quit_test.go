package engine_test

import (
	"testing"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/enginetest"
	"github.com/krkr/krkr/script"
)

func TestQuitReportsAGameStuckInANativeCall(t *testing.T) {
	t.Parallel()
	reported, stuck := make(chan struct{}), false
	game, err := engine.Open(enginetest.Project(t, map[string]string{"startup.tjs": "block();"}), engine.Options{
		Unresponsive: func() { close(reported) },
	})
	if err != nil {
		t.Fatal(err)
	}
	game.Env().VM.Global().Function("block", 0, func(*script.Call) (script.Value, error) {
		game.Quit()
		<-reported
		stuck = true
		return script.Void(), nil
	})
	if err := game.Run(); err != nil || !stuck {
		t.Errorf("Run gave %v, and the call ran: %t", err, stuck)
	}
}
