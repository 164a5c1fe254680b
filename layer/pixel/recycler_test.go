package pixel

import "testing"

func TestRecyclerLeavesSharedPixelsAlone(t *testing.T) {
	var recycler Recycler
	first, err := recycler.New(40, 30)
	if err != nil {
		t.Fatal(err)
	}
	first.Set(1, 1, 7)
	kept := first.Share()
	first.Release()
	first.Release()
	for range 10 {
		next, _ := recycler.New(40, 30)
		next.Set(1, 1, 9)
		next.Release()
	}
	if got := kept.At(1, 1); got != 7 {
		t.Errorf("a pixel that is still in use became %d", got)
	}
}
