package engine_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/enginetest"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/replay"
	"github.com/krkr/krkr/script"
)

// soakScenario plays by itself for ever. Every fifth round it goes back to its last save.
const soakScenario = `
@eval exp="f.round = 0, sf.rounds = 0"
*round|Round
@eval exp="f.round++, sf.rounds++"
@save place=&sf.rounds%4 cond="sf.rounds % 5 == 1"
@eval exp="sf.slot = sf.rounds % 4" cond="sf.rounds % 5 == 1"
@fadeinbgm storage=music time=500
@backlay
@image layer=base page=back storage="&['_24', '_24_2', '_24_3', '_24_4', '_24_5'][sf.rounds % 5]"
@image layer=0 page=back storage=uni visible=true left=&sf.rounds%300
@trans method=universal rule=nami time=600
@wt
@cm
Round [emb exp="sf.rounds"] shows a line of text, one letter at a time.[r]
@playse buf=&sf.rounds%3 storage=music
@move layer=0 time=500 path=(0,0,128)(200,50,255)
@wm
@quake time=200
@wq
[link target=*round]A link[endlink][button graphic=check target=*round]
@backlay
@layopt layer=0 page=back visible=false
@trans method=crossfade time=400
@wt
@wait time=12000
; About once an hour, and always at the same point of the story.
@eval exp="measure()" cond="sf.rounds % 200 == 0"
@fadeoutbgm time=500
@wb
@load place=&sf.slot cond="sf.rounds % 5 == 0"
@jump target=*round
`

type footprint struct{ heapBytes, goroutines, openFiles int }

func measureFootprint() footprint {
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	files, _ := os.ReadDir("/dev/fd") // Windows has none to count
	return footprint{int(memory.HeapAlloc), runtime.NumGoroutine(), len(files)}
}

func TestEightHoursOfPlayHoldNothingMore(t *testing.T) {
	const hours = 8
	files := map[string]string{
		"scenario/first.ks": soakScenario,
		"AfterInit.tjs":     "kag.saveThumbnail = true;",
		"bgm/music.ogg":     string(read(t, "../assets/sound/testdata/sweep.ogg")),
	}
	pictures, _ := filepath.Glob(filepath.Join(enginetest.Checkout(t, introduction), "*", "*.[jp][pn]g"))
	for _, path := range pictures {
		files["image/"+filepath.Base(path)] = string(read(t, path))
	}
	game, err := engine.Open(enginetest.KAGProject(t, files), replay.Options(engine.Options{}))
	if err != nil {
		t.Fatal(err)
	}
	var hourly []footprint
	native.Procedure(game.Env().VM.Global(), "measure", 0, func(*script.Call) error {
		hourly = append(hourly, measureFootprint())
		return nil
	})
	steps, err := replay.Parse("steps", "wait "+strconv.Itoa(hours*3600_000+1)+"\neval sf.rounds")
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := replay.Run(game, steps, &out); err != nil {
		t.Fatal(engine.Describe(err))
	}
	rounds, _ := strconv.Atoi(strings.TrimSpace(out.String()))
	t.Logf("%d rounds; each hour: %+v", rounds, hourly)
	if len(hourly) < hours {
		t.Fatalf("the scenario stopped after %d rounds", rounds)
	}
	// Caches and the backlog fill in the first hours, and a decoder may be at work at any moment.
	const slackBytes, slackCount = 512 << 10, 2
	settled, last := hourly[2], hourly[len(hourly)-1]
	if last.heapBytes > settled.heapBytes+slackBytes || last.goroutines > settled.goroutines+slackCount || last.openFiles > settled.openFiles+slackCount {
		t.Errorf("grew from %+v to %+v", settled, last)
	}
}
