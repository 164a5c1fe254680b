package pixel

import "image"

// View is a window on rows of pixels, in a bitmap or in any other memory.
// With a Stride of 0, one row stands for all of them.
type View struct {
	Pix                   []uint32
	Stride, Width, Height int
}

// RowView views a slice as a single row.
func RowView(row []uint32) View { return View{Pix: row, Width: len(row), Height: 1} }

// View returns a window on an area inside the bitmap, under the same rule as [Bitmap.Pix].
func (b *Bitmap) View(area image.Rectangle) View { return View{Pix: b.pix, Stride: b.stride}.Sub(area) }

// Sub returns a window on an area inside the view.
func (v View) Sub(area image.Rectangle) View {
	return View{v.Pix[area.Min.Y*v.Stride+area.Min.X:], v.Stride, area.Max.X - area.Min.X, area.Max.Y - area.Min.Y}
}

// Row returns one row.
func (v View) Row(y int) []uint32 { return v.Pix[y*v.Stride:][:v.Width] }

func (v View) empty() bool { return v.Width <= 0 || v.Height <= 0 }

// Sub returns a plane that shares an area inside p.
func (p *Plane) Sub(area image.Rectangle) Plane {
	return Plane{area.Dx(), area.Dy(), p.Stride, p.Pix[area.Min.Y*p.Stride+area.Min.X:]}
}

// first returns the start of a block of rows, after checking that its end is inside the slice.
func first[T uint8 | uint32](pix []T, stride, width, height int) *T {
	_ = pix[(height-1)*stride:][width-1]
	return &pix[0]
}

// kernel is the one signature of every generated function: it computes a block of dst from the same
// block of the inputs that its formula reads. Strides count elements, and the block is not empty.
type kernel func(dst, under, over *uint32, mask *uint8, dstStride, underStride, overStride, maskStride, width, height int, argument, extra uint32)

func (k kernel) unary(dst, src View, argument uint32) { Blender{run: k}.Block(dst, src, src, argument) }

// Blender combines two pictures. Only the size of dst counts; the inputs are at least as large.
// Either input may be dst itself, or lie one or more rows below it, but may not overlap it otherwise.
type Blender struct {
	run kernel
	// table is what the formula looks up, if anything. It has lookupSlack spare bytes.
	table *uint8
}

// lookupSlack is how far a vector lookup reads past the byte that it wants.
const lookupSlack = 3

// Block sets dst to over blended onto under, at an opacity from 0 to 255.
func (b Blender) Block(dst, under, over View, opacity uint32) {
	if w, h := dst.Width, dst.Height; !dst.empty() {
		b.run(first(dst.Pix, dst.Stride, w, h), first(under.Pix, under.Stride, w, h), first(over.Pix, over.Stride, w, h), b.table,
			dst.Stride, under.Stride, over.Stride, 0, w, h, opacity, 0)
	}
}

// Row is [Blender.Block] for one row.
func (b Blender) Row(dst, under, over []uint32, opacity uint32) {
	if n := len(dst); n > 0 {
		b.run(&dst[0], &under[:n][0], &over[:n][0], b.table, 0, 0, 0, 0, n, 1, opacity, 0)
	}
}

// Wiper mixes two pictures as a rule image says. Its arguments follow the rules of [Blender].
type Wiper struct{ run kernel }

// Block sets each pixel of dst to a mix of from and to, weighted by where its rule value lies in the wipe.
func (u Wiper) Block(dst, from, to View, rule Plane, wipe Wipe) {
	u.run.masked(dst, from, to, &rule, uint64(wipe))
}

// Row is [Wiper.Block] for one row.
func (u Wiper) Row(dst, from, to []uint32, rule []uint8, wipe Wipe) {
	u.Block(RowView(dst), RowView(from), RowView(to), Plane{Pix: rule}, wipe)
}

func (k kernel) masked(dst, under, over View, mask *Plane, argument uint64) {
	if w, h := dst.Width, dst.Height; !dst.empty() {
		k(first(dst.Pix, dst.Stride, w, h), first(under.Pix, under.Stride, w, h), first(over.Pix, over.Stride, w, h),
			first(mask.Pix, mask.Stride, w, h), dst.Stride, under.Stride, over.Stride, mask.Stride, w, h, uint32(argument), uint32(argument>>32))
	}
}
