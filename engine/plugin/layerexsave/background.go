package layerexsave

import (
	"errors"
	"strings"

	"github.com/krkr/krkr/assets/images/format"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/native/graphics"
	"github.com/krkr/krkr/script"
)

// A save is a picture on its way to a file.
type save struct {
	window      *script.Object
	snapshot    script.Value // the Layer that events are given
	name        string
	handle      int
	canceled    bool
	reportsDone bool
}

type saver struct {
	env     *native.Env
	pending map[int]*save // by handle
}

func defineBackgroundSaves(env *native.Env) {
	s, windows := &saver{env, map[int]*save{}}, env.Class("Window")
	windows.Put("startSaveLayerImage", env.VM.NewFunction(3, s.start))
	for name, reportsDone := range map[string]bool{"cancelSaveLayerImage": true, "stopSaveLayerImage": false} {
		windows.Put(name, env.VM.NewFunction(1, func(c *script.Call) (script.Value, error) {
			if job := s.pending[c.Int(0)]; job != nil && job.window == c.This {
				job.canceled, job.reportsDone = true, job.reportsDone && reportsDone
			}
			return script.Void(), nil
		}))
	}
}

func (s *saver) start(c *script.Call) (script.Value, error) {
	snapshot, err := s.copyOfLayer(c)
	if err != nil {
		return script.Void(), err
	}
	bitmap, err := graphics.ImageOf(snapshot)
	if err != nil {
		return script.Void(), err
	}
	job := &save{window: c.This.Retain(), snapshot: snapshot.Retain(), name: c.String(1), reportsDone: true}
	for s.pending[job.handle] != nil {
		job.handle++
	}
	s.pending[job.handle] = job
	kind, tags := format.TLG, tagsOf(c.Arg(2))
	if strings.HasSuffix(strings.ToLower(job.name), ".png") {
		kind = format.PNG
	}
	bitmap = bitmap.Share()
	work := func() {
		defer bitmap.Release()
		data, err := encode(kind, bitmap, tags)
		s.env.Loop.Send(func() error { return s.finish(job, data, err) })
	}
	if _, replaying := s.env.Loop.Clock.(*loop.VirtualClock); replaying {
		work() // so that the events come at the same moment in every run
	} else {
		go work()
	}
	return script.Int(job.handle), nil
}

// copyOfLayer makes a hidden layer in the calling window, with the pixels of the first argument.
func (s *saver) copyOfLayer(c *script.Call) (script.Value, error) {
	if c.This == nil {
		return script.Void(), errors.New("a Window is needed")
	}
	parent, err := c.This.Get("primaryLayer")
	if err != nil {
		return script.Void(), err
	}
	duplicate, err := c.VM.New(s.env.Class("Layer").Value(), c.This.Value(), parent)
	if err != nil {
		return script.Void(), err
	}
	_, err = duplicate.Object().Call("assignImages", c.Arg(0))
	return duplicate, errors.Join(err, duplicate.Object().Set("name", script.String("saveLayer:"+c.String(1))))
}

// finish writes the file between the events for 0 and 100 percent, unless a script has called it off by then.
func (s *saver) finish(job *save, data []byte, err error) error {
	defer job.window.Release()
	defer job.snapshot.Release()
	defer delete(s.pending, job.handle)
	if err == nil && !job.canceled {
		err = job.report("onSaveLayerImageProgress", script.Int(0))
	}
	if err == nil && !job.canceled {
		if err = s.env.Images.Write(job.name, data); err == nil {
			err = job.report("onSaveLayerImageProgress", script.Int(100))
		}
		job.canceled = false
	}
	if err != nil || !job.reportsDone {
		return err
	}
	return job.report("onSaveLayerImageDone", script.Bool(job.canceled))
}

func (job *save) report(event string, state script.Value) error {
	if !job.window.Valid() || !job.window.Has(event) {
		return nil
	}
	return native.NewEvent(event).Fire(job.window, script.Int(job.handle), state, job.snapshot, script.String(job.name))
}
