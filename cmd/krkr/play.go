package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/launch"
	"github.com/krkr/krkr/engine/native"
)

func newPlayCommand(gameArguments []string) *cobra.Command {
	request := launch.Request{Options: engine.Options{Arguments: gameArguments}}
	var edition string
	command := &cobra.Command{
		Use:   "krkr [GAME] [-name=value]...",
		Short: "Play Kirikiri 2 and Z games",
		Long: `Play a game made for Kirikiri 2 or Z. GAME is a project folder, an .xp3 archive, or a folder
that holds data/, data.xp3 or the game's .exe. Without GAME, the built-in demo plays.

Options with one dash are the original engine's, and the game's scripts can read them all.
These take effect: -gsplit=yes|no|int|bidi, -drawthread=auto|N, -datapath=FOLDER and
-readencoding=NAME.`,
		Example: `  krkr ~/games/novel
  krkr ~/games/novel -readencoding=gbk
  krkr --replay steps.txt ~/games/novel`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return nil, cobra.ShellCompDirectiveDefault
		},
		RunE: func(command *cobra.Command, args []string) error {
			switch edition {
			case "2":
				request.Options.Edition = native.Kirikiri2
			case "z", "Z":
			default:
				return usageError{fmt.Errorf("--edition is %q, but must be 2 or z", edition)}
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
	flags.StringVar(&edition, "edition", "z", "the Kirikiri that scripts are told they run on: 2 or z")
	return command
}

// opensWindow reports whether a command needs the main thread: play does unless told not to, and others on --window.
func opensWindow(command *cobra.Command) bool {
	flags := command.Flags()
	headless, _ := flags.GetBool("headless")
	steps, _ := flags.GetString("replay")
	return flags.Changed("window") || !command.HasParent() && !headless && steps == ""
}
