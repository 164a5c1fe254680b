package bench

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"reflect"
	"strings"
	"testing"

	"github.com/krkr/krkr/layer"
)

func testScene(tb testing.TB, r recipe, size image.Point) *scene {
	tb.Helper()
	c, err := newCompositor()
	if err != nil {
		tb.Fatal(err)
	}
	s, err := newScene(r, c, size)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func (s *scene) mustNext(tb testing.TB) []image.Rectangle {
	damage, err := s.next()
	if err != nil {
		tb.Fatal(err)
	}
	return damage
}

func TestTypingComposesUnderOnePercentOfTheFrame(t *testing.T) {
	size := image.Pt(1920, 1080)
	s := testScene(t, recipe{build: (*scene).buildTyping}, size)
	for range 100 {
		pixels := 0
		for _, r := range s.mustNext(t) {
			pixels += r.Dx() * r.Dy()
		}
		if drawn := s.tree.Compositor().LastFrame().DrawnPixels; pixels == 0 || max(pixels, int(drawn)) >= size.X*size.Y/100 {
			t.Fatalf("character %d uploads %d pixels and draws %d", s.frame, pixels, drawn)
		}
	}
}

func TestStillSceneComposesNothing(t *testing.T) {
	s := testScene(t, recipe{build: (*scene).buildTyping}, image.Pt(320, 240))
	s.step = func() error { return nil }
	if needs, damage := s.tree.NeedsFrame(), s.mustNext(t); needs || len(damage) > 0 {
		t.Errorf("needs a frame: %v; damage: %v", needs, damage)
	}
}

func TestSteadyScenesDoNotAllocate(t *testing.T) {
	for _, r := range recipes() {
		s := testScene(t, r, image.Pt(640, 360))
		for range 20 {
			s.mustNext(t)
		}
		if n := testing.AllocsPerRun(20, func() { s.mustNext(t) }); n > 0 {
			t.Errorf("%s allocates %v times a frame", r.name, n)
		}
	}
}

func TestReportInEveryFormat(t *testing.T) {
	report, err := Run(Options{Size: image.Pt(200, 64), Sweep: true})
	if err != nil {
		t.Fatal(err)
	}
	first := report.Results[0]
	if first.Threads != 1 || first.Ratio != first.Split.FPS/first.Unsplit.FPS || first.Sweep[5].StripeHeight != 32 {
		t.Errorf("the first result is %+v", first)
	}
	var text, data, chart bytes.Buffer
	if err := errors.Join(report.WriteText(&text), report.WriteJSON(&data), report.WriteChart(&chart)); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"200x64", report.Kernels, "crossfade-6-figures", "typing", "FPS by stripe height"} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("no %q in:\n%s", want, &text)
		}
	}
	var decoded Report
	if err := json.Unmarshal(data.Bytes(), &decoded); err != nil || !reflect.DeepEqual(&decoded, report) {
		t.Errorf("the JSON reads back as %+v, %v", decoded, err)
	}
	var svg struct {
		Bars []struct{} `xml:"rect"`
	}
	if err := xml.Unmarshal(chart.Bytes(), &svg); err != nil || len(svg.Bars) != 1+len(report.Results)*(2+len(first.Sweep)) {
		t.Errorf("the chart has %d rectangles, %v", len(svg.Bars), err)
	}
}

func TestParseSize(t *testing.T) {
	if size, err := ParseSize("1366X768"); err != nil || size != image.Pt(1366, 768) {
		t.Errorf("got %v, %v", size, err)
	}
	for _, text := range []string{"", "1920", "0x0", "-640x480", "640x480x3", "99999x99999"} {
		if _, err := ParseSize(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

// BenchmarkPixels shows how time grows with the frame's size: ns/pixel should stay level.
func BenchmarkPixels(b *testing.B) {
	for _, r := range recipes()[:2] {
		for _, size := range []image.Point{{1280, 720}, {1920, 1080}, {2560, 1440}, {3840, 2160}} {
			b.Run(fmt.Sprintf("%s/%dx%d", r.name, size.X, size.Y), func(b *testing.B) {
				benchmark(b, testScene(b, r, size), size.X*size.Y, "ns/pixel")
			})
		}
	}
}

// BenchmarkLayers shows how time grows with the number of moving sprites: ns/layer should not rise.
func BenchmarkLayers(b *testing.B) {
	for _, count := range []int{200, 600, 2000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			r := recipe{build: func(s *scene) error { return s.buildCrowd(count) }}
			benchmark(b, testScene(b, r, image.Pt(1920, 1080)), count, "ns/layer")
		})
	}
}

func benchmark(b *testing.B, s *scene, units int, metric string) {
	b.ReportAllocs()
	for b.Loop() {
		s.mustNext(b)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*units), metric)
}

func (s *scene) buildCrowd(count int) error {
	page, err := s.addPage(nil, 0, 0)
	if err != nil {
		return err
	}
	sprite, err := figure(s.size.Y/16, 0)
	if err != nil {
		return err
	}
	for range count {
		if _, err := s.add(page, layer.TypeAlpha, sprite.Share()); err != nil {
			return err
		}
	}
	s.step = func() (err error) {
		for i, l := range page.Children() {
			err = errors.Join(err, l.SetPos(image.Pt((i*997+s.frame)%s.size.X, (i*613+s.frame*(2+i%5))%s.size.Y)))
		}
		return err
	}
	return nil
}
