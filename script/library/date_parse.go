package library

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/krkr/krkr/script"
)

// dateLayouts are the forms of a date, matched against lower-case text. A space stands for any amount.
var dateLayouts = sync.OnceValue(func() (layouts []*regexp.Regexp) {
	const (
		weekday  = `(?:(?:sun|mon|tue|wed|thu|fri|sat)[a-z]*\.? ,?)?`
		month    = `(?P<month>[a-z]+)\.?`
		monthDay = `(?:(?P<day>\d+) -? ` + month + `|` + month + ` -? (?P<day>\d+)\b)`
		year     = `(?P<year>\d+)`
		half     = `(?P<half>[ap]m)?`
		clock    = half + ` \b(?P<hour>\d+) : (?P<minute>\d+)(?: : (?P<second>\d+)(?:\.\d+)?)? ` + half
		zone     = `(?P<zone>[a-z]+)? (?P<offset>[-+] \d+)? (?:\([^)]*\))?`
	)
	for _, form := range []string{
		monthDay + ` -? ` + year + ` ` + clock,
		monthDay + ` ` + clock + ` \b` + year,
		year + ` [-/] (?P<month>\d+) [-/] (?P<day>\d+) ` + clock,
	} {
		layouts = append(layouts, regexp.MustCompile(strings.ReplaceAll(`^ `+weekday+` `+form+` `+zone+` $`, " ", `\s*`)))
	}
	return layouts
})

// zoneTable gives each offset, as ±hhmm, and then the zones that have it.
const zoneTable = `-1200 m idlw, -1100 nt, -1000 ahst cat, -900 hdt, -800 pst ydt, -700 mst pdt, -600 cst mdt,
	-500 est cdt, -400 edt ast, -330 nft nst, -300 adt, -230 ndt, -100 a wat, 0 ut utc gmt z wet,
	100 n bst cet dnt fst met mewt mez nor set swt wetdst, 200 cetdst eet fwt ist mest metdst sst, 300 bt eetdst,
	330 it, 700 wast, 730 jt, 800 awst cct wadt wst, 830 mt, 900 jst awsst kst wdt, 930 acst sast cast,
	1000 aest east gst ligt, 1030 acsst cadt sadt, 1100 aesst, 1200 y idle nzst nzt, 1300 nzdt`

// dateParts holds the named groups of a layout.
type dateParts map[string]string

func matchDate(text string) dateParts {
	parts := dateParts{}
	for _, layout := range dateLayouts() {
		for i, group := range layout.FindStringSubmatch(strings.ToLower(text)) {
			parts[layout.SubexpNames()[i]] += group
		}
		if len(parts) > 0 {
			break
		}
	}
	return parts
}

func number(digits string) int {
	n, _ := strconv.ParseInt(strings.Join(strings.Fields(digits), ""), 10, 32) // too many digits saturate
	return int(n)
}

func (p dateParts) month() (month int, ok bool) {
	name := p["month"]
	for m := time.January; m <= time.December && len(name) >= 3; m++ {
		if strings.HasPrefix(strings.ToLower(m.String()), name) {
			return int(m) - 1, true
		}
	}
	return number(name) - 1, name != "" && name[0] <= '9'
}

func (p dateParts) zone(local *time.Location) (zone *time.Location, ok bool) {
	if p["zone"] == "" && p["offset"] == "" {
		return local, true
	}
	seconds := func(hhmm string) int { return number(hhmm)/100*3600 + number(hhmm)%100*60 }
	offset := seconds(p["offset"])
	for row := range strings.SplitSeq(zoneTable, ",") {
		if names := strings.Fields(row); slices.Contains(names[1:], p["zone"]) {
			offset, ok = offset+seconds(names[0]), true
		}
	}
	return time.FixedZone("", offset), ok || p["zone"] == ""
}

func (d *date) parse(c *script.Call) error {
	parts := matchDate(c.String(0))
	month, knownMonth := parts.month()
	zone, knownZone := parts.zone(d.Location())
	if !knownMonth || !knownZone {
		return fmt.Errorf("cannot read %.60q as a date and a time", c.String(0))
	}
	year, hour := number(parts["year"]), number(parts["hour"])
	if year <= 50 {
		year += 2000
	} else if year < 100 {
		year += 1900
	}
	if parts["half"] != "" {
		hour %= 12
	}
	if parts["half"] == "pm" {
		hour += 12
	}
	return d.set(dateFields{year, month, number(parts["day"]), hour, number(parts["minute"]), number(parts["second"])}, zone)
}
