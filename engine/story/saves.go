package story

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/krkr/krkr/assets/images/format"
	"github.com/krkr/krkr/engine/story/look"
	"github.com/krkr/krkr/engine/story/menu"
	"github.com/krkr/krkr/layer/pixel"
	"github.com/krkr/krkr/script"
)

const (
	// formatVersion is that of saves and of the profile. Every earlier version must stay readable.
	formatVersion = 1
	lastSlot      = 9999
	// A save has this much of the past, to roll back through and to read in the backlog.
	savedMoments, savedLines = 30, 200
)

// saveHeader is the part of a save that the slots show.
type saveHeader struct {
	Version   int       `json:"version"`
	Time      time.Time `json:"time"`
	Chapter   string    `json:"chapter,omitempty"`
	Text      string    `json:"text,omitempty"`
	Thumbnail []byte    `json:"thumbnail,omitempty"` // a PNG
}

type save struct {
	saveHeader
	// Moments end with the one to go on from.
	Moments []*moment         `json:"moments"`
	Anchor  *moment           `json:"anchor,omitempty"`
	Backlog []menu.Line       `json:"backlog,omitempty"`
	Macros  map[string]string `json:"macros,omitempty"`
}

func (p *Player) slotFile(number int) string {
	return fmt.Sprintf("%sslot%d.json", p.env.Storage.Folders().Save, number)
}

// readJSON reads a file of the save folder, having checked its version first.
func (p *Player) readJSON(file string, content any) error {
	data, err := p.env.Storage.ReadFile(file)
	if err != nil {
		return err
	}
	var header struct{ Version int }
	if err = json.Unmarshal(data, &header); err == nil && header.Version > formatVersion {
		return fmt.Errorf("%w (its format is %d, and this one reads up to %d)", errNewer, header.Version, formatVersion)
	}
	if err != nil || header.Version < 1 || json.Unmarshal(data, content) != nil {
		return errDamaged
	}
	return nil
}

var errNewer = errors.New("the save is from a newer krkr")

// writeJSON has the file in place when it returns, so that a full disk is reported to whoever saved.
func (p *Player) writeJSON(file string, content any) error {
	data, err := json.Marshal(content)
	if err != nil {
		return err
	}
	files := p.env.Storage
	files.Hold()
	return errors.Join(files.WriteFile(file, data), files.Commit())
}

func (p *Player) slot(number int) menu.Slot {
	slot, known := p.slots[number]
	if known || !p.env.Storage.Exists(p.slotFile(number)) {
		return slot
	}
	var header saveHeader
	if err := p.readJSON(p.slotFile(number), &header); err != nil {
		header = saveHeader{Chapter: "Cannot be read", Text: err.Error()}
	}
	slot = menu.Slot{Used: true, Time: header.Time, Chapter: header.Chapter, Text: header.Text}
	if picture, err := format.Decode(format.PNG, header.Thumbnail, nil); err == nil {
		slot.Thumbnail = picture.Bitmap
	}
	p.slots[number] = slot
	return slot
}

func (p *Player) thumbnail() ([]byte, error) {
	if p.lockedThumbnail != nil {
		return p.lockedThumbnail, nil
	}
	if err := p.stage.Sync(); err != nil {
		return nil, err
	}
	picture, err := p.stage.Picture()
	if err != nil {
		return nil, err
	}
	size := image.Pt(menu.ThumbnailWidth, menu.ThumbnailWidth*look.Height/look.Width)
	small, err := pixel.New(size.X, size.Y)
	if err != nil {
		return nil, err
	}
	pen := look.NewPen(p.env, pixel.Whole(small))
	pen.Picture(picture, small.Bounds())
	var encoded bytes.Buffer
	err = errors.Join(pen.Err, png.Encode(&encoded, small.NRGBA()))
	return encoded.Bytes(), err
}

// saveHere is [save]: the story goes on after the tag, unless that is in the routine of a right click.
func (p *Player) saveHere(slot int) error {
	if p.seeking != nil || p.settingUp {
		return nil
	}
	if p.aside != nil {
		return p.save(slot, p.moments)
	}
	now, err := p.capture(nil)
	if err != nil {
		return err
	}
	return p.save(slot, append(slices.Clip(p.moments), now))
}

func (p *Player) save(slot int, moments []*moment) error {
	if len(moments) == 0 {
		return errors.New("the story has yet to reach its first line")
	}
	last := moments[len(moments)-1]
	lines := p.linesAt(last)
	s := save{
		saveHeader: saveHeader{Version: formatVersion, Time: p.env.Loop.Date(), Chapter: last.Flow.Chapter},
		Moments:    moments[max(len(moments)-savedMoments, 0):], Anchor: p.anchor,
		Backlog: lines[max(len(lines)-savedLines, 0):], Macros: last.macros,
	}
	if s.Text = strings.TrimSpace(last.Flow.Line.Text); s.Text == "" && len(lines) > 0 {
		s.Text = lines[len(lines)-1].Text
	}
	var err error
	if s.Thumbnail, err = p.thumbnail(); err != nil {
		return err
	}
	delete(p.slots, slot)
	return errors.Join(p.writeJSON(p.slotFile(slot), s), p.writeProfile())
}

func (p *Player) load(slot int) error {
	var s save
	if err := p.readJSON(p.slotFile(slot), &s); err != nil {
		return err
	}
	if len(s.Moments) == 0 || slices.ContainsFunc(s.Moments, func(m *moment) bool { return m.check() != nil }) || s.Anchor != nil && s.Anchor.check() != nil {
		return errDamaged
	}
	last := s.Moments[len(s.Moments)-1]
	if err := p.restore(last); err != nil {
		return err
	}
	p.timeline = timeline{moments: s.Moments[:len(s.Moments)-1], lines: s.Backlog, anchor: cmp.Or(p.anchor, s.Anchor)}
	// A macro that the scenario has defined in this run may have been corrected since the save.
	current := p.reader.Macros(nil)
	maps.DeleteFunc(s.Macros, func(name, _ string) bool { _, defined := current[name]; return defined })
	p.reader.DefineMacros(s.Macros)
	for _, m := range s.Moments {
		m.macros = p.reader.Macros(current)
		current = m.macros
	}
	return nil
}

func (p *Player) loadIfUsed(slot int) error {
	if !p.slot(slot).Used {
		return nil
	}
	return p.loadForPlayer(slot)
}

// tell shows the player why something could not be done, and lets the game go on.
func (p *Player) tell(heading string, err error) error {
	if err == nil || script.IsAbort(err) {
		return err
	}
	p.env.Log.Printf("%s: %v", heading, err)
	return p.screens.Tell(heading, err.Error(), nil)
}

func (p *Player) saveForPlayer(slot int) error {
	if err := p.save(slot, p.moments); err != nil {
		return p.tell("The game was not saved", err)
	}
	return p.screens.Notify("Saved")
}

func (p *Player) loadForPlayer(slot int) error {
	if !p.slot(slot).Used {
		return p.screens.Notify("Nothing is saved there")
	}
	return p.tell("This save cannot be loaded", p.load(slot))
}

func (p *Player) copySlot(from, to int) error {
	if !p.slot(from).Used {
		return nil
	}
	data, err := p.env.Storage.ReadFile(p.slotFile(from))
	if err != nil {
		return err
	}
	delete(p.slots, to)
	return p.env.Storage.WriteFile(p.slotFile(to), data)
}

func (p *Player) eraseSlot(slot int) error {
	if !p.slot(slot).Used {
		return nil
	}
	delete(p.slots, slot)
	return p.env.Storage.Remove(p.slotFile(slot))
}
