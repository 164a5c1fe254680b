package images

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/krkr/krkr/layer/pixel"
)

func blank(t *testing.T, side int) func() (decoded, error) {
	return func() (decoded, error) {
		bitmap, err := pixel.New(side, side)
		if err != nil {
			t.Error(err)
		}
		return decoded{bitmap: bitmap}, nil
	}
}

func named(name string) recipe { return recipe{file: source{name: name}} }

func TestCacheDropsTheLeastRecent(t *testing.T) {
	c := newCache(2*64*64*4 + 4*entryOverhead + 1024)
	var got []outcome
	for _, name := range []string{"a", "b", "a", "c", "a", "b"} {
		_, how, _ := c.get(named(name), blank(t, 64))
		got = append(got, how)
	}
	if want := []outcome{made, made, cached, made, cached, made}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCachedPixelsStayAsDecoded(t *testing.T) {
	c := newCache(DefaultCacheLimit)
	first, _, _ := c.get(named("a"), blank(t, 4))
	first.bitmap.Set(0, 0, 0xffffffff)
	if second, how, _ := c.get(named("a"), blank(t, 4)); how != cached || second.bitmap.At(0, 0) != 0 {
		t.Errorf("the second load is %s, with the pixel %08x", how, second.bitmap.At(0, 0))
	}
}

func TestALoadJoinsOneUnderWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, failure := newCache(DefaultCacheLimit), errors.New("damaged")
		finish := make(chan struct{})
		var loads sync.WaitGroup
		for _, want := range []outcome{made, joined} {
			loads.Go(func() {
				_, how, err := c.get(named("a"), func() (decoded, error) {
					<-finish
					return decoded{}, failure
				})
				if how != want || !errors.Is(err, failure) {
					t.Errorf("got %q and %v, want %q and the failure", how, err, want)
				}
			})
			synctest.Wait()
		}
		close(finish)
		loads.Wait()
		if _, how, _ := c.get(named("a"), blank(t, 1)); how != made {
			t.Errorf("after a failure: %q", how)
		}
	})
}

func TestARewrittenFileIsDecodedAgain(t *testing.T) {
	c := newCache(DefaultCacheLimit)
	for range 2 {
		_, how, _ := c.get(named("a"), func() (decoded, error) {
			c.forget("a") // while it is being read
			return blank(t, 1)()
		})
		if how != made {
			t.Errorf("got %q", how)
		}
	}
}
