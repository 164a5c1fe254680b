// Package logbook keeps a game's log: it prints each line and remembers the latest for the console.
package logbook

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// keptLines is how many lines the log remembers, at least.
const keptLines = 2048

// Log is safe for use by several goroutines.
type Log struct {
	mu    sync.Mutex
	out   io.Writer
	lines []string
	total int
	said  map[string]bool
}

// New returns a log that prints to out.
func New(out io.Writer) *Log { return &Log{out: out, said: map[string]bool{}} }

// Print adds a message, which may have several lines.
func (l *Log) Print(message string) {
	message = Printable(message)
	l.mu.Lock()
	defer l.mu.Unlock()
	_, _ = fmt.Fprintln(l.out, message) // a game goes on when nobody reads its log
	for line := range strings.SplitSeq(message, "\n") {
		l.lines = append(l.lines, line)
		l.total++
	}
	if len(l.lines) > 2*keptLines {
		l.lines = slices.Delete(l.lines, 0, len(l.lines)-keptLines)
	}
}

// Printf adds a formatted message.
func (l *Log) Printf(format string, args ...any) { l.Print(fmt.Sprintf(format, args...)) }

// Once adds a formatted message, unless the same one was added by Once before, and reports whether it did.
func (l *Log) Once(format string, args ...any) bool {
	message := fmt.Sprintf(format, args...)
	l.mu.Lock()
	said := l.said[message]
	l.said[message] = true
	l.mu.Unlock()
	if !said {
		l.Print(message)
	}
	return !said
}

// Since returns the remembered lines after the first seen ones, and how many lines there have been.
func (l *Log) Since(seen int) (lines []string, total int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	fresh := max(min(l.total-seen, len(l.lines)), 0)
	return slices.Clone(l.lines[len(l.lines)-fresh:]), l.total
}

// Printable makes a game's text safe for a terminal: control characters other than
// line feed and tab, with which text could command it, become their visible symbols.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || !unicode.IsControl(r):
			return r
		case r < ' ':
			return '\u2400' + r
		}
		return unicode.ReplacementChar
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}
