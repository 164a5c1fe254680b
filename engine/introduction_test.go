package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
)

const introduction = "krkr2/kirikiri2/trunk/kag3/syoukai"

// readOn clicks a corner that has no link, slowly enough for every transition to run to its end.
func readOn(clicks int) string { return strings.Repeat("wait 8000\nclick 630 470\n", clicks) }

func TestIntroductionPlaysToItsEnd(t *testing.T) {
	const (
		where = "wait 2000\neval kag.currentLabel\n"
		// Up goes to the last link of a page, which leads back to the menu.
		backToMenu = "key Up\nkey Enter\n"
	)
	steps := where + "click 320 118\n" + readOn(25) + where + backToMenu + where +
		"click 320 148\n" + readOn(50) + where +
		"type 0\nkey Tab\nkey Enter\n" + readOn(4) + where +
		"eval (kag.fore.messages[0].links[0].object.text = f.ans) > 0\n" +
		"key Tab\nkey Enter\n" + readOn(2) + where +
		readOn(12) + where + backToMenu + where +
		"click 320 388\nwait 1000\neval 'the game did not close'\n"
	got := strings.Fields(enginetest.Play(t, enginetest.Checkout(t, introduction), steps))
	want := []string{
		"*syokai_start", "*about_kirikiri4", "*syokai_start",
		"*about_kag_var_0", "*about_kag_var_0", "1", "*about_kag_9", "*about_kag_fin", "*syokai_start",
	}
	if !slices.Equal(got, want) {
		t.Errorf("stopped at %q, want %q", got, want)
	}
}
