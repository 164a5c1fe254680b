package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/krkr/krkr/engine/export"
	"github.com/krkr/krkr/engine/launch"
	"github.com/krkr/krkr/engine/logbook"
)

func newExportCommand(gameArguments []string) *cobra.Command {
	request := export.Request{Arguments: gameArguments}
	command := &cobra.Command{
		Use:   "export [GAME] [--target TARGET] -o FOLDER",
		Short: "Make a folder that players run with nothing installed",
		Long: `Make a folder with the game, a program that plays it and the licence notices that must ship.
The targets are linux-amd64, linux-arm64, windows-amd64, darwin-arm64 and web.

This computer's own target needs nothing else. The others are built with Go, from the clone
that krkr was installed from or the one that --source names.

An earlier export in the folder is replaced, and its saves are kept. Options with one dash,
such as -readencoding, become the exported game's defaults.`,
		Example: `  krkr export story -o release/linux
  krkr export story --target windows-amd64 -o release/windows
  krkr export story --target web -o release/web`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := errors.Join(request.Target.Check(), launch.Settings{Edition: request.Edition}.Check()); err != nil {
				return usageError{err}
			}
			if len(args) > 0 {
				request.Game = args[0]
			}
			return untilInterrupted(command, func(ctx context.Context) error { return runExport(ctx, command, request) })
		},
	}
	flags := command.Flags()
	flags.StringVar((*string)(&request.Target), "target", string(export.Host()), "the `system` to export for")
	flags.StringVarP(&request.Output, "output", "o", "", "the `folder` to write")
	flags.StringVar(&request.Source, "source", "", "a clone of krkr to build from, as a `folder`")
	flags.StringVar(&request.Edition, "edition", "", "the Kirikiri that the game's scripts are told they run on: 2 or z (default z)")
	var targets []cobra.Completion
	for _, target := range export.Targets() {
		targets = append(targets, string(target))
	}
	// Both fail only for a flag that does not exist.
	_ = command.MarkFlagRequired("output")
	_ = command.RegisterFlagCompletionFunc("target", cobra.FixedCompletions(targets, cobra.ShellCompDirectiveNoFileComp))
	return command
}

func runExport(ctx context.Context, command *cobra.Command, request export.Request) error {
	bar := newProgressBar(0, "Exporting", progressbar.OptionShowBytes(true))
	request.Say = func(text string) { command.PrintErrln(logbook.Printable(text)) }
	request.Progress = func(total int64) io.Writer {
		bar.ChangeMax64(total)
		return forgiving{bar}
	}
	summary, err := export.Export(ctx, request)
	_ = bar.Finish() // the bar is decoration
	if err != nil {
		return err
	}
	advice := "Players start " + filepath.Join(request.Output, summary.Start)
	if request.Target == export.Web {
		advice = "Put " + request.Output + " on a web server; players open " + summary.Start
	}
	_, err = fmt.Fprintf(command.OutOrStdout(), "Exported %s, %s, for %s. %s\n", counted(summary.Files, "file"), formatBytes(summary.Size), request.Target, advice)
	return err
}
