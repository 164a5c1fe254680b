package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/krkr/krkr/assets/xp3/packer"
	"github.com/krkr/krkr/engine/logbook"
)

func newXP3Command() *cobra.Command {
	command := &cobra.Command{
		Use:   "xp3",
		Short: "List, extract and pack XP3 archives",
		Example: `  krkr xp3 list data.xp3
  krkr xp3 extract data.xp3 -o data
  krkr xp3 pack data -o data.xp3`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return usageError{errors.New("xp3 needs a command: list, extract or pack")}
		},
	}
	command.AddCommand(newXP3ListCommand(), newXP3ExtractCommand(), newXP3PackCommand())
	return command
}

func newXP3ListCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list ARCHIVE",
		Short:   "Print the size, stored size and name of each file in an archive",
		Example: "  krkr xp3 list data.xp3\n  krkr xp3 list game.exe",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			members, err := packer.List(args[0])
			out := bufio.NewWriter(command.OutOrStdout())
			for _, m := range members {
				name := strings.ReplaceAll(logbook.Printable(m.Name), "\n", "␊")
				_, _ = fmt.Fprintf(out, "%12d %12d  %s\n", m.Size, m.StoredSize, name) // Flush reports it
			}
			return errors.Join(err, out.Flush())
		},
	}
}

func newXP3ExtractCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "extract ARCHIVE [-o FOLDER]",
		Short:   "Write an archive's files into a folder, by default one of its name",
		Example: "  krkr xp3 extract data.xp3\n  krkr xp3 extract patch.xp3 -o data --force",
	}
	defaultFolder := func(archive string) (string, error) {
		return strings.TrimSuffix(filepath.Base(archive), filepath.Ext(archive)), nil
	}
	return withTransfer(command, "Extracting", defaultFolder, packer.Extract, func(s packer.Summary) string {
		if s.BadChecksums > 0 {
			command.PrintErrf("krkr: warning: the checksum is wrong for %s, so the archive looks protected or damaged\n", counted(s.BadChecksums, "file"))
		}
		return "Extracted " + sizeChange(s.Files, s.StoredSize, s.Size)
	})
}

func newXP3PackCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "pack FOLDER [-o ARCHIVE]",
		Short:   "Pack a folder into an archive, by default FOLDER.xp3",
		Example: "  krkr xp3 pack data\n  krkr xp3 pack changes -o release/patch.xp3",
	}
	defaultArchive := func(folder string) (string, error) {
		path, err := filepath.Abs(folder)
		return path + ".xp3", err
	}
	return withTransfer(command, "Packing", defaultArchive, packer.Pack, func(s packer.Summary) string {
		return "Packed " + sizeChange(s.Files, s.Size, s.StoredSize)
	})
}

// withTransfer completes a command that moves files from its argument to -o, or to a second argument.
func withTransfer(
	command *cobra.Command,
	activity string,
	defaultOutput func(input string) (string, error),
	transfer func(ctx context.Context, from, to string, options packer.Options) (packer.Summary, error),
	describe func(packer.Summary) string,
) *cobra.Command {
	var (
		options packer.Options
		output  string
	)
	command.Flags().StringVarP(&output, "output", "o", "", "the `path` to write")
	command.Flags().BoolVar(&options.Force, "force", false, "replace files that exist")
	command.Args = cobra.RangeArgs(1, 2)
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		switch {
		case len(args) == 2 && output != "":
			return usageError{errors.New("the output is named twice")}
		case len(args) == 2:
			output = args[1]
		case output == "":
			if output, err = defaultOutput(args[0]); err != nil {
				return err
			}
		}
		bar := newProgressBar(0, activity, progressbar.OptionShowBytes(true))
		options.Progress = func(total int64) io.Writer {
			bar.ChangeMax64(max(total, 1))
			return forgiving{bar}
		}
		return untilInterrupted(command, func(ctx context.Context) error {
			summary, err := transfer(ctx, args[0], output, options)
			_ = bar.Finish() // the bar is decoration
			if err == nil {
				_, err = fmt.Fprintln(command.OutOrStdout(), describe(summary))
			}
			return err
		})
	}
	return command
}

// forgiving is a writer whose failures do not stop the work that it watches.
type forgiving struct{ io.Writer }

func (f forgiving) Write(p []byte) (int, error) {
	_, _ = f.Writer.Write(p)
	return len(p), nil
}
