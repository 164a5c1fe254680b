package sound

import (
	"errors"
	"fmt"

	"github.com/krkr/krkr/assets/sound"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/script"
)

type (
	midiBuffer struct{ *buffer }
	cddaBuffer struct{ *buffer }
)

// installMIDI defines a class whose songs take their time and make no sound.
func installMIDI(env *native.Env, all buffers) {
	k := class[midiBuffer]{script.NewClass(env.VM, "MIDISoundBuffer", func(c *script.Call) (midiBuffer, error) {
		b, err := all.add(env, c)
		return midiBuffer{b}, err
	})}
	k.OnInvalidate(func(m midiBuffer) { all.remove(m.buffer) })
	k.defineCommon(func(m midiBuffer, name string) error {
		file, err := env.Storage.Open(name)
		if err != nil {
			return err
		}
		song, err := sound.OpenMIDI(file)
		if err := errors.Join(err, file.Close()); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		env.Log.Once("MIDI music is silent: there is no synthesiser")
		m.voice.Open(song, nil, sound.Loops{})
		return nil
	})
	k.Object().Put("midiOut", env.VM.NewFunction(1, func(*script.Call) (script.Value, error) { return script.Void(), nil }))
}

// installCDDA defines a class that finds no drive.
func installCDDA(env *native.Env, all buffers) {
	k := class[cddaBuffer]{script.NewClass(env.VM, "CDDASoundBuffer", func(c *script.Call) (cddaBuffer, error) {
		b, err := all.add(env, c)
		return cddaBuffer{b}, err
	})}
	k.OnInvalidate(func(d cddaBuffer) { all.remove(d.buffer) })
	k.defineCommon(func(_ cddaBuffer, track string) error {
		return fmt.Errorf("track %s: there is no drive that can play an audio CD", track)
	})
}
