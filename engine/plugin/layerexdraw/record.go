package layerexdraw

import (
	"fmt"
	"slices"

	"github.com/krkr/krkr/assets/images/format"
	"github.com/krkr/krkr/engine/plugin/internal/shape"
	"github.com/krkr/krkr/script"
)

// A record is what has been drawn on a layer since it was last cleared.
type record struct {
	background uint32
	marks      []mark
}

func (r *record) add(m mark) error {
	const mostMarks = 1 << 18
	if len(r.marks) >= mostMarks {
		return fmt.Errorf("the record is over the limit of %d figures", mostMarks)
	}
	r.marks = append(r.marks, m)
	return nil
}

// redraw shows the record, if there is one, through the view.
func (k canvas) redraw() error {
	if k.record == nil {
		return nil
	}
	k.wipe(k.record.background)
	for _, m := range k.record.marks {
		if err := k.show(m); err != nil {
			return err
		}
	}
	return nil
}

func (r *record) picture() *picture {
	result := &picture{marks: slices.Clone(r.marks)}
	var corners []shape.Point
	for _, m := range r.marks {
		corners = append(corners, m.bounds().Corners()...)
	}
	result.bounds = shape.Around(corners...)
	return result
}

func (p *plugin) defineRecords() {
	p.property("record", func(s *surface) script.Value { return script.Bool(s.record != nil) }, func(s *surface, c *script.Call) error {
		if !c.Bool(0) {
			s.record = nil
		} else if s.record == nil {
			s.record = new(record)
		}
		return nil
	})
	p.method("redrawRecord", 0, func(k canvas, _ *script.Call) (script.Value, error) { return script.Bool(k.record != nil), k.redraw() })
	p.method("getRecordImage", 0, func(k canvas, _ *script.Call) (script.Value, error) {
		if k.record == nil {
			return script.Void(), nil
		}
		return p.images.Wrap(k.record.picture()).Value(), k.redraw()
	})
	// The DLL writes a Windows metafile. This writes the record as the layer shows it, as a PNG, which both can load.
	p.method("saveRecord", 1, func(k canvas, c *script.Call) (script.Value, error) {
		if k.record == nil {
			return script.Bool(false), nil
		}
		if err := k.redraw(); err != nil {
			return script.Void(), err
		}
		return k.save(c.String(0), format.Encoding{Kind: format.PNG, BitsPerPixel: 32})
	})
	p.method("loadRecord", 1, func(k canvas, c *script.Call) (script.Value, error) {
		loaded, err := p.load(c.String(0))
		if err != nil {
			p.env.Log.Once("loadRecord: %v", err)
			return script.Bool(false), nil
		}
		k.record = &record{marks: loaded.part(loaded.bounds)}
		return script.Bool(true), k.redraw()
	})
}
