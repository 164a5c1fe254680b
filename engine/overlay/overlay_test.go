package overlay

import (
	"image"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/layer"
	"github.com/krkr/krkr/layer/compose"
	"github.com/krkr/krkr/layer/pixel"
)

type screen struct {
	host.Headless
	text    string
	stripes []image.Rectangle
}

func (s *screen) ShowStats(text string)                               { s.text = text }
func (s *screen) OutlineStripes(_ host.ID, stripes []image.Rectangle) { s.stripes = stripes }

func TestHotKeys(t *testing.T) {
	c := compose.New(pixel.NewPainter(pixel.Backends()[0], nil))
	c.Split, c.StripeHeight = compose.SplitInterlaced, 8
	tree, s, l := layer.NewTree(layer.NoOwner{}, c), new(screen), loop.New(new(loop.VirtualClock))
	m := New(c, s, l)
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	press := func(n int) { must(nil, m.HotKeys()[host.Shortcut{Key: host.FunctionKey(n), Modifiers: host.Shift}]()) }
	must(tree.NewLayer(nil, nil))
	must(tree.Compose())

	press(11)
	if m.Presented(1); len(s.stripes) != 4 {
		t.Errorf("outlined %v", s.stripes)
	}
	press(11)
	if m.Presented(1); s.stripes != nil {
		t.Errorf("still outlined: %v", s.stripes)
	}

	if press(10); c.Split != compose.SplitNo || s.text != "gsplit=no" {
		t.Errorf("mode %v, notice %q", c.Split, s.text)
	}
	must(nil, l.Run(func() bool { return s.text == "" }))
	if press(10); c.Split != compose.SplitInterlaced {
		t.Errorf("returned to mode %v", c.Split)
	}

	if press(9); !strings.Contains(s.text, "split:   median") || !strings.Contains(s.text, "unsplit: no frames yet") {
		t.Errorf("the figures are %q", s.text)
	}
	if press(9); s.text != "" {
		t.Errorf("still shown: %q", s.text)
	}
}
