package loop

import "slices"

// Priority orders the events of one round. The first three are the scripts' atm* constants.
type Priority int

// Within a round, exclusive events come first, then input, normal and idle ones.
const (
	Normal Priority = iota
	Exclusive
	Idle
	Input
	priorities
)

// A Source is what posted an event, so that its events can be counted and cancelled.
// The zero value is ready to use; it must not be copied afterwards.
type Source struct {
	pending int
}

// Pending is the number of the source's events that wait in the queue.
func (s *Source) Pending() int { return s.pending }

// An Event is a call that waits its turn.
type Event struct {
	Source   *Source // may be nil
	Priority Priority
	Deliver  func() error
	// Done, if set, runs once the event is delivered or cancelled, to let go of what it held.
	Done func()

	serial uint64
}

// Post queues an event for the next round.
func (l *Loop) Post(event Event) {
	event.serial = l.nextSerial()
	if event.Source != nil {
		event.Source.pending++
	}
	l.queues[event.Priority] = append(l.queues[event.Priority], event)
}

// Cancel drops every queued event of a source.
func (l *Loop) Cancel(source *Source) {
	if source.pending == 0 {
		return
	}
	source.pending = 0
	var dropped []Event
	for priority, queue := range l.queues {
		l.queues[priority] = slices.DeleteFunc(queue, func(event Event) bool {
			if event.Source == source {
				dropped = append(dropped, event)
			}
			return event.Source == source
		})
	}
	// Letting go can run a finalizer, which may post or cancel in turn.
	for _, event := range dropped {
		event.finish()
	}
}

func (e *Event) finish() {
	if e.Done != nil {
		e.Done()
	}
}

// deliver runs the events of one priority that were posted up to the given serial number.
func (l *Loop) deliver(priority Priority, last uint64) {
	queue := &l.queues[priority]
	for l.err == nil && !l.disabled && len(*queue) > 0 && (*queue)[0].serial <= last {
		event := (*queue)[0]
		(*queue)[0] = Event{}
		if len(*queue) == 1 {
			*queue = (*queue)[:0] // keeps the array for the next post
		} else {
			*queue = (*queue)[1:]
		}
		if event.Source != nil {
			event.Source.pending--
		}
		l.Do(func() error {
			defer event.finish()
			return event.Deliver()
		})
	}
}

func (l *Loop) hasEvents() bool {
	return !l.disabled && slices.ContainsFunc(l.queues[:], func(queue []Event) bool { return len(queue) > 0 })
}
