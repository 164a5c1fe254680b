package desktop

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"testing"

	"pgregory.net/rapid"
)

func TestOnlyDamageIsUploaded(t *testing.T) {
	var update frameUpdate
	update.add(image.NewNRGBA(image.Rect(0, 0, 640, 480)), []image.Rectangle{image.Rect(10, 10, 34, 34)})
	if got := len(update.pixels); got != 24*24*bytesPerPixel {
		t.Errorf("%d bytes for one character", got)
	}
}

func TestPatchesRebuildTheFrame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bounds := image.Rect(0, 0, 16, 12)
		frame, texture, update := image.NewNRGBA(bounds), image.NewNRGBA(bounds), frameUpdate{}
		for i := range rapid.IntRange(1, 20).Draw(t, "frames") {
			at := rapid.SliceOfN(rapid.IntRange(-2, 18), 4, 4).Draw(t, "corners")
			area := image.Rect(at[0], at[1], at[2], at[3])
			draw.Draw(frame, area, image.NewUniform(color.Gray{Y: uint8(i)}), image.Point{}, draw.Src)
			update.add(frame, []image.Rectangle{area})
		}
		for area, pixels := range update.patches() {
			draw.Draw(texture, area, &image.NRGBA{Pix: pixels, Stride: area.Dx() * bytesPerPixel, Rect: area}, area.Min, draw.Src)
		}
		if !bytes.Equal(texture.Pix, frame.Pix) || len(update.pixels) > len(frame.Pix) {
			t.Fatalf("%d bytes of patches give %v, want %v", len(update.pixels), texture.Pix, frame.Pix)
		}
	})
}
