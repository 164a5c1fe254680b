package video

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
)

// ErrNoFFmpeg reports a video that needs a program that is not installed.
var ErrNoFFmpeg = errors.New("the program ffmpeg is not on PATH")

const (
	// containers are those that ffmpeg may read. None is a playlist or names other files.
	containers = "asf,avi,flv,matroska,mov,mpeg,mpegts,mpegvideo,ogg"
	// patience is how long ffmpeg may go without taking or giving a byte while it is waited for.
	patience = 10 * time.Second
	// maxMessages is how much of ffmpeg's standard error is kept.
	maxMessages = 64 << 10
	soundRate   = 44100
)

var errStalled = errors.New("ffmpeg has stopped answering")

// ffmpeg runs the program on one video. It is given the video through a pipe, and never its name.
type ffmpeg struct {
	path     string
	source   Source
	patience time.Duration
}

func findFFmpeg(source Source) (ffmpeg, error) {
	path, err := exec.LookPath("ffmpeg")
	if err != nil {
		return ffmpeg{}, ErrNoFFmpeg
	}
	return ffmpeg{path, source, patience}, nil
}

// run gives consume what ffmpeg writes with these output options, and returns ffmpeg's messages.
// consume returns io.EOF if it reads to the end; if it returns anything else, ffmpeg is stopped.
func (f ffmpeg) run(ctx context.Context, options string, consume func(io.Reader) error) (string, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var messages head
	err := f.source.read(ctx, func(file io.ReadSeeker) error {
		input, err := indexFirst(file)
		if err != nil {
			return err
		}
		command := exec.CommandContext(ctx, f.path, strings.Fields("-nostdin -hide_banner -nostats -protocol_whitelist pipe "+
			"-format_whitelist "+containers+" -i pipe:0 "+options+" pipe:1")...)
		dog := newWatchdog(f.patience, func() { stop(errStalled) })
		command.Stdin, command.Stderr, command.WaitDelay = dog.feeding(input), &messages, time.Second
		output, err := command.StdoutPipe()
		if err != nil {
			return err
		}
		if err := command.Start(); err != nil {
			return err
		}
		defer context.AfterFunc(ctx, func() { _ = output.Close() })() // ends a read even if a child holds the pipe
		err = consume(bufio.NewReaderSize(dog.waitingFor(output), 64<<10))
		ended := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if !ended {
			stop(nil)
		}
		dog.wait(true)
		failure := command.Wait()
		dog.wait(false)
		switch {
		case errors.Is(context.Cause(ctx), errStalled):
			return errStalled
		case !ended:
			return err
		case failure != nil:
			return fmt.Errorf("ffmpeg: %w: %s", failure, messages.lastLine())
		}
		return nil
	})
	return string(messages), err
}

func (f ffmpeg) decodeSound(ctx context.Context, stream int, from time.Duration, emit func(Samples) bool) error {
	// The first filter pads and trims by the time stamps, so that the sound keeps to the pictures.
	options := fmt.Sprintf("-map 0:a:%d -af aresample=%d:async=1:first_pts=0,atrim=start=%f,asetpts=PTS-STARTPTS -ac 2 -f f32le",
		stream, soundRate, from.Seconds())
	_, err := f.run(ctx, options, func(output io.Reader) error {
		const frameBytes = 8
		raw, data := make([]byte, 1024*frameBytes), make([]float32, 2*1024)
		for {
			n, err := io.ReadFull(output, raw)
			piece := data[:n/frameBytes*2]
			_, _ = binary.Decode(raw, binary.LittleEndian, piece) // raw is long enough
			if !emit(Samples{soundRate, piece}) {
				return nil
			}
			if err != nil {
				return err
			}
		}
	})
	return err
}

// head keeps the start of what is written to it.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	*h = append(*h, p[:min(len(p), maxMessages-len(*h))]...)
	return len(p), nil
}

func (h *head) lastLine() string {
	text := strings.TrimSpace(string(*h))
	return text[strings.LastIndexByte(text, '\n')+1:]
}
