// Package video gives scripts VideoOverlay.
package video

import (
	"errors"
	"image"
	"strings"

	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/video"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

var (
	onStatusChanged = native.NewEvent("onStatusChanged", "status")
	onPeriod        = native.NewEvent("onPeriod", "reason")
	onFrameUpdate   = native.NewEvent("onFrameUpdate", "frame")
	// Only Flash, which is not played, sends commands.
	onCallbackCommand = native.NewEvent("onCallbackCommand", "command", "arg")
)

type status string

const (
	unloaded status = "unload"
	stopped  status = "stop"
	playing  status = "play"
	paused   status = "pause"
)

// The scripts' vom* constants. Any other mode is the mixer's.
const (
	overlayMode = 0
	layerMode   = 1
)

// maxQueuedEvents bounds what piles up while a game has its events disabled.
const maxQueuedEvents = 256

// overlay is the state of a VideoOverlay.
type overlay struct {
	env            *native.Env
	object         *script.Object
	action         native.Action
	events, frames loop.Source

	player *video.Player // nil while no video is open
	status status
	cues   video.Cues
	mode   int
	// preparing says that the status is "play" only until the first picture is there.
	preparing bool

	layers  [2]*layer.Layer
	cover   *layer.Cover
	bounds  image.Rectangle
	visible bool
	picture *pixel.Bitmap // the latest, outside layer mode
	mixer   mixer
}

// Install defines the class.
func Install(env *native.Env) {
	all := map[*overlay]struct{}{}
	env.OnClose(func() {
		for v := range all {
			v.unload()
		}
	})
	class := script.NewClass(env.VM, "VideoOverlay", func(c *script.Call) (*overlay, error) {
		window, ok := script.StateOf[native.LayerOwner](c.Object(0))
		if !ok {
			return nil, errors.New("an object of class Window is needed")
		}
		v := &overlay{
			env: env, object: c.This, status: unloaded, cues: video.NoCues(),
			cover: window.Tree().NewCover(), bounds: image.Rect(0, 0, 320, 240), mixer: newMixer(),
		}
		v.action.Set(c.Arg(0))
		all[v] = struct{}{}
		return v, nil
	}).OnInvalidate(func(v *overlay) {
		delete(all, v)
		v.unload()
		v.cancelEvents()
		v.action.Clear()
	})
	native.DefineEvents(class, func(v *overlay) *native.Action { return &v.action },
		onStatusChanged, onPeriod, onFrameUpdate, onCallbackCommand)
	class.Action("open", 1, func(v *overlay, c *script.Call) error { return v.open(c.String(0)) })
	class.Action("close", 0, func(v *overlay, _ *script.Call) error { return v.close() })
	definePlayback(class)
	defineCues(class)
	definePlace(class)
	defineMixer(class)
}

func (v *overlay) open(name string) (err error) {
	if err := v.close(); err != nil {
		return err
	}
	if !v.object.Valid() {
		return script.ErrInvalidated
	}
	v.unload() // a handler may have opened another
	name, _, _ = strings.Cut(name, "?")
	if v.player, err = video.Open(v.env, name, &v.cues, v); err != nil {
		return err
	}
	return v.setStatus(stopped)
}

func (v *overlay) close() error {
	v.unload()
	return v.setStatus(unloaded)
}

func (v *overlay) unload() {
	if v.player != nil {
		v.player.Close()
	}
	v.cover.Hide()
	v.picture.Release()
	v.player, v.picture, v.mixer = nil, nil, newMixer()
}

func (v *overlay) cancelEvents() {
	v.env.Loop.Cancel(&v.events)
	v.env.Loop.Cancel(&v.frames)
}

// setStatus reports a change that the script asked for, which makes earlier events stale.
func (v *overlay) setStatus(next status) error {
	if next == v.status {
		return nil
	}
	v.status = next
	v.cancelEvents()
	return onStatusChanged.Fire(v.object, script.String(string(next)))
}

// OnPicture implements [video.Listener].
func (v *overlay) OnPicture(picture *pixel.Bitmap, frame int) error {
	if v.mode != overlayMode && v.frames.Pending() == 0 {
		v.env.Post(&v.frames, loop.Normal, onFrameUpdate, v.object, script.Int(frame))
	}
	if v.mode == layerMode {
		return v.eachLayer(func(l *layer.Layer) error { return video.ShowIn(l, picture) })
	}
	v.picture.Release()
	v.picture = picture.Share()
	return v.redraw()
}

// OnPeriod implements [video.Listener].
func (v *overlay) OnPeriod(period video.Period) {
	if v.events.Pending() < maxQueuedEvents {
		v.env.Post(&v.events, loop.Normal, onPeriod, v.object, script.Int(period))
	}
	if period == video.Prepared && v.preparing {
		v.postStatus(paused)
	}
}

// OnEnd implements [video.Listener].
func (v *overlay) OnEnd() { v.postStatus(stopped) }

func (v *overlay) postStatus(next status) {
	v.status = next
	v.env.Post(&v.events, loop.Normal, onStatusChanged, v.object, script.String(string(next)))
}
