package bench

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine/host"
)

// spectator presses Space at each frame, and Escape once it has seen every scene.
type spectator struct {
	host.Headless
	game    host.Game
	caption string
	seen    []string
}

func (s *spectator) Attach(game host.Game) { s.game = game }
func (s *spectator) Show(scene host.Scene) { s.caption = scene.Windows[0].Caption }

func (s *spectator) Present(host.ID, *image.NRGBA, []image.Rectangle) {
	s.seen = append(s.seen, strings.Fields(s.caption)[2])
	key := host.KeySpace
	if len(s.seen) == len(recipes()) {
		key = host.KeyEscape
	}
	s.game.Send(host.KeyDown{Key: key})
}

func TestWatchPlaysEachScene(t *testing.T) {
	var s spectator
	if err := Watch(&s, image.Pt(160, 90)); err != nil {
		t.Fatal(err)
	}
	if want := []string{"crossfade", "crossfade-6-figures", "typing"}; !slices.Equal(s.seen, want) {
		t.Errorf("saw %v, want %v", s.seen, want)
	}
}
