package pixel

import "sync/atomic"

// RunKind says what the pixels of a [Run] have in common.
type RunKind uint8

// The kinds of run. [Mode.Skips] and [Mode.Copies] say what each allows.
const (
	RunMixed       RunKind = iota // nothing is known
	RunOpaque                     // alpha is 255
	RunTransparent                // alpha is 0
	RunZero                       // alpha and colour are 0
)

// Run is a stretch of a row that starts where the one before it ended, or at 0.
type Run struct {
	End  uint16
	Kind RunKind
}

// typicalRuns is room for a row through a figure with one gap in it. Busier rows grow on their own.
const typicalRuns = 8

type runIndex struct {
	rows []rowRuns
}

type rowRuns struct {
	known atomic.Bool
	runs  []Run
}

func (index *runIndex) forget(top, bottom int) {
	for y := top; y < bottom; y++ {
		if known := &index.rows[y].known; known.Load() {
			known.Store(false)
		}
	}
}

// Runs divides a row into transparent, opaque and mixed runs, with boundaries on multiples of 16 pixels.
// The answer is worked out on first use and kept until the row is edited. Concurrent calls are safe.
func (b *Bitmap) Runs(y int) []Run {
	if index := b.store.index.Load(); index != nil {
		if row := &index.rows[y]; row.known.Load() {
			return row.runs
		}
	}
	return b.indexRow(y)
}

func (b *Bitmap) indexRow(y int) []Run {
	var found [4 * typicalRuns]Run
	runs := appendRuns(found[:0], b.Row(y))

	b.store.indexing.Lock()
	defer b.store.indexing.Unlock()
	index := b.store.index.Load()
	if index == nil {
		index = &runIndex{rows: make([]rowRuns, b.height)}
		slab := make([]Run, b.height*typicalRuns)
		for i := range index.rows {
			index.rows[i].runs = slab[i*typicalRuns:][:0:typicalRuns]
		}
		b.store.index.Store(index)
	}
	row := &index.rows[y]
	if !row.known.Load() {
		row.runs = append(row.runs[:0], runs...)
		row.known.Store(true)
	}
	return row.runs
}

func appendRuns(runs []Run, row []uint32) []Run {
	for x := 0; x < len(row); x += linePixels {
		end := min(x+linePixels, len(row))
		run := Run{End: uint16(end), Kind: classify(row[x:end])}
		if len(runs) == 0 {
			runs = append(runs, run)
			continue
		}
		switch last := &runs[len(runs)-1]; {
		case last.Kind == run.Kind:
			last.End = run.End
		case last.Kind >= RunTransparent && run.Kind >= RunTransparent:
			*last = Run{End: run.End, Kind: RunTransparent}
		default:
			runs = append(runs, run)
		}
	}
	return runs
}

func classify(pixels []uint32) RunKind {
	some, all := uint32(0), AlphaMask
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		some |= pixels[0] | pixels[1] | pixels[2] | pixels[3]
		all &= pixels[0] & pixels[1] & pixels[2] & pixels[3]
	}
	for _, p := range pixels {
		some |= p
		all &= p
	}
	switch {
	case all == AlphaMask:
		return RunOpaque
	case some == 0:
		return RunZero
	case some&AlphaMask == 0:
		return RunTransparent
	}
	return RunMixed
}
