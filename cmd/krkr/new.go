package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/krkr/krkr/engine/story/starter"
)

func newNewCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "new DIR",
		Short: "Start a story of your own",
		Long: `Write a small story with a branch into DIR, which must be new or empty. Its scenario is
first.ks. The pictures and music beside it are yours to keep or replace.`,
		Example: `  krkr new mystory
  krkr --watch mystory`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := starter.Write(args[0]); err != nil {
				return err
			}
			_, err := fmt.Fprintf(command.OutOrStdout(), "Wrote a story in %s. Edit its first.ks while it plays:\n  krkr --watch %[1]s\n", args[0])
			return err
		},
	}
}
