package task_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
)

const (
	prelude = `var window = new Window(), log = []; window.visible = true;
		function note(parts*) { log.add(parts.join(" ")); }
		`
	showLog = "eval log.join(', ')\n"
	layers  = `var base = new Layer(window, null), front = new Layer(window, base), back = new Layer(window, base);
		front.visible = true;
		`
)

func TestWaitForTime(t *testing.T) {
	enginetest.Expect(t, prelude+`
		function tick(co, step) { for (var i = 0; i < 2; i++) note(step, co.wait(step), System.getTickCount()); }
		System.spawn(tick, 30); System.spawn(tick, 50); note("spawned");`,
		"wait 200\n"+showLog, "spawned, 30 1 30, 50 1 50, 30 1 60, 50 1 100")
}

func TestWaitForClick(t *testing.T) {
	enginetest.Expect(t, prelude+`System.spawn(function (co) {
			note("mouse", co.waitClick()); note("key", co.waitClick(5000)); note("timeout", co.waitClick(100));
			note("skipped", co.wait(5000, true)); note("not skipped", co.wait(100));
		});`,
		"wait 500\nrclick 1 1\nkey A\n"+showLog+"click 1 1\n"+showLog+"key Enter\nwait 150\nkey Space\nclick 1 1\nwait 100\n"+showLog,
		"", "mouse 1", "mouse 1, key 1, timeout 0, skipped 0, not skipped 1")
}

func TestWaitForTransition(t *testing.T) {
	enginetest.Expect(t, prelude+layers+`System.spawn(function (co) {
			note("none", co.waitTransition(front));
			front.beginTransition("crossfade", true, back, %[time: 300]);
			note("ended", co.waitTransition(front), System.getTickCount() \ 100, back.visible);
			back.beginTransition("crossfade", true, front, %[time: 9000]);
			note("skipped", co.waitTransition(back, true));
			note("invalidated", co.waitTransition(back));
		});`,
		"wait 500\nclick 1 1\nwait 500\n"+showLog+"eval invalidate back\nwait 1\neval log[-1]",
		"none 1, ended 1 3 1, skipped 0", "1", "invalidated 1")
}

func TestTasksEndAndFail(t *testing.T) {
	enginetest.Expect(t, prelude+`
		var cancelled = System.spawn(function (co) { try { co.wait(10); } finally { note("cancelled ran"); } });
		var early = System.spawn(function (co) { note(co.wait(20)); co.wait(50); note("at", System.getTickCount()); });
		System.spawn(function (co) { co.waitTask(cancelled); note("joined"); co.waitTask(early); note("joined again"); });
		System.spawn(function (co) { for (var i = 0; i < 6; i++) co.yield(); note("frames", System.getTickCount() \ 10); });
		invalidate cancelled;
		early.resume("woken");
		try { System.spawn(function { throw "at once"; }); } catch (e) { note(e); }
		try { early.wait(1); } catch (e) { note(e.message); }
		System.spawn(function (co) { try { co.waitSound(window); } catch (e) { note(e.message); } });`,
		"wait 200\n"+showLog,
		"woken, at once, only the running coroutine can yield, this wait needs a sound buffer, joined, at 50, joined again, frames 9")
}

func TestDisabledEventsHoldTasksBack(t *testing.T) {
	enginetest.Expect(t, prelude+`System.spawn(function (co) { co.wait(10); note("ran"); }); System.eventDisabled = true;`,
		"wait 100\n"+showLog+"eval System.eventDisabled = false\n"+showLog, "", "0", "ran")
}

func TestLaterExceptionReachesTheTop(t *testing.T) {
	result := enginetest.Try(t, enginetest.Project(t, map[string]string{
		"startup.tjs": "var w = new Window();\nSystem.spawn(function (co) { co.wait(10);\nabsent(); });",
	}), "wait 100")
	if result.Err == nil || !strings.Contains(result.Err.Error(), "startup.tjs:3") {
		t.Errorf("got %v", result.Err)
	}
}

func TestExampleScene(t *testing.T) {
	const state = "eval stage.shown.count + ' ' + stage.bell.status + ' ' + scene.alive\n"
	shot := filepath.Join(t.TempDir(), "noon.png")
	got := enginetest.Play(t, "../../../examples/scene",
		"wait 900\n"+state+"wait 2500\n"+state+"wait 9000\nshot "+shot+"\n"+state+
			"click 5 5\nwait 100\nclick 5 5\n"+state+"wait 2000\n"+state+"eval stage.shown[-1]")
	if want := "1 stop 1\n2 play 1\n3 stop 1\n4 stop 1\n5 stop 0\nThe end\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if sky := enginetest.ReadPNG(t, shot).NRGBAAt(100, 0); sky.R != 0x40 || sky.B != 0xe0 {
		t.Errorf("the sky at noon is %v", sky)
	}
}
