package audio

import (
	"cmp"
	"slices"

	"github.com/krkr/krkr/assets/sound"
)

const (
	// crossfadeMilliseconds is the length of a smooth link's crossfade, half of it before the jump.
	crossfadeMilliseconds = 50
	// maxJumps ends a sound whose links lead only to each other.
	maxJumps = 16
)

// playhead walks through a sound's links and labels. It deals only in positions,
// so a sound takes the same path whether or not it is decoded.
type playhead struct {
	format   sound.Format
	loops    sound.Loops
	flags    sound.Flags
	looping  bool
	position int64

	fade     *crossfade // the smooth link being crossed
	fadeDone int64
}

// crossfade blends the frames around from into those around to.
type crossfade struct {
	from, to      int64
	before, after int64
}

// span is a run of frames to play: from start on in the sound or, if there is one, in the crossfade.
type span struct {
	start, length int64
	fade          *crossfade
}

func (p *playhead) seek(position int64) { p.position, p.fade = position, nil }

// advance moves over at most limit frames, calls passed for each label on the way, and
// returns what to play. It returns false at the end of the sound.
func (p *playhead) advance(limit int64, passed func(*sound.Label)) (span, bool) {
	for range maxJumps {
		if p.fade != nil {
			return p.advanceInFade(limit, passed), true
		}
		link := p.nextLink()
		switch {
		case link == nil && p.position >= p.format.Frames:
			if !p.looping {
				return span{}, false
			}
			p.position = 0
		case link != nil && link.From == p.position:
			p.position = link.To
		case link != nil && p.position >= link.From-p.leadIn(link):
			p.fade, p.fadeDone = p.planCrossfade(link), 0
		default:
			end := p.format.Frames
			if link != nil {
				end = link.From - p.leadIn(link)
			}
			start := p.position
			return span{start: start, length: p.step(min(limit, end-start), passed)}, true
		}
	}
	return span{}, false
}

func (p *playhead) advanceInFade(limit int64, passed func(*sound.Label)) span {
	fade, start := p.fade, p.fadeDone
	end := fade.before
	if start >= fade.before {
		end += fade.after
	}
	length := p.step(min(limit, end-start), passed)
	p.fadeDone += length
	if p.fadeDone == fade.before {
		p.position = fade.to
	}
	if p.fadeDone == fade.before+fade.after {
		p.fade = nil
	}
	return span{start, length, fade}
}

// step moves straight on and returns how far. It stops just after a label, which
// may have changed the flags that decide the next link.
func (p *playhead) step(limit int64, passed func(*sound.Label)) int64 {
	labels := p.labelsAhead()
	if len(labels) > 0 {
		limit = min(limit, labels[0].Position-p.position+1)
	}
	p.position += limit
	for i := 0; i < len(labels) && labels[i].Position < p.position; i++ {
		labels[i].Apply(&p.flags)
		passed(&labels[i])
	}
	return limit
}

func (p *playhead) labelsAhead() []sound.Label {
	first, _ := slices.BinarySearchFunc(p.loops.Labels, p.position, func(l sound.Label, position int64) int {
		return cmp.Compare(l.Position, position)
	})
	return p.loops.Labels[first:]
}

func (p *playhead) linksFrom(position int64) []sound.Link {
	first, _ := slices.BinarySearchFunc(p.loops.Links, position, func(l sound.Link, position int64) int {
		return cmp.Compare(l.From, position)
	})
	return p.loops.Links[first:]
}

// nextLink returns the nearest link that the flags allow as they are now.
func (p *playhead) nextLink() *sound.Link {
	links := p.linksFrom(p.position)
	for i := 0; i < len(links) && links[i].From <= p.format.Frames; i++ {
		if links[i].Taken(&p.flags) {
			return &links[i]
		}
	}
	return nil
}

func (p *playhead) halfCrossfade() int64 { return int64(p.format.Rate) * crossfadeMilliseconds / 2000 }

// leadIn returns how many frames before its jump a link starts to be heard.
func (p *playhead) leadIn(link *sound.Link) int64 {
	if !link.Smooth || link.To > p.format.Frames {
		return 0
	}
	return min(p.halfCrossfade(), link.From, link.To)
}

func (p *playhead) planCrossfade(link *sound.Link) *crossfade {
	after := min(p.halfCrossfade(), p.format.Frames-link.From, p.format.Frames-link.To)
	if next := p.linksFrom(link.To); len(next) > 0 {
		after = min(after, next[0].From-link.To)
	}
	return &crossfade{from: link.From, to: link.To, before: link.From - p.position, after: after}
}

// framesToNextMark returns the distance to the next label, jump or end, before which
// nothing happens that a script could be told of.
func (p *playhead) framesToNextMark() int64 {
	mark := p.format.Frames
	if p.fade != nil && p.fadeDone < p.fade.before {
		mark = p.fade.from
	} else if link := p.nextLink(); link != nil {
		mark = link.From
	}
	if labels := p.labelsAhead(); len(labels) > 0 {
		mark = min(mark, labels[0].Position+1)
	}
	return max(mark-p.position, 0)
}

// atEnd reports whether the last frame has been passed and nothing leads back.
func (p *playhead) atEnd() bool {
	return p.position >= p.format.Frames && !p.looping && p.fade == nil && p.nextLink() == nil
}
