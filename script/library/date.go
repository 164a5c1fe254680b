package library

import (
	"errors"
	"time"

	"github.com/krkr/krkr/script"
)

// date is a time in whole seconds, in the local zone.
type date struct{ time.Time }

// dateFields are the year, the month from 0, the day, the hour, the minute and the second.
type dateFields [6]int

var errDateRange = errors.New("a date cannot be earlier than 1970")

func (d *date) fields() dateFields {
	year, month, day := d.Date()
	hour, minute, second := d.Clock()
	return dateFields{year, int(month) - 1, day, hour, minute, second}
}

// set reads fields as a time in the given zone. One that is out of range carries over.
func (d *date) set(f dateFields, zone *time.Location) error {
	t := time.Date(f[0], time.Month(f[1]+1), f[2], f[3], f[4], f[5], 0, zone)
	if t.Unix() < 0 {
		return errDateRange
	}
	d.Time = t.In(d.Location())
	return nil
}

func (l *library) newDate(c *script.Call) (*date, error) {
	d := &date{l.now().Truncate(time.Second)}
	switch {
	case len(c.Args) == 0:
		return d, nil
	case c.Args[0].Kind() == script.KindString:
		return d, d.parse(c)
	}
	return d, d.set(dateFields{c.Int(0), c.Int(1), c.IntOr(2, 1), c.Int(3), c.Int(4), c.Int(5)}, d.Location())
}

func (l *library) installDate() {
	class := script.NewClass(l.vm, "Date", l.newDate).Action("parse", 1, (*date).parse)
	getter := func(name string, get func(*date) int64) {
		class.Method(name, 0, func(d *date, _ *script.Call) (script.Value, error) { return script.Int(get(d)), nil })
	}
	for i, field := range [...]string{"Year", "Month", "Date", "Hours", "Minutes", "Seconds"} {
		getter("get"+field, func(d *date) int64 { return int64(d.fields()[i]) })
		class.Action("set"+field, 1, func(d *date, c *script.Call) error {
			fields := d.fields()
			fields[i] = c.Int(0)
			return d.set(fields, d.Location())
		})
	}
	getter("getDay", func(d *date) int64 { return int64(d.Weekday()) })
	getter("getTime", (*date).UnixMilli)
	class.Action("setTime", 1, func(d *date, c *script.Call) error {
		d.Time = time.Unix(c.Int64(0)/1000, 0).In(d.Location())
		return nil
	})
	// This one also works on the class itself.
	class.Object().Put("getTimezoneOffset", l.vm.NewFunction(0, func(*script.Call) (script.Value, error) {
		_, secondsEast := l.now().Zone()
		return script.Int(-secondsEast / 60), nil
	}))
}

// NewDate returns a Date, which keeps whole seconds.
func NewDate(vm *script.VM, t time.Time) (script.Value, error) {
	class, err := script.FindClass[*date](vm, "Date")
	if err != nil {
		return script.Void(), err
	}
	return class.Wrap(&date{t.Truncate(time.Second)}).Value(), nil
}

// TimeOf returns the time in a Date, or the zero time for any other value.
func TimeOf(v script.Value) time.Time {
	if d, ok := script.StateOf[*date](v.Object()); ok {
		return d.Time
	}
	return time.Time{}
}
