// Package pixel holds bitmaps, the row kernels that blend them, and every drawing operation on a bitmap.
//
// A pixel is a uint32 whose bytes in memory are red, green, blue and alpha, so red is the low byte.
// Every colour that this package takes or returns is in that order; [FromARGB] and [ToARGB] convert
// the 0xAARRGGBB colours of scripts. Alpha is straight unless a [Face] or [Mode] says otherwise.
//
// [Kernels] are the row functions of one CPU back end, for code that walks rows itself. A [Painter]
// uses them to draw clipped rectangles on a [Canvas], spreading large ones over a [Pool].
package pixel

//go:generate go run -C generate .
