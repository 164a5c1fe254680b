package tlg_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/krkr/krkr/codec/tlg"
)

func Example() {
	picture := image.NewNRGBA(image.Rect(0, 0, 64, 48))
	picture.SetNRGBA(3, 4, color.NRGBA{R: 255, G: 128, A: 64})

	var file bytes.Buffer
	if err := tlg.Encode(&file, picture, nil); err != nil {
		log.Fatal(err)
	}
	decoded, err := tlg.Decode(&file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(decoded.Bounds(), decoded.At(3, 4))
	// Output: (0,0)-(64,48) {255 128 0 64}
}

// Parse gives a file's tags, and decodes into part of a picture that already exists.
func ExampleParse() {
	var file bytes.Buffer
	options := &tlg.Options{Version: tlg.TLG5, Tags: map[string]string{"offs_x": "100"}}
	if err := tlg.Encode(&file, image.NewGray(image.Rect(0, 0, 16, 8)), options); err != nil {
		log.Fatal(err)
	}

	f, err := tlg.Parse(file.Bytes())
	if err != nil {
		log.Fatal(err)
	}
	atlas := image.NewNRGBA(image.Rect(0, 0, 256, 256))
	cell := atlas.SubImage(image.Rect(100, 0, 100+f.Width, f.Height)).(*image.NRGBA)
	if err := f.DecodeInto(cell); err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.Version, f.Tags, atlas.At(99, 0), atlas.At(100, 0))
	// Output: 5 map[offs_x:100] {0 0 0 0} {0 0 0 255}
}
