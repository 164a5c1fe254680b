package story

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/krkr/krkr/engine/loop"
	"github.com/krkr/krkr/engine/story/menu"
)

// profileDelay is the most that a crash loses of settings, sf and what has been read.
const profileDelay = 5 * time.Second

// profile is what all of a player's games share.
type profile struct {
	preferences menu.Preferences
	read        map[uint64]bool
	// lockedThumbnail is that of [locksnapshot].
	lockedThumbnail []byte

	written      storedProfile
	profileAlarm *loop.Alarm
	// keepProfile says that the file could not be read, and must not be written over.
	keepProfile bool
}

type storedProfile struct {
	Version     int              `json:"version"`
	Preferences menu.Preferences `json:"settings"`
	SF          []byte           `json:"sf"`
	// Read has eight bytes for each text that has been read.
	Read []byte `json:"read"`
}

func (p *Player) profileFile() string { return p.env.Storage.Folders().Save + "profile.json" }

func (p *Player) readProfile() {
	p.preferences, p.read = menu.DefaultPreferences(), map[uint64]bool{}
	logged := func() {
		if err := p.writeProfile(); err != nil {
			p.env.Log.Once("Settings and sf cannot be saved: %v", err)
		}
	}
	p.profileAlarm = p.env.Loop.NewAlarm(always(logged))
	p.env.OnClose(logged)
	if err := p.loadProfile(); err != nil {
		p.keepProfile = !errors.Is(err, errDamaged) || p.setProfileAside() != nil
		p.env.Log.Printf("profile.json is not used: %v", err)
	}
	p.written, _ = p.storedProfile() // sf has just been decoded
	p.deck.SetLevels(p.preferences.Music, p.preferences.Effects)
}

func (p *Player) loadProfile() error {
	if !p.env.Storage.Exists(p.profileFile()) {
		return nil
	}
	stored := storedProfile{Preferences: p.preferences}
	if err := p.readJSON(p.profileFile(), &stored); err != nil {
		return err
	}
	sf, err := p.decode(stored.SF)
	if err != nil || len(stored.Read)%8 != 0 {
		return errDamaged
	}
	refill(p.sf, sf)
	p.preferences = stored.Preferences
	for key := range slices.Chunk(stored.Read, 8) {
		p.read[binary.BigEndian.Uint64(key)] = true
	}
	return nil
}

func (p *Player) setProfileAside() error {
	data, err := p.env.Storage.ReadFile(p.profileFile())
	if err != nil {
		return err
	}
	return p.env.Storage.WriteFile(p.profileFile()+".damaged", data)
}

func (p *Player) storedProfile() (storedProfile, error) {
	sf, err := encode(p.sf)
	stored := storedProfile{Version: formatVersion, Preferences: p.preferences, SF: sf, Read: p.written.Read}
	if len(stored.Read) != 8*len(p.read) { // it only grows
		stored.Read = nil
		for _, key := range slices.Sorted(maps.Keys(p.read)) {
			stored.Read = binary.BigEndian.AppendUint64(stored.Read, key)
		}
	}
	return stored, err
}

func (p *Player) writeProfileSoon() {
	if !p.profileAlarm.IsSet() {
		p.profileAlarm.Set(p.now() + profileDelay)
	}
}

func (p *Player) writeProfile() error {
	stored, err := p.storedProfile()
	if err != nil || p.keepProfile ||
		stored.Preferences == p.written.Preferences && bytes.Equal(stored.SF, p.written.SF) && len(stored.Read) == len(p.written.Read) {
		return err
	}
	if err := p.writeJSON(p.profileFile(), stored); err != nil {
		return err
	}
	p.written = stored
	return nil
}
