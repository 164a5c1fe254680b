package main

import (
	"github.com/spf13/cobra"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/shell"
)

func newTJSCommand(gameArguments []string) *cobra.Command {
	return &cobra.Command{
		Use:   "tjs [FILE] [-name=value]...",
		Short: "Run a TJS2 script, or a prompt",
		Long: `Run a TJS2 script, as source or bytecode. Without FILE, read lines from standard input and show
the value of each.

The script has print() and every class that a game has, but no window and no sound device. It reads
files from its own folder, and what it writes is kept in savedata/ there.`,
		Example: `  krkr tjs hello.tjs
  krkr tjs convert.tjs -datapath=out
  echo '"%05.1f".sprintf(Math.PI)' | krkr tjs`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			options := engine.Options{Arguments: gameArguments, Log: command.ErrOrStderr()}
			if len(args) == 0 {
				return shell.Prompt(command.InOrStdin(), command.OutOrStdout(), options)
			}
			return shell.RunFile(args[0], command.OutOrStdout(), options)
		},
	}
}
