package lookahead

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/krkr/krkr/assets/images"
	"github.com/krkr/krkr/script/kag"
)

// requests returns what a scout asks for as a parser visits lines of a scenario.
func requests(text string, lines ...int) (asked []string) {
	load := func(storage string) (*kag.Scenario, error) {
		if storage != "next.ks" {
			return nil, errors.New("missing")
		}
		return kag.NewScenario("@image storage=top\n@s\n*late\n@image storage=late"), nil
	}
	scout := New(load, func(pictures []images.Upcoming) {
		var names []string
		for _, p := range pictures {
			if p.Rule {
				p.Name = "rule:" + p.Name
			}
			names = append(names, p.Name)
		}
		asked = append(asked, strings.Join(names, " "))
	})
	scenario := kag.NewScenario(text)
	for _, line := range lines {
		scout.Reach(scenario, line)
	}
	return asked
}

func TestFindsPictures(t *testing.T) {
	for text, want := range map[string]string{
		"@image storage=a\nText[[x storage=no][bg file='b c'][trans rule=r]\n@image storage=a":            "a b c rule:r",
		"@image storage=&f.x\n@image storage=%p\n@playbgm storage=m\n;@image storage=c\n@image storage=a": "a",
		"[iscript]\nx[image storage=no]\n[endscript]\n[broken storage=no\n@image storage=a":               "a",
		"@jump target=*b\n@image storage=skipped\n*b\n@image storage=a":                                   "a",
		"@jump target=*b cond=f.x\n@image storage=near\n@s\n*b\n@image storage=far":                       "near far",
		"[link storage=next.ks][button graphic=g storage=next.ks target=*late][s]":                        "g top late",
		"*a\n@call storage=gone.ks\n@call target=*gone\n@image storage=a\n@jump target=*a":                "a",
	} {
		if got := requests(text, 0); !slices.Equal(got, []string{want}) {
			t.Errorf("%q: asked for %q, want %q", text, got, want)
		}
	}
}

func TestStaysAheadWithoutRepeating(t *testing.T) {
	var text strings.Builder
	for i := range maxPictures + 1 {
		fmt.Fprintf(&text, "@image storage=%d\ntext\n", i)
	}
	want := []string{"0 1 2 3 4 5 6 7", "1 2 3 4 5 6 7 8"}
	if got := requests(text.String(), 0, 1, 2, 3, 4, 5); !slices.Equal(got, want) {
		t.Errorf("asked for %q, want %q", got, want)
	}
}

func TestFindsDistantPicturesOnTheWay(t *testing.T) {
	text := strings.Repeat("text\n", maxLines) + "@image storage=a"
	if got := requests(text, 0, linesPerLook); got != nil {
		t.Errorf("asked for %q too early", got)
	}
	if got := requests(text, 0, linesPerLook+1); !slices.Equal(got, []string{"a"}) {
		t.Errorf("asked for %q", got)
	}
}
