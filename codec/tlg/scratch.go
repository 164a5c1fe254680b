package tlg

import (
	"math/bits"
	"sync"
)

// A scratch is working memory of undefined content. Fresh memory would cost a decoder a third of its time.
type scratch struct{ bytes []byte }

// idleScratch holds the scratch memory that is not in use, by the logarithm of its capacity.
var idleScratch [bits.UintSize]sync.Pool

func borrow(size int) *scratch {
	class := bits.Len(uint(size))
	s, _ := idleScratch[class].Get().(*scratch)
	if s == nil {
		s = &scratch{make([]byte, 1<<class-1)}
	}
	s.bytes = s.bytes[:size]
	return s
}

func (s *scratch) giveBack() { idleScratch[bits.Len(uint(cap(s.bytes)))].Put(s) }
