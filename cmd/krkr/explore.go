package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/explore"
	"github.com/krkr/krkr/engine/logbook"
)

func newExploreCommand(gameArguments []string) *cobra.Command {
	options := explore.Options{Game: engine.Options{Unresponsive: abandonGame, Arguments: gameArguments}}
	var folder string
	command := &cobra.Command{
		Use:   "explore [GAME] [-name=value]...",
		Short: "Play every branch of a story, and report endings and errors",
		Long: `Play a story or a KAG3 game without a window, taking every option of every choice. List the lines
reached, the endings and the errors, and write an HTML report with the route graph and screenshots.

Each ending and error comes with a file of steps that --replay plays. The game's saves are neither
read nor changed. Ctrl+C ends the work early, with a report. The exit status is 1 if there is an error.`,
		Example: `  krkr explore mystory
  krkr explore mystory --time 10m -o routes
  krkr --replay routes/error-1.txt mystory`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if options.Time <= 0 || options.Repeats <= 0 {
				return usageError{errors.New("--time and --repeats must be above 0")}
			}
			if err := explore.CheckFolder(folder); err != nil {
				return err
			}
			return untilInterrupted(command, func(ctx context.Context) error {
				result, err := exploreWithProgress(ctx, gameIn(args), options)
				if err == nil {
					err = errors.Join(printExploration(command.OutOrStdout(), result, folder), result.Write(folder))
				}
				if err != nil {
					return err
				}
				return failedIf(len(result.Of(explore.Failure)) > 0)
			})
		},
	}
	flags := command.Flags()
	flags.StringVarP(&folder, "output", "o", "explore-report", "the `folder` for the report")
	flags.DurationVar(&options.Time, "time", time.Minute, "stop after this much real time")
	flags.IntVar(&options.Repeats, "repeats", 32, "take one option at most this many times, each with other variables")
	return command
}

func exploreWithProgress(ctx context.Context, game string, options explore.Options) (*explore.Result, error) {
	// A bar that cannot be drawn is no reason to stop.
	bar := newProgressBar(1, "lines reached")
	defer func() { _ = bar.Finish() }()
	options.Progress = func(result *explore.Result) {
		lines := result.Lines()
		bar.ChangeMax(max(lines.All, 1))
		_ = bar.Set(lines.Reached)
	}
	return explore.Game(ctx, game, options)
}

func printExploration(to io.Writer, result *explore.Result, folder string) error {
	var text strings.Builder
	for _, kind := range []explore.Kind{explore.Ending, explore.Return} {
		for _, n := range result.Of(kind) {
			fmt.Fprintf(&text, "%s: %s: %s\n", n.Place, n.Title(), n.Text)
		}
	}
	failures := result.Of(explore.Failure)
	for _, n := range failures {
		fmt.Fprintf(&text, "%s: %s\n    replay: %s\n", n.Place, n.Text, filepath.Join(folder, n.ReplayFile()))
	}
	fmt.Fprintf(&text, "Coverage: %s, with %s and %s, in %s.\n%s\nReport: %s\n", result.Lines(),
		counted(len(result.Of(explore.Ending)), "ending"), counted(len(failures), "error"), counted(result.Routes, "route"),
		result.Verdict(), filepath.Join(folder, explore.ReportPage))
	_, err := io.WriteString(to, logbook.Printable(text.String()))
	return err
}
