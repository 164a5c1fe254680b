package system_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/enginetest"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

const withWindow = "var window = new Window();"

func TestContinuousHandlersRunOnceAFrame(t *testing.T) {
	enginetest.Expect(t, withWindow+`var frames = 0;
		function count { if (++frames == 90) System.removeContinuousHandler(count); }
		System.addContinuousHandler(count);
		System.addContinuousHandler(count);`,
		"wait 995\neval frames\nwait 2000\neval frames", "60", "90")
}

func TestClipboardKeepsText(t *testing.T) {
	enginetest.Expect(t, withWindow, "eval Clipboard.hasFormat(cbfText)\neval Clipboard.asText = '雪'\neval Clipboard.asText", "0", "雪", "雪")
}

func TestExitCodePassesThroughCatch(t *testing.T) {
	game := enginetest.Project(t, map[string]string{"startup.tjs": "try { System.exit(3); } catch {} System.exit(4);"})
	if err := enginetest.Try(t, game, "").Err; !errors.Is(err, native.Exit{Code: 3}) {
		t.Errorf("the game ended with %v", err)
	}
}

// player answers every dialog alike, and notes the addresses that are opened.
type player struct {
	host.Headless
	agrees bool
	opened []string
}

func (p *player) Ask(_ host.Dialog, reply func(host.Answer)) { reply(host.Answer{OK: p.agrees}) }

func (p *player) OpenAddress(address string) error {
	p.opened = append(p.opened, address)
	return nil
}

func TestOnlyAnAgreedWebAddressIsOpened(t *testing.T) {
	project := enginetest.Project(t, map[string]string{"startup.tjs": `
		var targets = ["setup.exe", "file:///etc/passwd", "ms-settings:", "javascript:alert(1)", "-http://a", "https://example.com/ x"];
		for (var i = 0; i < targets.count; i++) System.shellExecute(targets[i]);
		System.system("setup.exe");`})
	for agrees, want := range map[bool][]string{false: nil, true: {"https://example.com/%20x"}} {
		var log strings.Builder
		shown := &player{agrees: agrees}
		game, err := engine.Open(project, engine.Options{Host: shown, Log: &log})
		if err == nil {
			err = game.Run()
		}
		if err != nil || !slices.Equal(shown.opened, want) || !strings.Contains(log.String(), "may not start programs") {
			t.Errorf("opened %q (%v), want %q; log:\n%s", shown.opened, err, want, log.String())
		}
	}
}

func TestAppLockShutsOutACopyWithTheSameSaves(t *testing.T) {
	project := enginetest.Project(t, map[string]string{"startup.tjs": withWindow + `var locked = System.createAppLock("game");`})
	saves := "-datapath=" + t.TempDir()
	first, err := engine.Open(project, engine.Options{Arguments: []string{saves}})
	if err != nil {
		t.Fatal(err)
	}
	var beside, apart string
	err = first.RunWith(func() error {
		_, err := first.Env().VM.Exec(script.Source{Text: `System.createAppLock("game");`})
		beside, apart = enginetest.Play(t, project, "eval locked", saves), enginetest.Play(t, project, "eval locked")
		return err
	})
	if after := enginetest.Play(t, project, "eval locked", saves); err != nil || beside+apart+after != "0\n1\n1\n" {
		t.Errorf("beside it %q, with other saves %q, after it %q (%v)", beside, apart, after, err)
	}
}
