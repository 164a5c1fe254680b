package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/krkr/krkr/engine/enginetest"
)

// BenchmarkKAGFirstFrame times KAG3's template from the start of the process
// until the engine is idle after its first line of text.
func BenchmarkKAGFirstFrame(b *testing.B) {
	onEachEngine(b, `[nowait]こんにちは。
[iscript]
var idle = new AsyncTrigger(function () { [0].save(System.dataPath + "out.txt"); System.exit(); }, "");
idle.mode = atmAtIdle;
idle.trigger();
[endscript]
[s]
`, func(untilResult time.Duration, _ int) time.Duration { return untilResult })
}

// BenchmarkKAGSkip skips 10,000 lines of 30 characters, with a page every 4 and a bookmarkable label every 40.
func BenchmarkKAGSkip(b *testing.B) {
	var scenario strings.Builder
	scenario.WriteString(`[eval exp="tf.start = System.getTickCount()"]` + "\n")
	for i := range 10_000 {
		if i%40 == 0 { // an unread label stops the skip
			fmt.Fprintf(&scenario, "*p%d|場面%[1]d\n"+`[eval exp="kag.skipToStop()"]`, i)
		}
		end := "[l][r]"
		if i%4 == 3 {
			end = "[p][cm]"
		}
		fmt.Fprintf(&scenario, "「吾輩は猫である。名前はまだ無い」と%04d番目の猫が言った%s\n", i, end)
	}
	scenario.WriteString(`[eval exp="[System.getTickCount() - tf.start].save(System.dataPath + 'out.txt'), System.exit()"]` + "\n")
	onEachEngine(b, scenario.String(), func(_ time.Duration, result int) time.Duration { return time.Duration(result) * time.Millisecond })
}

// onEachEngine plays a scenario that ends by writing a number to out.txt, and reports the best figure.
func onEachEngine(b *testing.B, scenario string, figure func(untilResult time.Duration, result int) time.Duration) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	must := func(err error) {
		if b.Helper(); err != nil {
			b.Fatal(err)
		}
	}
	encoded, err := utf16.NewEncoder().String(scenario)
	must(err)
	game := enginetest.KAGProject(b, map[string]string{"scenario/first.ks": encoded})
	// Without a version in its settings, the template stops to offer an upgrade.
	config, err := os.ReadFile(filepath.Join(game, "system", "Config.tjs"))
	must(err)
	enginetest.AddFiles(b, game, map[string]string{"system/Config.tjs": string(config) + "\r\nglobal.config_version = kagVersion;\r\n"})

	for _, engine := range [][2]string{{"headless", "krkr --headless"}, {"window", "krkr"}, {"original", os.Getenv(enginetest.OriginalVariable)}} {
		b.Run(engine[0], func(b *testing.B) {
			words := strings.Fields(engine[1])
			if len(words) == 0 {
				b.Skipf("set %s to a command that runs the original engine", enginetest.OriginalVariable)
			}
			var figures []time.Duration
			saves := b.TempDir()
			out := filepath.Join(saves, "out.txt")
			for b.Loop() {
				_ = os.Remove(out)
				start := time.Now()
				// Reading the output would wait for Wine's server to end, and the next run would pay for starting it.
				failure := exec.CommandContext(b.Context(), words[0], append(words[1:], game, "-datapath="+saves+"/")...).Run()
				written, err := os.Stat(out)
				if err != nil {
					b.Fatalf("no result: %v", failure)
				}
				data, _ := os.ReadFile(out)
				data, _ = utf16.NewDecoder().Bytes(data)
				result, err := strconv.Atoi(strings.TrimSpace(string(data)))
				if err != nil {
					b.Fatal(err)
				}
				figures = append(figures, figure(written.ModTime().Sub(start), result))
			}
			b.ReportMetric(float64(slices.Min(figures).Milliseconds()), "best-ms")
			b.ReportMetric(0, "ns/op")
		})
	}
}
