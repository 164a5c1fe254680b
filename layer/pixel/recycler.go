package pixel

import (
	"math/bits"
	"sync"
)

// Recycler makes bitmaps from the memory of its earlier ones that have been released, which spares a
// decoder the clearing, the page faults and the collections that fresh memory costs. The collector
// still takes what lies unused. The zero value is ready for use; a nil one recycles nothing.
type Recycler struct {
	blocks [bits.UintSize]sync.Pool // of *[]uint32, by the bit length of their size
}

// New returns a bitmap whose pixels are undefined, for a caller that will write them all.
func (r *Recycler) New(width, height int) (*Bitmap, error) {
	if err := CheckSize(width, height); err != nil || r == nil {
		return New(width, height)
	}
	size := blockSize(width, height)
	home := &r.blocks[bits.Len(uint(size))]
	block, _ := home.Get().(*[]uint32)
	if block == nil || len(*block) < size {
		block = new(AlignedRow(size))
	}
	b := inBlock(*block, width, height)
	b.store.recycle = func() { home.Put(block) }
	return b, nil
}
