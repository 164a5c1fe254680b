// Package video decodes a game's videos: MPEG-1 in Go, and the rest through the ffmpeg program.
package video

import (
	"context"
	"errors"
	"image"
	"io"
	"iter"
	"math"
	"time"

	"github.com/krkr/krkr/codec/mpeg1"
	"github.com/krkr/krkr/layer/pixel"
)

// Limits on what a file may declare.
const (
	MaxSide = 4096
	MaxRate = 240
)

// Source opens the video's file afresh. Any goroutine may call it.
type Source func() (io.ReadSeekCloser, error)

// Info describes a video.
type Info struct {
	Size         image.Point
	Rate         float64 // frames a second
	Frames       int
	VideoStreams int
	AudioStreams int
}

// TimeOf returns when a frame is first shown.
func (i Info) TimeOf(frame int) time.Duration {
	if i.Rate == 0 {
		return 0
	}
	return time.Duration(math.Ceil(float64(frame) / i.Rate * float64(time.Second)))
}

// FrameAt returns the frame that is shown at a time.
func (i Info) FrameAt(at time.Duration) int {
	const rounding = 1e-6
	return int(at.Seconds()*i.Rate + rounding)
}

// Samples is a piece of sound, left and right in turn.
type Samples struct {
	Rate int // frames a second
	Data []float32
}

// A Movie is an open video. It holds nothing that needs closing, and any number of goroutines may
// decode from it at once. Decoding ends after an error, or when its context does.
type Movie interface {
	Info() Info
	// Pictures gives every frame from one on. Releasing each when done with it saves memory.
	Pictures(ctx context.Context, stream, from int) iter.Seq2[*pixel.Bitmap, error]
	// Sound gives the sound from a time on, all at one rate. Each piece is good until the next.
	Sound(ctx context.Context, stream int, from time.Duration) iter.Seq2[Samples, error]
}

// Open finds out what a video holds. Its content decides the format.
func Open(source Source) (Movie, error) {
	movie, err := openMPEG(source)
	if errors.Is(err, mpeg1.ErrFormat) {
		return openFFmpeg(source)
	}
	return movie, err
}

// canvases hands out bitmaps in turn, so that the pixels of one that has been released are used again.
type canvases struct {
	size image.Point
	ring [8]*pixel.Bitmap
	next int
}

// paint returns a bitmap whose every pixel draw has written.
func (c *canvases) paint(draw func(*pixel.Bitmap) error) (_ *pixel.Bitmap, err error) {
	slot := &c.ring[c.next%len(c.ring)]
	c.next++
	if *slot == nil {
		if *slot, err = pixel.New(c.size.X, c.size.Y); err != nil {
			return nil, err
		}
	}
	bitmap := *slot
	bitmap.Overwrite(bitmap.Bounds())
	if err := draw(bitmap); err != nil {
		return nil, err
	}
	return bitmap.Share(), nil
}

// fallible turns a producer that returns its error into a sequence that ends with it.
func fallible[T any](produce func(emit func(T) bool) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		wanted := true
		err := produce(func(item T) bool {
			wanted = yield(item, nil)
			return wanted
		})
		if err != nil && wanted {
			var none T
			yield(none, err)
		}
	}
}

// read runs use on a fresh copy of the file, whose reads fail once ctx has ended.
func (s Source) read(ctx context.Context, use func(io.ReadSeeker) error) error {
	file, err := s()
	if err != nil {
		return err
	}
	return errors.Join(use(cancellable{ctx, file}), file.Close())
}

type cancellable struct {
	ctx context.Context
	io.ReadSeeker
}

func (c cancellable) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.ReadSeeker.Read(p)
}
