package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/krkr/krkr/assets/images/convert"
	"github.com/krkr/krkr/engine/logbook"
)

func newConvertCommand() *cobra.Command {
	var (
		options = convert.Options{Tags: map[string]string{}}
		target  string
		tags    []string
		info    bool
	)
	command := &cobra.Command{
		Use:   "convert IN... [-o OUT]",
		Short: "Convert pictures to and from TLG",
		Long: `Convert PNG, JPEG, BMP, WebP, GIF and TLG files, or whole folders of them, without loss.
The format is that of OUT's extension, or else TLG6 (PNG for TLG input). Without -o, each result is
written beside its source. A file NAME_m beside NAME becomes its alpha channel.`,
		Example: `  krkr convert hero.png
  krkr convert art -o data/fgimage --format tlg5
  krkr convert glow.png --addalpha --tag offs_x=40 --tag offs_y=12
  krkr convert --info hero.tlg`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) (err error) {
			if info {
				return describePictures(command, paths)
			}
			if command.Flags().Changed("format") {
				if options.Target, err = convert.ParseTarget(target); err != nil {
					return usageError{err}
				}
			}
			for _, tag := range tags {
				name, value, ok := strings.Cut(tag, "=")
				if !ok || name == "" {
					return usageError{fmt.Errorf("--tag %s is not of the form NAME=VALUE", tag)}
				}
				options.Tags[name] = value
			}
			if err := options.Check(paths); err != nil {
				return usageError{err}
			}
			return convertPictures(command, paths, options)
		},
	}
	flags := command.Flags()
	flags.StringVarP(&options.Output, "output", "o", "", "the file or folder to write, as `OUT`")
	flags.StringVar(&target, "format", "", "the `format` to write: tlg5, tlg6, png or bmp")
	flags.StringArrayVar(&tags, "tag", nil, "set a tag, as `NAME=VALUE`, or remove it with NAME=; may be repeated")
	flags.BoolVar(&options.AddAlpha, "addalpha", false, "multiply colour by alpha, for ltAddAlpha layers")
	flags.BoolVar(&options.KeepMasks, "keep-masks", false, "convert NAME_m files by themselves instead of merging them")
	flags.BoolVar(&options.Force, "force", false, "replace files that exist")
	flags.BoolVar(&info, "info", false, "print each picture's format, size and tags, and write nothing")
	for _, writing := range []string{"output", "format", "tag", "addalpha"} {
		command.MarkFlagsMutuallyExclusive("info", writing)
	}
	return command
}

func convertPictures(command *cobra.Command, paths []string, options convert.Options) error {
	batch, err := convert.Plan(paths, options)
	if err != nil {
		return err
	}
	var (
		converted, failed int
		before, after     int64
	)
	bar := newProgressBar(int64(batch.Len()), "Converting")
	complain := func(text string) {
		_ = bar.Clear() // the bar is decoration, here and below
		command.PrintErrln("krkr:", logbook.Printable(text))
	}
	err = untilInterrupted(command, func(ctx context.Context) error {
		return batch.Run(ctx, func(r convert.Result) {
			defer func() { _ = bar.Add(1) }()
			if r.Err != nil {
				failed++
				complain(r.Err.Error())
				return
			}
			converted, before, after = converted+1, before+r.InputSize, after+r.OutputSize
			for _, warning := range r.Warnings {
				complain(r.Input + ": warning: " + warning)
			}
		})
	})
	_ = bar.Finish()
	if converted > 0 {
		_, printing := fmt.Fprintln(command.OutOrStdout(), "Converted", sizeChange(converted, before, after))
		err = errors.Join(err, printing)
	}
	if err == nil && failed > 0 {
		err = fmt.Errorf("%d of %s could not be converted", failed, counted(batch.Len(), "file"))
	}
	return err
}

func describePictures(command *cobra.Command, paths []string) error {
	var text strings.Builder
	var failures []error
	for _, d := range convert.Describe(paths) {
		if failures = append(failures, d.Err); d.Err != nil {
			continue
		}
		fmt.Fprintf(&text, "%s: %s, %dx%d, %d bits a pixel, %s\n",
			d.Path, cmp.Or(d.Variant, string(d.Kind)), d.Width, d.Height, d.BitsPerPixel, formatBytes(d.Size))
		for _, name := range slices.Sorted(maps.Keys(d.Tags)) {
			fmt.Fprintf(&text, "  %s=%s\n", name, d.Tags[name])
		}
	}
	_, err := fmt.Fprint(command.OutOrStdout(), logbook.Printable(text.String()))
	return errors.Join(append(failures, err)...)
}
