package main

import (
	"encoding/binary"
	"fmt"
	"image"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// patience is how long a test waits for something that should come at once.
const patience = 30 * time.Second

// screen is a player at an X display, with one run of a program in front of them.
type screen struct {
	t       *testing.T
	x       *xgb.Conn
	window  xproto.Window
	logFile string
	ended   chan error
}

func needsDisplay(t *testing.T) {
	t.Helper()
	if os.Getenv("KRKR_WINDOW_TEST") == "" {
		t.Skip("set KRKR_WINDOW_TEST=1, with an X display and xdotool, to open real windows")
	}
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
}

// openWindow starts a program and waits for its window.
func openWindow(t *testing.T, program string, args ...string) *screen {
	t.Helper()
	s := &screen{t: t, logFile: filepath.Join(t.TempDir(), "log"), ended: make(chan error, 1)}
	log, err := os.Create(s.logFile)
	s.check(err)
	s.x, err = xgb.NewConn()
	s.check(err)
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Stderr = t.TempDir(), log
	s.check(command.Start())
	go func() {
		s.ended <- command.Wait()
		close(s.ended)
	}()
	t.Cleanup(func() {
		<-s.ended
		s.x.Close()
		s.check(log.Close())
	})
	s.await("a window", func() bool {
		found, _ := exec.Command("xdotool", "search", "--all", "--onlyvisible", "--pid", strconv.Itoa(command.Process.Pid), "--class", "krkr").Output()
		id, err := strconv.Atoi(strings.TrimSpace(string(found)))
		s.window = xproto.Window(id)
		return err == nil
	})
	s.do("windowfocus --sync WINDOW")
	return s
}

func (s *screen) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatalf("%v; the log is:\n%s", err, s.log())
	}
}

func (s *screen) log() string {
	text, _ := os.ReadFile(s.logFile)
	return string(text)
}

func (s *screen) await(what string, done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.check(fmt.Errorf("waited in vain for %s", what))
		}
	}
}

func (s *screen) awaitLog(line string) {
	s.t.Helper()
	s.await("the line "+line, func() bool { return strings.Contains("\n"+s.log(), "\n"+line+"\n") })
}

func (s *screen) awaitColor(x, y int16, rgb uint32) {
	s.t.Helper()
	s.await(fmt.Sprintf("%06x at %d,%d", rgb, x, y), func() bool {
		reply, err := xproto.GetImage(s.x, xproto.ImageFormatZPixmap, xproto.Drawable(s.window), x, y, 1, 1, ^uint32(0)).Reply()
		return err == nil && binary.LittleEndian.Uint32(reply.Data)&0xffffff == rgb
	})
}

func (s *screen) awaitSize(size image.Point) {
	s.t.Helper()
	s.await(fmt.Sprint("the size ", size), func() bool {
		reply, err := xproto.GetGeometry(s.x, xproto.Drawable(s.window)).Reply()
		return err == nil && image.Pt(int(reply.Width), int(reply.Height)) == size
	})
}

func (s *screen) awaitEnd() {
	s.t.Helper()
	s.await("the program's end", func() bool { return len(s.ended) > 0 })
	s.check(<-s.ended)
}

// do runs xdotool's commands, in which WINDOW stands for the window.
func (s *screen) do(commands string, args ...string) {
	s.t.Helper()
	commands = strings.ReplaceAll(commands, "WINDOW", fmt.Sprint(s.window))
	s.check(exec.Command("xdotool", append(strings.Fields(commands), args...)...).Run())
}

func (s *screen) click(x, y int) {
	s.t.Helper()
	s.do(fmt.Sprintf("mousemove --window WINDOW %d %d click 1", x, y))
}

func (s *screen) atom(name string) uint32 {
	reply, err := xproto.InternAtom(s.x, false, uint16(len(name)), name).Reply()
	s.check(err)
	return uint32(reply.Atom)
}

func (s *screen) send(to xproto.Window, event xgb.Event) {
	s.check(xproto.SendEventChecked(s.x, false, to, 0, string(event.Bytes())).Check())
}

func (s *screen) message(kind string, data [5]uint32) {
	s.send(s.window, xproto.ClientMessageEvent{
		Format: 32, Window: s.window, Type: xproto.Atom(s.atom(kind)), Data: xproto.ClientMessageDataUnionData32New(data[:]),
	})
}

// pressClose does what a window manager does for the close button.
func (s *screen) pressClose() { s.message("WM_PROTOCOLS", [5]uint32{s.atom("WM_DELETE_WINDOW")}) }

// drop does what a file manager does when a file is dragged to the window.
func (s *screen) drop(path string) {
	const xdndVersion = 5
	source, err := xproto.NewWindowId(s.x)
	s.check(err)
	root := xproto.Setup(s.x).DefaultScreen(s.x).Root
	s.check(xproto.CreateWindowChecked(s.x, 0, source, root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil).Check())
	xproto.SetSelectionOwner(s.x, source, xproto.Atom(s.atom("XdndSelection")), xproto.TimeCurrentTime)
	s.message("XdndEnter", [5]uint32{uint32(source), xdndVersion << 24, s.atom("text/uri-list")})
	s.message("XdndDrop", [5]uint32{uint32(source)})
	var request xproto.SelectionRequestEvent
	s.await("the window to ask what was dropped", func() (asked bool) {
		event, _ := s.x.PollForEvent()
		request, asked = event.(xproto.SelectionRequestEvent)
		return asked
	})
	list := []byte((&url.URL{Scheme: "file", Path: path}).String() + "\r\n")
	xproto.ChangeProperty(s.x, xproto.PropModeReplace, request.Requestor, request.Property, request.Target, 8, uint32(len(list)), list)
	s.send(request.Requestor, xproto.SelectionNotifyEvent{
		Time: request.Time, Requestor: request.Requestor, Selection: request.Selection, Target: request.Target, Property: request.Property,
	})
}
