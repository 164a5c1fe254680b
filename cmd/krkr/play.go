package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/launch"
	"github.com/krkr/krkr/engine/textout"
)

func newPlayCommand(gameArguments []string) *cobra.Command {
	request := launch.Request{Options: engine.Options{Unresponsive: abandonGame, Arguments: gameArguments}}
	var fullScreen bool
	var textOut []string
	command := &cobra.Command{
		Use:   "krkr [GAME] [-name=value]...",
		Short: "Play Kirikiri 2 and Z games",
		Long: `Play a game made for Kirikiri 2 or Z. GAME is a project folder, an .xp3 archive, or a folder
that holds data/, data.xp3 or the game's .exe. Without GAME, the built-in demo plays.

Options with one dash are the original engine's, and the game's scripts can read them all.
These take effect: -gsplit=yes|no|int|bidi, -drawthread=auto|N, -datapath=FOLDER and
-readencoding=NAME.

In a window, --edition, --font, --scaling, --fullscreen, -readencoding and the window's size
are remembered for the game.`,
		Example: `  krkr ~/games/novel
  krkr ~/games/novel -readencoding=gbk
  krkr --pick
  krkr --watch --at first.ks:night mystory
  krkr --replay steps.txt ~/games/novel`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return nil, cobra.ShellCompDirectiveDefault
		},
		RunE: func(command *cobra.Command, args []string) error {
			if err := errors.Join(request.Settings.Check(), request.CheckAt()); err != nil {
				return usageError{err}
			}
			targets, err := textout.ParseTargets(textOut)
			if err != nil {
				return usageError{err}
			}
			request.Options.TextOut = textout.Options{Targets: targets, Stdout: command.OutOrStdout()}
			if command.Flags().Changed("fullscreen") {
				request.Settings.FullScreen = &fullScreen
			}
			if len(args) > 0 {
				request.Game = args[0]
			}
			request.Options.Log, request.Out = command.ErrOrStderr(), command.OutOrStdout()
			return launch.Play(request)
		},
	}
	flags := command.Flags()
	flags.BoolVar(&request.Headless, "headless", false, "run with no window and no sound device")
	flags.StringVar(&request.Replay, "replay", "", "play the steps in this `file`, headless and on a virtual clock")
	flags.StringVar(&request.Trace, "trace", "", "record where each frame's time goes in this `file`, which ui.perfetto.dev opens")
	flags.BoolVar(&request.Pick, "pick", false, "choose from recent games, folders and archives, starting in the folder GAME")
	flags.StringVar(&request.Settings.Edition, "edition", "", "the Kirikiri that scripts are told they run on: 2 or z (default z)")
	flags.StringVar(&request.Settings.Font, "font", "", "draw all text in this `face`, given by its name or as a font file")
	flags.StringVar(&request.Settings.Scaling, "scaling", "", "how the picture is enlarged: sharp or smooth (default sharp)")
	flags.BoolVar(&fullScreen, "fullscreen", false, "start in full screen")
	flags.StringSliceVar(&textOut, "text-out", nil, "send dialogue and choices to this `target`: stdout, clipboard or speech")
	flags.BoolVar(&request.Forget, "forget", false, "drop the options that are remembered for the game")
	flags.BoolVar(&request.Watch, "watch", false, "reload a story's scenario and art when they are saved, and stay at the current line")
	flags.StringVar(&request.At, "at", "", "start at this `FILE:LABEL` of the scenario")
	flags.StringVar(&request.Record, "record", "", "write what the player does to this `file`, as steps for --replay")
	command.MarkFlagsMutuallyExclusive("pick", "headless")
	command.MarkFlagsMutuallyExclusive("pick", "replay")
	return command
}

// opensWindow reports whether a command needs the main thread: play does unless told not to, and others on --window.
func opensWindow(command *cobra.Command) bool {
	flags := command.Flags()
	headless, _ := flags.GetBool("headless")
	steps, _ := flags.GetString("replay")
	return flags.Changed("window") || !command.HasParent() && !headless && steps == ""
}
