package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/check"
	"github.com/krkr/krkr/engine/logbook"
	"github.com/krkr/krkr/engine/native"
)

func newCheckCommand(gameArguments []string) *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "check [GAME] [-name=value]...",
		Short: "Find the mistakes in a story without running it",
		Long: `Read a story or a KAG3 project, and list its mistakes as file:line: message.

Errors are wrong syntax, unknown tags, missing labels, files and plugins, an unbalanced if or macro,
and text that cannot be decoded. Warnings are unreachable labels and unused assets. The exit status
is 1 if there is an error.`,
		Example: `  krkr check mystory
  krkr check --json ~/games/novel -readencoding=gbk`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			result, err := check.Game(gameIn(args), engine.Options{Arguments: gameArguments})
			if err != nil {
				return err
			}
			if err := printFindings(command.OutOrStdout(), result.Findings, asJSON); err != nil {
				return err
			}
			failures := result.Count(check.Error)
			command.PrintErrf("%s and %s in %s\n", counted(failures, "error"),
				counted(result.Count(check.Warning), "warning"), counted(len(result.Scenarios), "scenario"))
			return failedIf(failures > 0)
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print a JSON array of objects with file, line, severity and message")
	return command
}

func printFindings(to io.Writer, findings []check.Finding, asJSON bool) error {
	if asJSON {
		encoder := json.NewEncoder(to)
		encoder.SetIndent("", "  ")
		return encoder.Encode(append([]check.Finding{}, findings...))
	}
	out := bufio.NewWriter(to)
	for _, finding := range findings {
		_, _ = fmt.Fprintln(out, logbook.Printable(finding.String())) // Flush reports it
	}
	return out.Flush()
}

// gameIn returns the GAME argument, or "" for the demo.
func gameIn(args []string) string { return append(args, "")[0] }

// failedIf ends a command that has already said what is wrong.
func failedIf(failed bool) error {
	if failed {
		return native.Exit{Code: statusFailure}
	}
	return nil
}
