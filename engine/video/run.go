package video

import (
	"context"
	"sync"

	"github.com/krkr/krkr/engine/audio"
	"github.com/krkr/krkr/layer/pixel"
)

// queuedPictures is how far decoding runs ahead.
const queuedPictures = 4

// A run decodes a video from one frame on, on goroutines of its own.
type run struct {
	from int
	// pictures is closed after the last one. It is unusable until primed is closed.
	pictures chan *pixel.Bitmap
	// primed is closed when the first picture and the first second of sound are ready, or have failed.
	primed chan struct{}
	feed   *audio.Feed // nil without sound

	cancel  context.CancelFunc
	workers sync.WaitGroup
}

func (p *Player) startRun(from int) *run {
	ctx, cancel := context.WithCancel(context.Background())
	r := &run{from: from, pictures: make(chan *pixel.Bitmap, queuedPictures), primed: make(chan struct{}), cancel: cancel}
	movie, log, name, videoStream, audioStream := p.movie, p.env.Log, p.name, p.videoStream, p.audioStream
	var priming sync.WaitGroup
	start := func(work func(primed func()) error) {
		priming.Add(1)
		r.workers.Go(func() {
			primed := sync.OnceFunc(priming.Done)
			defer primed()
			if err := work(primed); err != nil && ctx.Err() == nil {
				log.Once("%s: %v", name, err)
			}
		})
	}
	start(func(primed func()) error {
		defer close(r.pictures)
		for picture, err := range movie.Pictures(ctx, videoStream, from) {
			if err != nil {
				return err
			}
			select {
			case r.pictures <- picture:
				primed()
			case <-ctx.Done():
				return nil
			}
		}
		return nil
	})
	if audioStream >= 0 {
		start(func(primed func()) error {
			for samples, err := range movie.Sound(ctx, audioStream, movie.Info().TimeOf(from)) {
				if err != nil {
					return err
				}
				if r.feed == nil {
					r.feed = audio.NewFeed(samples.Rate)
				}
				rest := r.feed.Offer(samples.Data)
				if len(rest) > 0 {
					primed()
				}
				if err := r.feed.Write(ctx, rest); err != nil {
					return err
				}
			}
			return nil
		})
	}
	r.workers.Go(func() {
		priming.Wait()
		close(r.primed)
	})
	return r
}

// stop ends the run, which may be nil, and returns once its files and programs are closed.
func (r *run) stop() {
	if r != nil {
		r.cancel()
		r.workers.Wait()
	}
}

// receive takes from a channel. Unless patient, it gives up at once if nothing is there.
func receive[T any](channel <-chan T, patient bool) (item T, arrived bool) {
	if patient {
		return <-channel, true
	}
	select {
	case item = <-channel:
		return item, true
	default:
		return item, false
	}
}
