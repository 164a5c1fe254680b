package graphics

import (
	"fmt"
	"image"

	"github.com/krkr/krkr/codec/cur"
	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/script"
)

func defineInput(class *layerClass) {
	property(class, "enabled", (*layer.Layer).Enabled, (*layer.Layer).SetEnabled)
	property(class, "nodeEnabled", (*layer.Layer).NodeEnabled, nil)
	command(class, "setMode", (*layer.Layer).SetMode)
	command(class, "removeMode", (*layer.Layer).RemoveMode)

	setting(class, "hitThreshold", (*layer.Layer).HitThreshold, (*layer.Layer).SetHitThreshold)
	setting(class, "hitType", func(l *layer.Layer) int { return int(l.HitType()) },
		func(l *layer.Layer, hitType int) { l.SetHitType(layer.HitType(hitType)) })
	class.Method("getLayerAt", 2, func(l *Layer, c *script.Call) (script.Value, error) {
		found, err := l.LayerAt(pointAt(c, 0), c.Bool(2), c.Bool(3))
		return native.LayerValue(found), err
	})
	command(class, "releaseCapture", func(l *layer.Layer) error {
		l.Tree().ReleaseCapture()
		return nil
	})
	class.Action("releaseTouchCapture", 0, func(l *Layer, c *script.Call) error {
		if len(c.Args) == 0 {
			l.Tree().ReleaseTouchCaptures()
		} else {
			l.Tree().ReleaseTouchCapture(c.Int(0))
		}
		return nil
	})

	setting(class, "hint", (*layer.Layer).Hint, (*layer.Layer).SetHint)
	setting(class, "showParentHint", (*layer.Layer).ShowParentHint, (*layer.Layer).SetShowParentHint)
	setting(class, "ignoreHintSensing", (*layer.Layer).IgnoreHintSensing, (*layer.Layer).SetIgnoreHintSensing)

	class.Property("cursor", func(l *Layer) script.Value { return script.Int(l.Cursor()) }, (*Layer).assignCursor)
	class.Property("cursorX", func(l *Layer) script.Value { return script.Int(l.CursorPos().X) },
		func(l *Layer, c *script.Call) error { return native.Assign(&l.cursorX, c) })
	class.Property("cursorY", func(l *Layer) script.Value { return script.Int(l.CursorPos().Y) },
		func(l *Layer, c *script.Call) error {
			l.SetCursorPos(image.Pt(l.cursorX, c.Int(0)))
			return nil
		})
	withPoint(class, "setCursorPos", func(l *layer.Layer, at image.Point) error {
		l.SetCursorPos(at)
		return nil
	})
}

// assignCursor takes a cr* constant or the name of a pointer file.
func (l *Layer) assignCursor(c *script.Call) error {
	if c.Arg(0).Kind() != script.KindString {
		l.SetCursor(c.Int(0))
		return nil
	}
	cursor, err := l.module.loadCursor(c.String(0))
	if err == nil {
		l.SetCursor(int(cursor))
	}
	return err
}

func (m *module) loadCursor(name string) (host.Cursor, error) {
	const firstLoadedCursor = 2 // 1 is crHBeam
	info, err := m.env.Storage.Stat(name)
	if err != nil {
		return 0, err
	}
	if known, ok := m.cursors[info.Name]; ok {
		return known, nil
	}
	data, err := m.env.Storage.ReadFile(name)
	if err != nil {
		return 0, err
	}
	decoded, err := cur.Decode(data)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	cursor := host.Cursor(firstLoadedCursor + len(m.cursors))
	m.cursors[info.Name] = cursor
	m.env.Cursors[cursor] = &host.CursorImage{Picture: decoded.Picture, HotSpot: decoded.HotSpot}
	return cursor, nil
}

func defineFocus(class *layerClass) {
	property(class, "focusable", (*layer.Layer).Focusable, (*layer.Layer).SetFocusable)
	property(class, "nodeFocusable", (*layer.Layer).NodeFocusable, nil)
	property(class, "focused", (*layer.Layer).Focused, nil)
	setting(class, "joinFocusChain", (*layer.Layer).JoinFocusChain, (*layer.Layer).SetJoinFocusChain)
	class.Accessor("nextFocusable", finding((*layer.Layer).NextFocusable), nil)
	class.Accessor("prevFocusable", finding((*layer.Layer).PrevFocusable), nil)
	class.Method("focusNext", 0, finding(func(l *layer.Layer) (*layer.Layer, error) { return l.Tree().FocusNext() }))
	class.Method("focusPrev", 0, finding(func(l *layer.Layer) (*layer.Layer, error) { return l.Tree().FocusPrev() }))
	class.Method("focus", 0, func(l *Layer, c *script.Call) (script.Value, error) {
		before := l.Tree().Focused()
		err := l.Focus(len(c.Args) == 0 || c.Bool(0))
		return script.Bool(l.Tree().Focused() != before), err
	})

	setAttention := func(l *layer.Layer, at image.Point) error {
		l.SetAttention(at)
		return nil
	}
	coordinates(class, "attentionLeft", "attentionTop", always((*layer.Layer).Attention), setAttention)
	withPoint(class, "setAttentionPos", setAttention)
	setting(class, "useAttention", (*layer.Layer).UseAttention, (*layer.Layer).SetUseAttention)
	setting(class, "imeMode", (*layer.Layer).IMEMode, (*layer.Layer).SetIMEMode)
}
