package loop

import (
	"container/heap"
	"time"
)

// An Alarm calls a function at a set time, whether or not events are disabled.
// To reach a script, the function posts an event.
type Alarm struct {
	loop   *Loop
	ring   func() error
	at     time.Duration
	serial uint64
	index  int // in the loop's heap; -1 while not set
}

// NewAlarm returns an alarm that is not set.
func (l *Loop) NewAlarm(ring func() error) *Alarm {
	return &Alarm{loop: l, ring: ring, index: -1}
}

// Set makes the alarm ring once, in the first later round that begins at or after the given time.
func (a *Alarm) Set(at time.Duration) {
	a.Stop()
	a.at, a.serial = at, a.loop.nextSerial()
	heap.Push(&a.loop.alarms, a)
}

// Stop unsets the alarm.
func (a *Alarm) Stop() {
	if a.IsSet() {
		heap.Remove(&a.loop.alarms, a.index)
	}
}

// IsSet reports whether the alarm has yet to ring.
func (a *Alarm) IsSet() bool { return a.index >= 0 }

func (l *Loop) ringAlarms() {
	now, last := l.Now(), l.serial
	for l.err == nil && len(l.alarms) > 0 && l.alarms[0].at <= now && l.alarms[0].serial <= last {
		alarm := l.alarms[0]
		alarm.Stop()
		l.Do(alarm.ring)
	}
}

// alarmHeap orders alarms by time, and then by when they were set.
type alarmHeap []*Alarm

func (h alarmHeap) next() time.Duration {
	if len(h) == 0 {
		return Never
	}
	return h[0].at
}

func (h alarmHeap) Len() int { return len(h) }

func (h alarmHeap) Less(i, j int) bool {
	return h[i].at < h[j].at || h[i].at == h[j].at && h[i].serial < h[j].serial
}

func (h alarmHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *alarmHeap) Push(x any) {
	alarm := x.(*Alarm)
	alarm.index = len(*h)
	*h = append(*h, alarm)
}

func (h *alarmHeap) Pop() any {
	last := len(*h) - 1
	alarm := (*h)[last]
	(*h)[last], *h = nil, (*h)[:last]
	alarm.index = -1
	return alarm
}
