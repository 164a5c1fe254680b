package engine_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/enginetest"
)

const casesFolder = "../testdata/conformance"

// TestConformance runs each case, and compares with what the original engine answered.
func TestConformance(t *testing.T) {
	cases, err := filepath.Glob(filepath.Join(casesFolder, "*", "*.tjs"))
	if err != nil || len(cases) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, path := range cases {
		stem := strings.TrimSuffix(path, ".tjs")
		if folder := filepath.Base(filepath.Dir(path)); folder != "media" {
			t.Run(folder+"/"+filepath.Base(stem), func(t *testing.T) {
				t.Parallel()
				checkCase(t, stem)
			})
		}
	}
}

// byTextRule gives the one recorded line that krkr answers otherwise. In plugins/save-struct, the original
// reads its own UTF-8 file back as Shift-JIS, where the text rule reads valid UTF-8 as UTF-8.
func byTextRule(recorded string) string {
	return strings.Replace(recorded, "save2 as UTF-8 <ff83><ff69>\n", "save2 as UTF-8 <00e9>\n", 1)
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func checkCase(t *testing.T, stem string) {
	source := string(read(t, stem+".tjs"))
	saves := runCase(t, source)
	compareLines(t, printed(t, saves), byTextRule(string(read(t, stem+".out"))))
	pictures, err := filepath.Glob(stem + ".*.png")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range pictures {
		name := strings.TrimSuffix(path[len(stem)+1:], ".png")
		if fault := toleranceOf(source).fault(enginetest.ReadPNG(t, path), readSnapshot(t, saves, name)); fault != "" {
			t.Errorf("%s: %s", name, fault)
		}
	}
}

// printed returns the lines that a case has left in its folder of results.
func printed(t *testing.T, saves string) string {
	text, err := assets.DecodeText(read(t, filepath.Join(saves, "out.txt")), assets.Encoding{})
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(text, "\r\n", "\n")
}

func caseProject(t *testing.T, source string) string {
	project := enginetest.Project(t, map[string]string{
		"startup.tjs": string(read(t, filepath.Join(casesFolder, "prelude.tjs"))),
		"case.tjs":    source,
	})
	if err := os.CopyFS(filepath.Join(project, "media"), os.DirFS(filepath.Join(casesFolder, "media"))); err != nil {
		t.Fatal(err)
	}
	return project
}

// runCase returns the folder that holds the case's results.
func runCase(t *testing.T, source string) string {
	project := caseProject(t, source)
	saves := filepath.Join(filepath.Dir(project), "out")
	var log strings.Builder
	game, err := engine.Open(project, engine.Options{Arguments: []string{"-datapath=" + saves + "/"}, Log: &log, Repeatable: true})
	if err != nil {
		t.Fatal(err)
	}
	// A case that never calls done would otherwise wait for ever.
	const virtualMinute = 60e9
	game.Env().Loop.NewAlarm(func() error { game.Quit(); return nil }).Set(virtualMinute)
	if err := game.Run(); err != nil {
		t.Fatalf("%s\n%s", engine.Describe(err), log.String())
	}
	return saves
}

func compareLines(t *testing.T, got, want string) {
	t.Helper()
	split := func(text string) []string { return strings.Split(strings.TrimRight(text, "\r\n"), "\n") }
	gotLines, wantLines := split(got), split(want)
	if len(gotLines) != len(wantLines) {
		t.Errorf("%d lines, want %d; the last is %q", len(gotLines), len(wantLines), gotLines[len(gotLines)-1])
	}
	const mostShown = 8
	for i, shown := 0, 0; i < min(len(gotLines), len(wantLines)) && shown < mostShown; i++ {
		if gotLines[i] != wantLines[i] {
			t.Errorf("line %d:\n got %s\nwant %s", i+1, gotLines[i], wantLines[i])
			shown++
		}
	}
}

// readSnapshot reads a 32-bit BMP by itself, so that a fault in the engine's own reader cannot hide one in its writer.
func readSnapshot(t *testing.T, folder, name string) *image.NRGBA {
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	i := slices.IndexFunc(entries, func(e os.DirEntry) bool { return strings.EqualFold(e.Name(), "snap-"+name+".bmp") })
	if i < 0 {
		t.Fatalf("%s was not saved", name)
	}
	data := read(t, filepath.Join(folder, entries[i].Name()))
	field := func(at int) int { return int(int32(binary.LittleEndian.Uint32(data[at:]))) }
	picture := image.NewNRGBA(image.Rect(0, 0, field(18), field(22)))
	rows := slices.Collect(slices.Chunk(data[field(10):], picture.Stride))
	slices.Reverse(rows)
	picture.Pix = bytes.Join(rows, nil)
	for pixel := range slices.Chunk(picture.Pix, 4) {
		pixel[0], pixel[2] = pixel[2], pixel[0]
	}
	return picture
}

// tolerance is how far a case's pictures may be from the recorded ones, as its header comments say.
type tolerance struct {
	perChannel, outlierPercent float64
	channels                   string
}

func toleranceOf(source string) tolerance {
	setting := func(name string) string {
		if found := regexp.MustCompile(`(?m)^// ` + name + `: *(\S+)`).FindStringSubmatch(source); found != nil {
			return found[1]
		}
		return ""
	}
	limits := tolerance{channels: setting("channels")}
	limits.perChannel, _ = strconv.ParseFloat(setting("tolerance"), 64) // absent means 0
	limits.outlierPercent, _ = strconv.ParseFloat(setting("outliers"), 64)
	return limits
}

func (limits tolerance) fault(want, got *image.NRGBA) string {
	if want.Rect != got.Rect {
		return fmt.Sprintf("size %v, want %v", got.Rect.Max, want.Rect.Max)
	}
	var wrong []int
	for i := 0; i < len(want.Pix); i += 4 {
		off := func(c int) int { return int(max(want.Pix[i+c], got.Pix[i+c]) - min(want.Pix[i+c], got.Pix[i+c])) }
		worst := max(off(0), off(1), off(2))
		if limits.channels == "visible" {
			worst = worst * int(want.Pix[i+3]) / 255
		}
		if limits.channels != "rgb" {
			worst = max(worst, off(3))
		}
		if float64(worst) > limits.perChannel {
			wrong = append(wrong, i)
		}
	}
	if float64(len(wrong)) <= limits.outlierPercent/100*float64(len(want.Pix)/4) {
		return ""
	}
	i := wrong[0]
	return fmt.Sprintf("%d pixels off by more than %v; (%d,%d) is %v, want %v",
		len(wrong), limits.perChannel, i%want.Stride/4, i/want.Stride, got.Pix[i:i+4], want.Pix[i:i+4])
}
