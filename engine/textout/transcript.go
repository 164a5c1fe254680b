package textout

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"github.com/krkr/krkr/assets"
)

const (
	// longPause is the shortest [wait], in milliseconds, that is for reading and not for effect.
	longPause = 1000
	// Limits on a passage, for a scenario that never waits.
	maxPassageBytes = 16 << 10
	maxChoices      = 256
)

// A tag is one of KAG's, after macros. Each character of text is the tag ch.
type tag struct {
	name       string
	attributes map[string]string
}

// first returns the first of some attributes that has a value.
func (t tag) first(names ...string) (value string) {
	for _, name := range names {
		value = cmp.Or(value, t.attributes[name])
	}
	return value
}

// A transcript gathers the tags of one scenario into passages: all that appears before the player is waited for.
type transcript struct {
	out *Out

	rows    []byte // finished, each with its line feed
	row     []byte
	choices []string

	inLink bool
	link   []byte
	// A row with a link and no words besides is only a choice.
	rowHasLink, rowHasWords bool
}

func (t *transcript) follow(tag tag) {
	switch tag.name {
	case "ch", "hch":
		t.write(tag.first("text"))
	case "graph":
		t.write(tag.first("alt"))
	case "dispname":
		if name := tag.first("disp", "name"); name != "" {
			t.write(name + ": ")
		}
	case "r", "locate", "current":
		t.endRow()
	case "link":
		t.endLink()
		t.inLink, t.rowHasLink = true, true
	case "endlink":
		t.endLink()
	case "seladd", "button":
		if tag.first("disabled") != "true" {
			t.offer(cmp.Or(tag.first("text", "caption", "hint", "name"), assets.ChopExt(tag.first("graphic", "normal"))))
		}
	case "l", "p", "s", "waitclick", "select", "cm", "er", "ct":
		t.finish()
	case "wait":
		if time, _ := strconv.Atoi(tag.first("time")); time >= longPause {
			t.finish()
		}
	}
	if len(t.rows)+len(t.row) > maxPassageBytes || len(t.choices) >= maxChoices {
		t.finish()
	}
}

func (t *transcript) write(text string) {
	t.row = append(t.row, text...)
	if t.inLink {
		t.link = append(t.link, text...)
	} else if strings.ContainsFunc(text, unicode.IsLetter) {
		t.rowHasWords = true
	}
}

func (t *transcript) offer(choice string) {
	if strings.TrimSpace(choice) != "" {
		t.choices = append(t.choices, choice)
	}
}

func (t *transcript) endLink() {
	t.offer(string(t.link))
	t.inLink, t.link = false, t.link[:0]
}

func (t *transcript) endRow() {
	if t.rowHasWords || !t.rowHasLink {
		t.rows = append(append(t.rows, t.row...), '\n')
	}
	if t.inLink {
		t.link = append(t.link, ' ')
	}
	t.row, t.rowHasLink, t.rowHasWords = t.row[:0], t.inLink, false
}

// finish sends what has been gathered.
func (t *transcript) finish() {
	t.endLink()
	t.endRow()
	t.out.send(string(t.rows), t.choices)
	t.rows, t.choices = t.rows[:0], nil
}
