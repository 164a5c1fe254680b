package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// newProgressBar shows on a terminal only, and leaves nothing behind once it is finished.
func newProgressBar(total int64, what string, options ...progressbar.Option) *progressbar.ProgressBar {
	return progressbar.NewOptions64(max(total, 1), append(options,
		progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetDescription(what),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(50*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)...)
}

// untilInterrupted runs work with a context that a signal ends, so that it can remove what is half written.
func untilInterrupted(command *cobra.Command, work func(context.Context) error) error {
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	err := work(ctx)
	if errors.Is(err, context.Canceled) {
		return errors.New("interrupted")
	}
	return err
}

func formatBytes(n int64) string {
	if n < 1000 {
		return fmt.Sprintf("%d B", n)
	}
	size, units := float64(n)/1000, "kMGTPE"
	for ; size >= 999.95; units = units[1:] {
		size /= 1000
	}
	return fmt.Sprintf("%.1f %cB", size, units[0])
}

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}

// sizeChange describes a number of files by their size before and after.
func sizeChange(files int, before, after int64) string {
	text := fmt.Sprintf("%s: %s to %s", counted(files, "file"), formatBytes(before), formatBytes(after))
	if before > 0 {
		text += fmt.Sprintf(" (%.0f%%)", 100*float64(after)/float64(before))
	}
	return text
}
