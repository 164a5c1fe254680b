package convert

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/krkr/krkr/assets/images/format"
	"github.com/krkr/krkr/layer/pixel"
)

// folderOf writes a picture of one pixel for each name.
func folderOf(t *testing.T, pictures map[string]color.Color) string {
	folder := t.TempDir()
	for name, c := range pictures {
		m := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		m.Set(0, 0, c)
		var file bytes.Buffer
		path := filepath.Join(folder, name)
		for _, err := range []error{png.Encode(&file, m), os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, file.Bytes(), 0o666)} {
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	return folder
}

// run converts a folder, and returns the failures.
func run(t *testing.T, folder string, options Options) (failures []string) {
	batch, err := Plan([]string{folder}, options)
	if err == nil {
		err = batch.Run(t.Context(), func(r Result) {
			if r.Err != nil {
				failures = append(failures, r.Err.Error())
			}
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	return failures
}

func expectFiles(t *testing.T, folder string, want ...string) {
	t.Helper()
	var got []string
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			got = append(got, name)
		}
		return err
	})
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("the files are %q, want %q; error: %v", got, want, err)
	}
}

func expectPixel(t *testing.T, path string, argb uint32, bits int) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := format.DecodeAny(data)
	if err != nil {
		t.Fatal(err)
	}
	if got := pixel.ToARGB(picture.Bitmap.At(0, 0)); got != argb || picture.BitsPerPixel != bits {
		t.Errorf("%s is %08x in %d bits, want %08x in %d", path, got, picture.BitsPerPixel, argb, bits)
	}
}

func TestFolderWithCompanions(t *testing.T) {
	orange := color.NRGBA{R: 200, G: 100, A: 255}
	in, out := folderOf(t, map[string]color.Color{
		"opaque.png": orange, "clear.png": color.NRGBA{R: 1, G: 2, B: 3}, ".hidden/a.png": orange,
		"sub/Hero.PNG": orange, "sub/hero_m.png": color.Gray{Y: 0x80}, "sub/hero_p.png": color.Gray{Y: 7},
	}), t.TempDir()
	if failures := run(t, in, Options{Output: out}); failures != nil {
		t.Fatal(failures)
	}
	expectFiles(t, out, "clear.tlg", "opaque.tlg", "sub/Hero.tlg", "sub/hero_p.png")
	expectPixel(t, filepath.Join(out, "opaque.tlg"), 0xffc86400, 24)
	expectPixel(t, filepath.Join(out, "clear.tlg"), 0x00010203, 32)
	expectPixel(t, filepath.Join(out, "sub/Hero.tlg"), 0x80c86400, 32)
}

func TestConvertingAgain(t *testing.T) {
	folder := folderOf(t, map[string]color.Color{"a.png": color.NRGBA{R: 200, A: 0x80}})
	run(t, folder, Options{})
	if failures := run(t, folder, Options{AddAlpha: true}); len(failures) != 1 || !strings.Contains(failures[0], "exists already") {
		t.Errorf("without force: %q", failures)
	}
	expectPixel(t, filepath.Join(folder, "a.tlg"), 0x80c80000, 32)
	run(t, folder, Options{AddAlpha: true, Force: true})
	expectFiles(t, folder, "a.png", "a.tlg")

	// Colour that has been multiplied is not multiplied again.
	out := t.TempDir()
	run(t, filepath.Join(folder, "a.tlg"), Options{AddAlpha: true, Output: out})
	expectPixel(t, filepath.Join(out, "a.png"), 0x80640000, 32)
}
