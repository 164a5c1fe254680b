package fftgraph

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"
)

const (
	windowLength = 2048
	// floorDecibels is the level at the foot of the graph.
	floorDecibels = -70
)

// analyser turns sound into bars that fall slowly, each with a mark at its recent peak.
type analyser struct {
	fft  *fourier.FFT
	bars []bar
}

// bar has levels from 0 to 1.
type bar struct {
	level, peak float64
	peakAge     int
}

// ballistics say how a style's bars move with each drawing.
type ballistics struct {
	// lowCut is the share of the logarithmic scale, at its low end, that is left out.
	lowCut         float64
	fall, peakFall float64
	peakHold       int
}

func (a *analyser) update(samples []int16, count int, b ballistics) []bar {
	if len(a.bars) != count {
		a.bars = make([]bar, count)
	}
	signal := make([]float64, windowLength)
	for i, sample := range samples {
		signal[i] = float64(sample) * 4 / windowLength / -math.MinInt16
	}
	spectrum := a.fft.Coefficients(nil, window.Sine(signal))
	edge := func(i int) int {
		return int(math.Pow(windowLength, b.lowCut+(1-b.lowCut)*float64(i)/float64(count)) / 2)
	}
	for i := range a.bars {
		loudest := 0.0
		for _, value := range spectrum[edge(i):max(edge(i+1), edge(i)+1)] {
			loudest = max(loudest, cmplx.Abs(value))
		}
		a.bars[i].move(min(max(1-20*math.Log10(loudest)/floorDecibels, 0), 1), b)
	}
	return a.bars
}

func (r *bar) move(level float64, b ballistics) {
	r.level = max(r.level-b.fall, level)
	if r.peakAge++; r.peakAge > b.peakHold {
		r.peak -= b.peakFall
	}
	if level > r.peak {
		r.peak, r.peakAge = level, 0
	}
}
