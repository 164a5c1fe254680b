package desktop

import (
	"slices"
	"testing"
	"time"

	"github.com/krkr/krkr/engine/desktop/widget"
	"github.com/krkr/krkr/engine/host"
)

func TestKeysArriveInOrderAndRepeat(t *testing.T) {
	var k keyboard
	look := func(now time.Duration, text string, held []host.Key, want ...widget.Input) {
		t.Helper()
		state := keyState{text: text}
		for _, key := range held {
			state.held[key] = true
		}
		var got []widget.Input
		if k.report(&state, now, func(in widget.Input) { got = append(got, in) }); !slices.Equal(got, want) {
			t.Errorf("at %v: %+v, want %+v", now, got, want)
		}
	}
	look(0, "A", []host.Key{host.KeyEnter, 'A', host.KeyShift},
		widget.Input{Kind: widget.KeyPress, Key: host.KeyShift, Modifiers: host.Shift},
		widget.Input{Kind: widget.KeyPress, Key: 'A', Modifiers: host.Shift},
		widget.Input{Kind: widget.Type, Text: "A", Modifiers: host.Shift},
		widget.Input{Kind: widget.KeyPress, Key: host.KeyEnter, Modifiers: host.Shift})
	look(repeatDelay-1, "", []host.Key{host.KeyEnter},
		widget.Input{Kind: widget.KeyRelease, Key: host.KeyShift}, widget.Input{Kind: widget.KeyRelease, Key: 'A'})
	look(repeatDelay, "", []host.Key{host.KeyEnter}, widget.Input{Kind: widget.KeyPress, Key: host.KeyEnter, Repeat: true})
	look(time.Minute, "", nil, widget.Input{Kind: widget.KeyRelease, Key: host.KeyEnter})
}
