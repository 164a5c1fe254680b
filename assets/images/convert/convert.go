// Package convert rewrites picture files in the formats that Kirikiri loads, for the command krkr convert.
//
// No pixel changes unless that is asked for, and a file appears under its name only once it is whole.
package convert

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/krkr/krkr/assets/images/format"
	"github.com/krkr/krkr/assets/output"
	"github.com/krkr/krkr/layer/pixel"
)

// Options say what to make. The zero value writes a TLG6 beside each picture, and a PNG beside each TLG.
type Options struct {
	// Output is a file, or a folder in which the inputs' folders are mirrored.
	Output string
	// Target defaults to Output's extension.
	Target Target
	// Tags are added to each picture's own. An empty value removes the tag.
	Tags format.Tags
	// AddAlpha multiplies colour by alpha, for layers of type ltAddAlpha.
	AddAlpha bool
	// KeepMasks converts NAME_m as a picture of its own, rather than as the alpha of NAME.
	KeepMasks bool
	// Force allows existing files to be replaced.
	Force bool
}

// Result is what became of one input.
type Result struct {
	Input, Output string
	// InputSize includes a mask.
	InputSize, OutputSize int64
	// Warnings name what the output could not keep.
	Warnings []string
	Err      error
}

// Run converts on all cores, and calls report, one call at a time, as each file ends.
func (b *Batch) Run(ctx context.Context, report func(Result)) error {
	kernels, err := pixel.Detect()
	if err != nil {
		return err
	}
	var (
		workers   errgroup.Group
		reporting sync.Mutex
	)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, j := range b.jobs {
		workers.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			c := conversion{job: j, Options: b.options, kernels: kernels, result: Result{Input: j.path, Output: j.output}}
			c.result.Err = named(j.path, c.run())
			reporting.Lock()
			defer reporting.Unlock()
			report(c.result)
			return nil
		})
	}
	return workers.Wait()
}

// A conversion is a job under way.
type conversion struct {
	job
	Options
	kernels *pixel.Kernels
	result  Result
}

func (c *conversion) run() error {
	if c.err != nil {
		return c.err
	}
	if _, err := os.Lstat(c.output); err == nil && !c.Force {
		return fmt.Errorf("%s %w", c.output, output.ErrExists)
	}
	data, err := c.read(c.path)
	if err == nil && c.target != "" {
		data, err = c.convert(data)
	}
	if err != nil {
		return err
	}
	c.result.OutputSize = int64(len(data))
	return output.Write(c.output, func(file *os.File) error {
		_, err := file.Write(data)
		return err
	})
}

func (c *conversion) read(path string) ([]byte, error) {
	data, err := readFile(path)
	c.result.InputSize += int64(len(data))
	return data, err
}

func decode(data []byte) (*format.Picture, error) {
	picture, err := format.DecodeAny(data)
	if err == nil && picture.Incomplete {
		return nil, errors.New("the JPEG is cut short or damaged")
	}
	return picture, err
}

func (c *conversion) convert(data []byte) ([]byte, error) {
	picture, err := decode(data)
	if err != nil {
		return nil, err
	}
	if c.mask != "" {
		if err := c.mergeMask(picture); err != nil {
			return nil, named(c.mask, err)
		}
	}
	tags := format.Tags{}
	maps.Copy(tags, picture.Tags)
	if c.AddAlpha && tags["mode"] != "addalpha" {
		pixel.NewPainter(c.kernels, nil).Premultiply(picture.Bitmap)
		tags["mode"] = "addalpha"
	}
	for name, value := range c.Tags {
		if tags[name] = value; value == "" {
			delete(tags, name)
		}
	}
	encoding, err := format.ParseEncoding(string(c.target))
	if err != nil {
		return nil, err
	}
	if format.Opaque(picture.Bitmap) {
		encoding.BitsPerPixel = 24
	}
	if picture.Deep {
		c.result.Warnings = append(c.result.Warnings, "its 16 bits a sample are cut to 8")
	}
	if len(tags) > 0 && !encoding.KeepsTags() {
		c.result.Warnings = append(c.result.Warnings, "its tags are left out: a BMP file has no place for them")
	}
	return encoding.Encode(picture.Bitmap, tags)
}

func (c *conversion) mergeMask(picture *format.Picture) error {
	data, err := c.read(c.mask)
	if err != nil {
		return err
	}
	mask, err := decode(data)
	if err != nil {
		return err
	}
	return picture.SetMask(mask)
}
