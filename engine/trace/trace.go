// Package trace records where each frame's time goes, in the JSON trace format that Perfetto opens.
package trace

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"
)

// The tracks that the engine records on.
const (
	TrackGame    = "game"
	TrackDecoder = "decoder"
	TrackWindow  = "window"
)

// MaxSpans bounds a trace to a file that Perfetto can still load. Later spans are dropped.
const MaxSpans = 4_000_000

// Recorder writes spans of time as they end. Any goroutine may call it. A nil Recorder records nothing.
type Recorder struct {
	epoch time.Time

	mu     sync.Mutex
	file   io.Closer
	out    *bufio.Writer
	events *json.Encoder
	tracks map[lane]*track
	spans  int
	closed bool
	err    error
}

// lane is one row of the trace. Work that overlaps on a track is spread over numbered lanes.
type lane struct {
	name   string
	number int
}

type track struct {
	id      int
	lastEnd time.Time
}

type event struct {
	Name     string  `json:"name"`
	Phase    string  `json:"ph"`
	Process  int     `json:"pid"`
	Thread   int     `json:"tid"`
	Start    float64 `json:"ts"`
	Duration float64 `json:"dur"`
	Args     args    `json:"args,omitzero"`
}

type args struct {
	Name   string `json:"name,omitempty"`
	Detail string `json:"detail,omitempty"`
}

// Create starts a trace in a file. Perfetto can open it even if the program dies before [Recorder.Close].
func Create(path string) (*Recorder, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, fmt.Errorf("cannot write the trace: %w", err)
	}
	out := bufio.NewWriterSize(file, 1<<16)
	r := &Recorder{epoch: time.Now(), file: file, out: out, events: json.NewEncoder(out), tracks: map[lane]*track{}}
	r.write('[', event{Name: "process_name", Phase: "M", Args: args{Name: "krkr"}})
	return r, nil
}

// Now is the start of a span. A nil Recorder does not read the clock.
func (r *Recorder) Now() time.Time {
	if r == nil {
		return time.Time{}
	}
	return time.Now()
}

// Span records work that began at start and ends now. The spans of one track must nest, as calls do:
//
//	defer recorder.Span(trace.TrackGame, "settle", "", recorder.Now())
func (r *Recorder) Span(trackName, name, detail string, start time.Time) {
	r.record(lane{name: trackName}, name, detail, start)
}

// Task is [Recorder.Span] for work that may overlap other work on its track.
func (r *Recorder) Task(trackName, name, detail string, start time.Time) {
	r.record(lane{name: trackName, number: 1}, name, detail, start)
}

// Stripe records rows that a compositor's worker has just drawn.
func (r *Recorder) Stripe(worker, top, bottom int, start time.Time) {
	r.Span(fmt.Sprint("worker ", worker), "stripe", fmt.Sprintf("rows %d-%d", top, bottom-1), start)
}

func (r *Recorder) record(at lane, name, detail string, start time.Time) {
	if r == nil {
		return
	}
	end := time.Now()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed || r.spans == MaxSpans {
		return
	}
	r.spans++
	for at.number > 0 && r.track(at).lastEnd.After(start) {
		at.number++
	}
	t := r.track(at)
	t.lastEnd = end
	r.write(',', event{
		Name: name, Phase: "X", Thread: t.id, Args: args{Detail: detail},
		Start: microseconds(start.Sub(r.epoch)), Duration: microseconds(end.Sub(start)),
	})
}

func (r *Recorder) track(at lane) *track {
	t := r.tracks[at]
	if t == nil {
		t = &track{id: len(r.tracks) + 1}
		r.tracks[at] = t
		name := at.name
		if at.number > 0 {
			name = fmt.Sprint(name, " ", at.number)
		}
		r.write(',', event{Name: "thread_name", Phase: "M", Thread: t.id, Args: args{Name: name}})
	}
	return t
}

func (r *Recorder) write(separator byte, e event) {
	e.Process = 1
	if r.err == nil {
		r.err = errors.Join(r.out.WriteByte(separator), r.events.Encode(e))
	}
}

func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

// Close finishes the trace and closes its file. It returns the first error met in writing.
func (r *Recorder) Close() error {
	if r == nil {
		return nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return nil
	}
	r.closed = true
	if r.err == nil {
		r.err = errors.Join(r.out.WriteByte(']'), r.out.Flush())
	}
	return errors.Join(r.err, r.file.Close())
}
