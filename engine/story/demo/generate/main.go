// Command generate paints the demo's pictures and composes its sounds, into the folder game.
package main

import (
	"bytes"
	"image"
	"log"
	"os"
	"path/filepath"

	"github.com/krkr/krkr/codec/tlg"
)

func main() {
	for name, picture := range map[string]image.Image{
		"bgimage/dusk": coast(dusk()), "bgimage/night": coast(night()), "bgimage/dawn": coast(dawn()),
		"fgimage/mina": keeper(), "fgimage/boat": boat(), "fgimage/beam": beam(),
		"rule/tide": rule(tide), "rule/lamp": rule(fromTheLamp),
	} {
		var encoded bytes.Buffer
		if err := tlg.Encode(&encoded, picture, nil); err != nil {
			log.Fatal(err)
		}
		write(name+".tlg", encoded.Bytes())
	}
	music, loops := theme()
	write("bgm/theme.wav", music)
	write("bgm/theme.wav.sli", loops)
	write("sound/bell.wav", bell())
}

func write(name string, data []byte) {
	path := filepath.Join("game", name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o666); err != nil {
		log.Fatal(err)
	}
}
