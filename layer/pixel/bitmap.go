package pixel

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"sync"
	"sync/atomic"
	"unsafe"
)

// Limits on the size of a bitmap or plane.
const (
	MaxSide   = 1<<16 - 1
	MaxPixels = 1 << 27
)

// linePixels is the number of pixels in a cache line.
const linePixels = 16

// ErrSize reports a size that is negative or beyond the limits.
var ErrSize = errors.New("image size is out of range")

// CheckSize returns an [ErrSize] unless a bitmap of this size can be made. An empty one can.
func CheckSize(width, height int) error {
	if width < 0 || height < 0 || width > MaxSide || height > MaxSide || int64(width)*int64(height) > MaxPixels {
		return fmt.Errorf("%w: %dx%d (at most %d a side and %d pixels)", ErrSize, width, height, MaxSide, MaxPixels)
	}
	return nil
}

// Bitmap is a copy-on-write handle to rows of pixels, each of which starts on a cache line.
//
// Any number of goroutines may read a bitmap that nobody is writing. Handles that share pixels may be
// used on different goroutines.
type Bitmap struct {
	width, height, stride int
	pix                   []uint32
	store                 *store
}

// store is what the handles to one block of pixels have in common.
type store struct {
	owners   atomic.Int32
	index    atomic.Pointer[runIndex]
	indexing sync.Mutex
	recycle  func() // nil unless a [Recycler] wants the pixels back
}

// New returns a transparent black bitmap.
func New(width, height int) (*Bitmap, error) {
	if err := CheckSize(width, height); err != nil {
		return nil, err
	}
	return allocate(width, height), nil
}

func allocate(width, height int) *Bitmap {
	return inBlock(AlignedRow(blockSize(width, height)), width, height)
}

// blockSize counts a spare row, which lets a sampler read below the last one, at weight 0.
func blockSize(width, height int) int { return roundUp(width, linePixels) * (height + 1) }

func inBlock(block []uint32, width, height int) *Bitmap {
	b := &Bitmap{width: width, height: height, stride: roundUp(width, linePixels), store: new(store)}
	b.pix = block[:b.stride*height]
	b.store.owners.Store(1)
	return b
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// AlignedRow returns n zero pixels that start on a cache line.
func AlignedRow(n int) []uint32 {
	// One spare line is for alignment. The others let a sampler load whole vectors from the last pixel on.
	block := make([]uint32, n+3*linePixels)
	preferHugePages(block)
	skip := int(-uintptr(unsafe.Pointer(&block[0])) / 4 % linePixels)
	return block[skip : skip+n]
}

// Bytes views pixels as their red, green, blue and alpha bytes.
func Bytes(pixels []uint32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(pixels))), len(pixels)*4)
}

// FromImage copies any image into a new bitmap.
func FromImage(source image.Image) (*Bitmap, error) {
	bounds := source.Bounds()
	b, err := New(bounds.Dx(), bounds.Dy())
	if err != nil {
		return nil, err
	}
	if straight, ok := source.(*image.NRGBA); ok {
		// Package draw goes through premultiplied colour, which loses what lies under low alpha.
		for y := range b.height {
			copy(Bytes(b.Row(y)), straight.Pix[y*straight.Stride:])
		}
		return b, nil
	}
	draw.Draw(b.NRGBA(), b.Bounds(), source, bounds.Min, draw.Src)
	return b, nil
}

// Width is the number of pixels in a row.
func (b *Bitmap) Width() int { return b.width }

// Height is the number of rows.
func (b *Bitmap) Height() int { return b.height }

// Bounds is the rectangle from the origin to the bitmap's size.
func (b *Bitmap) Bounds() image.Rectangle { return image.Rectangle{Max: image.Pt(b.width, b.height)} }

// Stride is the distance between rows of [Bitmap.Pix], in pixels.
func (b *Bitmap) Stride() int { return b.stride }

// Pix returns all rows. Write to them only after [Bitmap.Edit], or in a bitmap fresh from [New].
func (b *Bitmap) Pix() []uint32 { return b.pix }

// Row returns one row, under the same rule as [Bitmap.Pix].
func (b *Bitmap) Row(y int) []uint32 { return b.pix[y*b.stride:][:b.width] }

// NRGBA views the pixels as an image without copying, under the same rule as [Bitmap.Pix].
func (b *Bitmap) NRGBA() *image.NRGBA {
	return &image.NRGBA{Pix: Bytes(b.pix), Stride: b.stride * 4, Rect: b.Bounds()}
}

// At returns the pixel at a point inside the bitmap.
func (b *Bitmap) At(x, y int) uint32 { return b.Row(y)[x] }

// Set writes the pixel at a point inside the bitmap.
func (b *Bitmap) Set(x, y int, pixel uint32) {
	b.Edit(image.Rect(x, y, x+1, y+1))
	b.Row(y)[x] = pixel
}

// Share returns another handle to the same pixels. Whichever is written first takes a copy.
func (b *Bitmap) Share() *Bitmap {
	b.store.owners.Add(1)
	twin := *b
	return &twin
}

// Release empties the handle, so that the last remaining sharer writes without copying.
// Forgetting it costs only that copy. It may be called twice, or on nil.
// Rows and views obtained from the handle must not be used afterwards.
func (b *Bitmap) Release() {
	if b != nil && b.store != nil {
		if b.store.owners.Add(-1) == 0 && b.store.recycle != nil {
			b.store.recycle()
		}
		*b = Bitmap{}
	}
}

// SharesWith reports whether two handles lead to the same pixels.
func (b *Bitmap) SharesWith(other *Bitmap) bool { return b.store == other.store }

// Assign makes b share the size and pixels of source.
func (b *Bitmap) Assign(source *Bitmap) { b.become(source.Share()) }

func (b *Bitmap) become(fresh *Bitmap) {
	b.Release()
	*b = *fresh
}

// Edit announces a write to an area: it unshares the pixels and forgets those rows' runs.
// Rows obtained before the call must not be written.
func (b *Bitmap) Edit(area image.Rectangle) { b.editRows(area.Min.Y, area.Max.Y) }

func (b *Bitmap) editRows(top, bottom int) {
	if b.store.owners.Load() > 1 {
		fresh := allocate(b.width, b.height)
		copy(fresh.pix, b.pix)
		b.become(fresh)
	} else if index := b.store.index.Load(); index != nil {
		index.forget(max(top, 0), min(bottom, b.height))
	}
}

// Overwrite is [Bitmap.Edit] for a caller that will replace every pixel of the area without reading it.
func (b *Bitmap) Overwrite(area image.Rectangle) {
	if b.store.owners.Load() > 1 && b.Bounds().In(area) {
		b.become(allocate(b.width, b.height))
		return
	}
	b.Edit(area)
}

// span returns the part of row y that lies between the sides of area.
func (b *Bitmap) span(area image.Rectangle, y int) []uint32 {
	return b.pix[y*b.stride+area.Min.X : y*b.stride+area.Max.X]
}
