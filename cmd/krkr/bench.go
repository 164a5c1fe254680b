package main

import (
	"bytes"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/krkr/krkr/engine/bench"
	"github.com/krkr/krkr/engine/desktop"
)

func newBenchCommand() *cobra.Command {
	var (
		options        bench.Options
		size, chart    string
		asJSON, window bool
	)
	command := &cobra.Command{
		Use:   "bench",
		Short: "Compare split and unsplit rendering on this machine",
		Long: `Measure a crossfade, a crossfade with three figures moving on each side, and typing, on generated
art. Each is drawn split into cache-sized stripes and unsplit, on one thread and on all.`,
		Example: `  krkr bench
  krkr bench --window
  krkr bench --size 3840x2160 --sweep --chart fps.svg
  KRKR_CPU=avx2 krkr bench --json`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			if options.Size, err = bench.ParseSize(size); err != nil {
				return usageError{err}
			}
			if options.Time <= 0 {
				return usageError{fmt.Errorf("--time is %v, but must be more than 0", options.Time)}
			}
			if window {
				var screen desktop.Desktop
				return screen.Run(func() error { return bench.Watch(&screen, options.Size) })
			}
			report, err := bench.Run(options)
			if err != nil {
				return err
			}
			write := report.WriteText
			if asJSON {
				write = report.WriteJSON
			}
			if err := write(command.OutOrStdout()); err != nil || chart == "" {
				return err
			}
			return saveChart(report, chart)
		},
	}
	flags := command.Flags()
	flags.StringVar(&size, "size", "1920x1080", "the frame's size, as `WxH`")
	flags.DurationVar(&options.Time, "time", 300*time.Millisecond, "how long each setting is measured for")
	flags.BoolVar(&options.Sweep, "sweep", false, "also measure FPS by stripe height")
	flags.BoolVar(&asJSON, "json", false, "print JSON instead of tables")
	flags.StringVar(&chart, "chart", "", "also save a bar chart in this SVG `file`")
	flags.BoolVar(&window, "window", false, "watch the scenes in a window, with live figures")
	for _, measuring := range []string{"time", "sweep", "json", "chart"} {
		command.MarkFlagsMutuallyExclusive("window", measuring)
	}
	return command
}

func saveChart(report *bench.Report, path string) error {
	var svg bytes.Buffer
	if err := report.WriteChart(&svg); err != nil {
		return err
	}
	return os.WriteFile(path, svg.Bytes(), 0o666)
}
