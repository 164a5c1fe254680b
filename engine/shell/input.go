package shell

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// lineReader is where a prompt's lines come from. continued says that the line goes on from the last.
type lineReader interface {
	readLine(continued bool) (string, error)
}

// pipe is input that nobody is typing.
type pipe struct{ *bufio.Reader }

func newPipe(in io.Reader) pipe {
	return pipe{bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))}
}

func (p pipe) readLine(bool) (string, error) {
	line, err := p.ReadString('\n')
	if line != "" {
		return strings.TrimRight(line, "\r\n"), nil
	}
	return "", err
}

// terminal edits lines and remembers them. What is written to it appears above the line being edited.
type terminal struct {
	*term.Terminal
	line       wire
	descriptor int

	mu     sync.Mutex
	normal *term.State // while it is raw
}

// wire turns Ctrl+C, which the editor would take for the end of input, into the end of a line.
type wire struct {
	io.Reader
	io.Writer
	cancelled bool
}

func (w *wire) Read(keys []byte) (int, error) {
	const ctrlC = 3
	n, err := w.Reader.Read(keys)
	if at := bytes.IndexByte(keys[:n], ctrlC); at >= 0 {
		keys[at], n, w.cancelled = '\r', at+1, true
	}
	return n, err
}

func newTerminal(in io.Reader, out io.Writer) (*terminal, bool) {
	keys, isInFile := in.(*os.File)
	screen, isOutFile := out.(*os.File)
	if !isInFile || !isOutFile || !term.IsTerminal(int(keys.Fd())) || !term.IsTerminal(int(screen.Fd())) {
		return nil, false
	}
	t := &terminal{line: wire{Reader: in, Writer: out}, descriptor: int(keys.Fd())}
	t.Terminal = term.NewTerminal(&t.line, "")
	if width, height, err := term.GetSize(int(screen.Fd())); err == nil && width > 0 {
		_ = t.SetSize(width, height) // only repainting can fail, and nothing is on display yet
	}
	return t, true
}

// readLine is raw only while it reads, so that Ctrl+C is a signal while a script runs.
func (t *terminal) readLine(continued bool) (line string, err error) {
	t.mu.Lock()
	t.normal, err = term.MakeRaw(t.descriptor)
	t.mu.Unlock()
	if err != nil {
		return "", err
	}
	defer t.restore()
	t.SetPrompt("tjs> ")
	if continued {
		t.SetPrompt(" ... ")
	}
	if line, err = t.ReadLine(); err != nil {
		_, _ = t.Write([]byte("\n")) // the error to report is the first
	} else if t.line.cancelled {
		t.line.cancelled, err = false, errInterrupted
	}
	return line, err
}

func (t *terminal) restore() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.normal != nil {
		_ = term.Restore(t.descriptor, t.normal) // nothing else can be tried
		t.normal = nil
	}
}
