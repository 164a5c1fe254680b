package timer_test

import (
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
)

const counting = `var window = new Window(), log = "";
	function logger(text) { return function { global.log += this.text; } incontextof %[text: text]; }`

func TestTimerKeepsItsRhythm(t *testing.T) {
	enginetest.Expect(t, counting+`var timer = new Timer(logger("x"), ""); timer.interval = 30; timer.enabled = true;`,
		"wait 29\neval log.length\nwait 2981\neval log.length\neval timer.enabled = false\nwait 1000\neval log.length",
		"0", "100", "0", "100")
}

func TestDroppedTimerStops(t *testing.T) {
	enginetest.Expect(t, counting+`var timer = new Timer(logger("x"), ""); timer.interval = 10; timer.enabled = true;`,
		"wait 25\neval timer = 0\nwait 100\neval log", "0", "xx")
}

func TestLateTimerCatchesUpToItsCapacity(t *testing.T) {
	enginetest.Expect(t, counting+`var timer = new Timer(logger("x"), "");
		timer.interval = 1; timer.capacity = 3; timer.enabled = true;
		for (var start = System.getTickCount(); System.getTickCount() < start + 20;);`,
		"wait 0.5\neval log", "xxx")
}

func TestTriggersFireByMode(t *testing.T) {
	enginetest.Expect(t, counting+`var triggers = [];
		function fire(text, mode, cached, times) {
			var trigger = new AsyncTrigger(logger(text), "");
			triggers.add(trigger);
			trigger.mode = mode, trigger.cached = cached;
			while (times--) trigger.trigger();
			return trigger;
		}
		fire("i", atmAtIdle, true, 1);
		fire("n", atmNormal, false, 2);
		fire("c", atmNormal, true, 2);
		fire("never", atmNormal, true, 1).cancel();
		fire("e", atmExclusive, true, 1);`,
		"wait 1\neval log", "ennci")
}
