package window

import (
	"image"
	"time"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/script"
)

// This file makes a window a [layer.Owner].

const (
	defaultHintDelay = 500 // milliseconds
	// caretHeight is the room that an input method leaves for the line being typed.
	caretHeight = 24
)

type hint struct {
	text  string
	delay int
	alarm *loop.Alarm
}

func (w *window) SetCursor(cursor int) {
	if w.cursor != host.Cursor(cursor) {
		w.cursor = host.Cursor(cursor)
		w.changed()
	}
}

func (w *window) CursorPos() image.Point { return w.cursorPos }

func (w *window) SetCursorPos(at image.Point) {
	w.cursorPos = at
	w.env.Host.MoveCursor(w.view.ID, at)
	// Not every system lets a program move the pointer, and the game expects to hear of the move.
	w.display.Send(host.MouseMove{Window: w.view.ID, At: at})
}

func (w *window) SetHint(_ *layer.Layer, text string) {
	if w.hint.text == text {
		return
	}
	w.hint.text = text
	w.hint.alarm.Stop()
	// A Kirikiri Z game that handles the event draws its hints itself.
	if !w.overrides(onHintChanged) {
		w.view.Hint = text
		w.changed()
		return
	}
	w.postHint(false)
	if text != "" && w.hint.delay >= 0 {
		w.hint.alarm.Set(w.env.Loop.Now() + time.Duration(w.hint.delay)*time.Millisecond)
	}
}

func (w *window) announceHint() error {
	w.postHint(true)
	return nil
}

func (w *window) postHint(shown bool) {
	at := w.view.Zoom.Scale(w.cursorPos)
	w.post(onHintChanged, script.String(w.hint.text), script.Int(at.X), script.Int(at.Y), script.Bool(shown))
}

func (w *window) SetAttention(l *layer.Layer, at image.Point) {
	w.view.Caret = image.Rectangle{}
	if l != nil {
		w.view.Caret = image.Rect(0, 0, 1, caretHeight).Add(at)
	}
	w.changed()
}

func (w *window) SetIMEMode(mode int) {
	w.layerIMEMode = mode
	w.changed()
}

func (w *window) ResetIMEMode() { w.SetIMEMode(w.imeMode) }

func (w *window) PrimaryResized(size image.Point) {
	if !w.sized {
		w.view.Bounds.Max = w.view.Bounds.Min.Add(w.view.Zoom.Scale(size))
		w.changed()
	}
}
