package main

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestEveryCommandHasAnExample(t *testing.T) {
	var check func(commands ...*cobra.Command)
	check = func(commands ...*cobra.Command) {
		for _, command := range commands {
			if command.Short == "" || !strings.Contains(command.Example, "krkr ") {
				t.Errorf("the help of %s lacks a summary or an example", command.CommandPath())
			}
			check(command.Commands()...)
		}
	}
	check(append(subcommands(nil), newPlayCommand(nil))...)
}
