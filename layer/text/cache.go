package text

// glyphKey names one rendering of one character.
type glyphKey struct {
	font        uint32
	char        rune
	shadowLevel int32 // 0 for the glyph itself
	shadowWidth int16
	smooth      int16 // 0 or 1; a bool would leave padding, which makes the map slower to hash
}

// glyphCache keeps recently used glyphs in two generations: when the young one fills, the old one
// is dropped. That bounds memory with no bookkeeping on a hit.
type glyphCache struct {
	young, old map[glyphKey]rendering
	youngBytes int
}

const glyphOverhead = 128 // bytes that an entry costs beyond its mask

func (c *glyphCache) get(key glyphKey) (rendering, bool) {
	glyph, ok := c.young[key]
	if !ok {
		if glyph, ok = c.old[key]; ok {
			c.put(key, glyph)
		}
	}
	return glyph, ok
}

func (c *glyphCache) put(key glyphKey, glyph rendering) {
	size := len(glyph.mask.Pix) + glyphOverhead
	if size > glyphCacheBytes/2 {
		return
	}
	if c.young == nil || c.youngBytes+size > glyphCacheBytes/2 {
		c.old, c.young, c.youngBytes = c.young, map[glyphKey]rendering{}, 0
	}
	c.young[key] = glyph
	c.youngBytes += size
}
