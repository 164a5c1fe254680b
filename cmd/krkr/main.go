// Command krkr plays Kirikiri games, and holds the tools that go with them.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/logbook"
	"github.com/krkr/krkr/engine/memory"
	"github.com/krkr/krkr/engine/native"
)

const (
	statusFailure = 1
	statusUsage   = 2
)

func main() {
	// With this text, Cobra refuses to run when Windows starts the program by a double click.
	cobra.MousetrapHelpText = ""
	os.Exit(run(os.Args[1:]))
}

// subcommands are given the original engine's options, for those that run a game.
func subcommands(gameArguments []string) []*cobra.Command {
	return []*cobra.Command{
		newBenchCommand(),
		newTJSCommand(gameArguments),
		newCheckCommand(gameArguments),
		newExploreCommand(gameArguments),
		newConvertCommand(),
		newXP3Command(),
		newNewCommand(),
		newExportCommand(gameArguments),
	}
}

func run(args []string) int {
	ours, original := splitArguments(args)
	root := newPlayCommand(original)
	root.Version = native.Version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.AddCommand(subcommands(original)...)
	root.SetArgs(ours)
	// Whatever fails before a command's own work starts is wrong usage.
	started := false
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		err := errors.Join(command.ValidateRequiredFlags(), command.ValidateFlagGroups())
		started = err == nil
		if runsScripts := command == root || command.Name() == "tjs" || command.Name() == "explore"; runsScripts {
			// One native call may be doing the hoarding, so this cannot wait for the script. Saves survive it as they do a kill.
			memory.Watch(exitWith)
		}
		// Ebitengine ties this goroutine to the main thread, which slows every hand-over to another.
		if !opensWindow(command) {
			runtime.UnlockOSThread()
		}
		return err
	}
	command, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	if exit, ok := errors.AsType[native.Exit](err); ok {
		return exit.Code
	}
	report(err)
	if _, wrongUsage := errors.AsType[usageError](err); wrongUsage || !started {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", command.CommandPath())
		return statusUsage
	}
	return statusFailure
}

func report(err error) { fmt.Fprintln(os.Stderr, "krkr:", logbook.Printable(engine.Describe(err))) }

// exitWith ends the program from any goroutine.
func exitWith(err error) {
	report(err)
	os.Exit(statusFailure)
}

func abandonGame() { exitWith(errors.New("the game did not stop when it was told to")) }

// usageError is a mistake in the command line that only a command itself can see.
type usageError struct{ error }

// splitArguments separates the original engine's options, which have one dash and may stand
// anywhere, from our own, which have two dashes or one letter.
func splitArguments(args []string) (ours, original []string) {
	ours = []string{}
	for i, arg := range args {
		if arg == "--" {
			return append(ours, args[i:]...), original
		}
		name, _, _ := strings.Cut(arg, "=")
		isShortFlag := name == "-o" || name == "-h" || arg == "-v"
		if len(name) > 1 && name[0] == '-' && name[1] != '-' && !isShortFlag && (name[1] < '0' || name[1] > '9') {
			original = append(original, arg)
		} else {
			ours = append(ours, arg)
		}
	}
	return ours, original
}
