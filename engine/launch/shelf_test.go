package launch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/krkr/krkr/assets"
)

func TestRecordOfVersionOneIsRead(t *testing.T) {
	s, game := shelf{t.TempDir()}, t.TempDir()
	recall := func(record string) (Settings, error) {
		if err := os.WriteFile(s.file(game), []byte(record), 0o666); err != nil {
			t.Fatal(err)
		}
		return s.recall(filepath.Join(game, "..", filepath.Base(game)))
	}
	got, err := recall(`{"version": 1, "settings": {"edition": "2", "font": "Meiryo", "scaling": "smooth", "readEncoding": "gbk", "zoom": 1.5}}`)
	if want := (Settings{Edition: "2", Font: "Meiryo", Scaling: "smooth", ReadEncoding: "gbk", Zoom: 1.5}); got != want || err != nil {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	for record, want := range map[string]string{`{"version": 2}`: "newer krkr", `{"settings": {"scaling": "x"}}`: "--scaling", `{`: ".json"} {
		if _, err := recall(record); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want an error with %q", record, err, want)
		}
	}
}

func TestRecentGamesAreThoseStillThereLatestFirst(t *testing.T) {
	s, first, second := shelf{t.TempDir()}, t.TempDir(), t.TempDir()
	for i, game := range []string{first, second, filepath.Join(first, "gone"), "", first} {
		if err := s.remember(game, Settings{}, time.Unix(int64(i), 0)); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := s.recent(), []string{assets.RealPath(first), assets.RealPath(second)}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
