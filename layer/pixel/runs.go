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

// RunHeight is how many rows share their runs, so that a run is one call of a kernel and not one for each row.
const RunHeight = 8

// Run is a stretch of rows that starts where the one before it ended, or at 0.
type Run struct {
	End  uint16
	Kind RunKind
}

// typicalRuns is room for rows through a figure with one gap in it. Busier rows grow on their own.
const typicalRuns = 8

// runIndex has an entry for every RunHeight rows.
type runIndex []sharedRuns

type sharedRuns struct {
	known atomic.Bool
	runs  []Run
}

func (index runIndex) forget(top, bottom int) {
	for i := top / RunHeight; i*RunHeight < bottom; i++ {
		if known := &index[i].known; known.Load() {
			known.Store(false)
		}
	}
}

// RunFinder is the memory with which one goroutine finds runs. Several may look at one bitmap at once.
type RunFinder struct {
	summary []uint32
	found   []Run
}

// Runs divides the [RunHeight] rows that include y into transparent, opaque and mixed runs, with boundaries
// on multiples of 16 pixels. The answer is kept with the bitmap until one of those rows is edited.
func (f *RunFinder) Runs(k *Kernels, b *Bitmap, y int) []Run {
	if index := b.store.index.Load(); index != nil {
		if entry := &(*index)[uint(y)/RunHeight]; entry.known.Load() {
			return entry.runs
		}
	}
	f.find(k, b.View(Rect(0, y/RunHeight*RunHeight, b.width, RunHeight).Intersect(b.Bounds())))
	return b.keepRuns(y/RunHeight, f.found)
}

func (b *Bitmap) keepRuns(at int, runs []Run) []Run {
	b.store.indexing.Lock()
	defer b.store.indexing.Unlock()
	index := b.store.index.Load()
	if index == nil {
		index = new(make(runIndex, (b.height+RunHeight-1)/RunHeight))
		slab := make([]Run, len(*index)*typicalRuns)
		for i := range *index {
			(*index)[i].runs = slab[i*typicalRuns:][:0:typicalRuns]
		}
		b.store.index.Store(index)
	}
	entry := &(*index)[at]
	if !entry.known.Load() {
		entry.runs = append(entry.runs[:0], runs...)
		entry.known.Store(true)
	}
	return entry.runs
}

// The bytes of a column's summary, each of which is 0 unless some pixel is so.
const (
	someColor uint32 = 0xff << (8 * iota)
	someAlpha
	someTranslucent
)

func (f *RunFinder) find(k *Kernels, rows View) {
	padded := roundUp(rows.Width, linePixels)
	if len(f.summary) < padded {
		f.summary = AlignedRow(padded)
	}
	clear(f.summary[:padded])
	columns := View{Pix: f.summary, Width: rows.Width, Height: rows.Height}
	Blender{run: k.summarize}.Block(columns, columns, rows, 0)

	f.found = f.found[:0]
	for x := 0; x < padded; x += linePixels {
		run := Run{End: uint16(min(x+linePixels, rows.Width)), Kind: classify((*[linePixels]uint32)(f.summary[x:]))}
		if x == 0 {
			f.found = append(f.found, run)
			continue
		}
		switch last := &f.found[len(f.found)-1]; {
		case last.Kind == run.Kind:
			last.End = run.End
		case last.Kind >= RunTransparent && run.Kind >= RunTransparent:
			*last = Run{End: run.End, Kind: RunTransparent}
		default:
			f.found = append(f.found, run)
		}
	}
}

func classify(summaries *[linePixels]uint32) RunKind {
	var all uint32
	for i := 0; i < linePixels; i += 4 {
		all |= summaries[i] | summaries[i+1] | summaries[i+2] | summaries[i+3]
	}
	switch {
	case all&someTranslucent == 0:
		return RunOpaque
	case all&someAlpha != 0:
		return RunMixed
	case all&someColor != 0:
		return RunTransparent
	}
	return RunZero
}
