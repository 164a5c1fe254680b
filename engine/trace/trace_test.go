package trace

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestSpansLandOnNamedTracks(t *testing.T) {
	path := filepath.Join(t.TempDir(), "trace.json")
	r, err := Create(path)
	if err != nil {
		t.Fatal(err)
	}
	earlier := time.Now().Add(-time.Second)
	r.Span(TrackGame, "settle", "", earlier)
	r.Span(TrackGame, "frame", "", earlier)
	r.Task(TrackDecoder, "decode", `背景"1".png`, earlier)
	r.Task(TrackDecoder, "decode", "overlapping", earlier)
	r.Task(TrackDecoder, "decode", "later", time.Now())
	r.Stripe(1, 16, 32, earlier)
	if err := r.Close(); err != nil {
		t.Fatal(err)
	}
	r.Span(TrackGame, "after the end", "", earlier)

	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var events []event
	if err := json.Unmarshal(data, &events); err != nil {
		t.Fatal(err)
	}
	tracks := map[int]string{}
	var got []string
	for _, e := range events {
		if e.Phase == "M" {
			tracks[e.Thread] = e.Args.Name
		} else {
			got = append(got, tracks[e.Thread]+"/"+e.Name+"/"+e.Args.Detail)
		}
	}
	want := []string{
		"game/settle/", "game/frame/", `decoder 1/decode/背景"1".png`, "decoder 2/decode/overlapping",
		"decoder 1/decode/later", "worker 1/stripe/rows 16-31",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNilRecorderIsUsable(t *testing.T) {
	var r *Recorder
	r.Span(TrackGame, "frame", "", time.Now())
	if err := r.Close(); err != nil {
		t.Error(err)
	}
}
