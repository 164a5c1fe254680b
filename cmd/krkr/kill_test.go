package main

import (
	"bufio"
	"io"
	"math/rand/v2"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/krkr/krkr/engine/enginetest"
)

// startUntilReady starts a headless game, and returns once it has logged the line "ready".
func startUntilReady(t *testing.T, game, saves string) *exec.Cmd {
	t.Helper()
	command := exec.CommandContext(t.Context(), "krkr", "--headless", game, "-datapath="+saves, "-busy")
	log, err := command.StderrPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	var said []string
	for lines := bufio.NewScanner(log); lines.Scan(); said = append(said, lines.Text()) {
		if lines.Text() == "ready" {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return command
		}
	}
	t.Fatalf("the game ended (%v) with %q", command.Wait(), said)
	return nil
}

// expectEveryKillLeavesASave kills a game that does nothing but save, and has steps print 1 if the slot is whole.
func expectEveryKillLeavesASave(t *testing.T, game, steps string) {
	kills := 200
	if testing.Short() {
		kills = 10
	}
	saves, chance := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	for kill := range kills {
		command := startUntilReady(t, game, saves)
		time.Sleep(time.Duration(chance.Int64N(int64(20 * time.Millisecond))))
		if err := command.Process.Kill(); err != nil {
			t.Fatal(err)
		}
		_ = command.Wait() // it was killed
		if got := enginetest.Play(t, game, steps, "-datapath="+saves); strings.TrimSpace(got) != "1" {
			t.Fatalf("after kill %d the slot's check printed %q", kill+1, got)
		}
	}
}

func TestKillsDuringSavesLeaveTheSlotWhole(t *testing.T) {
	t.Parallel()
	game := enginetest.Project(t, map[string]string{"startup.tjs": `
		var window = new Window(), picture = new Layer(window, null), slot = System.dataPath + "slot.bmp";
		var count = 0, atData = "o" + (54 + 160 * 120 * 3), lines = [];
		for (var i = 0; i < 2000; i++) lines.add("line " + i);
		picture.setImageSize(160, 120);
		function save() {
			picture.fillRect(0, 0, 160, 120, ++count);
			picture.saveLayerImage(slot, "bmp24");
			(Dictionary.saveStruct incontextof %[count: count, lines: lines])(slot, atData);
			if (count == 2) Debug.message("ready");
			again.trigger();
		}
		function isWhole() {
			picture.loadImages(slot);
			var data = Scripts.evalStorage(slot, atData);
			return data.count == picture.getMainPixel(159, 119) && data.lines.count == 2000;
		}
		var again = new AsyncTrigger(save, "");
		if (System.getArgument("-busy") !== void) again.trigger();`})
	expectEveryKillLeavesASave(t, game, "eval isWhole()")
}

func TestKillsDuringKAGBookmarksLeaveTheSlotWhole(t *testing.T) {
	t.Parallel()
	game := enginetest.KAGProject(t, map[string]string{
		"AfterInit.tjs": "kag.saveThumbnail = true;",
		"scenario/first.ks": `
			@jump target=*idle cond="System.getArgument('-busy') === void"
			@eval exp="f.count = 0"
			*again|Saving
			@jump target=*idle cond="System.getArgument('-busy') === void"
			@eval exp="if (++f.count == 4) Debug.message('ready')"
			@save place=0
			@wait time=1
			@jump target=*again
			*idle
			@s`,
	})
	expectEveryKillLeavesASave(t, game, "wait 100\neval kag.loadBookMark(0) ? void : 'failed'\nwait 100\neval f.count >= 2")
}

func TestSignalsRunTheGamesShutdown(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send these signals")
	}
	game := enginetest.Project(t, map[string]string{"startup.tjs": `
		var note = System.dataPath + "closed.txt";
		class Main extends Window {
			function Main { super.Window(); }
			function onCloseQuery { ["settings"].save(global.note); super.onCloseQuery(false); }
		}
		var window = new Main();
		Debug.message("ready");`})
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		saves := t.TempDir()
		command := startUntilReady(t, game, saves)
		if err := command.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		if err := command.Wait(); err != nil {
			t.Errorf("%v: %v", signal, err)
		}
		if got := enginetest.Play(t, game, "eval [].load(note)[0]", "-datapath="+saves); got != "settings\n" {
			t.Errorf("%v left %q", signal, got)
		}
	}
}

func TestStoppingAStuckScriptDropsItsHalfMadeSave(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send these signals")
	}
	t.Parallel()
	game := enginetest.Project(t, map[string]string{"startup.tjs": `
		var window = new Window(), slot = System.dataPath + "slot.txt";
		var stuck = new AsyncTrigger(function { ["half"].save(slot); Debug.message("ready"); for (;;) try {} catch {} } incontextof global, "");
		if (System.getArgument("-busy") !== void) { ["whole"].save(slot); stuck.trigger(); }`})
	saves := t.TempDir()
	command := startUntilReady(t, game, saves)
	if err := command.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if err := command.Wait(); err != nil {
		t.Error(err)
	}
	if got := enginetest.Play(t, game, "eval [].load(slot)[0]", "-datapath="+saves); got != "whole\n" {
		t.Errorf("the slot holds %q", got)
	}
}
