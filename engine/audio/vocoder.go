package audio

import (
	"cmp"
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/dsp/fourier"
)

// The settings of a Stretch that names none.
const (
	defaultWindow  = 4096
	defaultOverlap = 4
)

// vocoder makes a sound longer or shorter without changing its pitch. It takes
// windows from the input at one pace and lays them down at another, turning each
// frequency's phase so that it continues the window before.
//
// The left and right samples are transformed together, as one complex number.
type vocoder struct {
	lengthening float64

	input    lookahead
	position float64 // of the next window in the input
	hop      int     // frames between windows in the output
	window   []float64
	fft      *fourier.CmplxFFT

	laid, earlier, current []complex128 // spectra
	turns                  []complex128
	output                 []Frame // its first hop frames are complete
	outputRead             int
}

func newVocoder(read source, stretch Stretch) *vocoder {
	size := cmp.Or(stretch.Window, defaultWindow)
	v := &vocoder{
		input:   lookahead{source: read},
		hop:     size / cmp.Or(stretch.Overlap, defaultOverlap),
		window:  make([]float64, size),
		fft:     fourier.NewCmplxFFT(size),
		laid:    make([]complex128, size),
		earlier: make([]complex128, size),
		current: make([]complex128, size),
		turns:   make([]complex128, size),
		output:  make([]Frame, size),
	}
	v.position, v.outputRead = float64(v.hop-size), v.hop
	for i := range v.window {
		v.window[i] = math.Sin(math.Pi * (float64(i) + 0.5) / float64(size))
	}
	return v
}

func (v *vocoder) read(dst []Frame) (filled int) {
	for filled < len(dst) {
		if v.outputRead == v.hop && !v.layWindow() {
			break
		}
		n := copy(dst[filled:], v.output[v.outputRead:v.hop])
		filled += n
		v.outputRead += n
	}
	return filled
}

// layWindow completes the next hop of output. It returns false after the end of the input.
func (v *vocoder) layWindow() bool {
	size, start := len(v.window), int64(math.Floor(v.position))
	v.input.slide(start-int64(v.hop), start+int64(size))
	if v.input.ended && start >= v.input.end() {
		return false
	}
	v.position += float64(v.hop) / v.lengthening
	v.analyse(v.earlier, start-int64(v.hop))
	v.analyse(v.current, start)
	v.continuePhases()

	copy(v.output, v.output[v.hop:])
	clear(v.output[size-v.hop:])
	// The squared windows over any frame add up to size/hop/2, and the transform multiplies by size.
	scale := 2 * float64(v.hop) / float64(size) / float64(size)
	for i, sample := range v.fft.Sequence(v.current, v.laid) {
		weight := v.window[i] * scale
		v.output[i][0] += float32(real(sample) * weight)
		v.output[i][1] += float32(imag(sample) * weight)
	}
	v.outputRead = 0
	return true
}

func (v *vocoder) analyse(spectrum []complex128, start int64) {
	for i, weight := range v.window {
		frame := v.input.at(start + int64(i))
		spectrum[i] = complex(float64(frame[0])*weight, float64(frame[1])*weight)
	}
	v.fft.Coefficients(spectrum, spectrum)
}

// continuePhases replaces laid by the current spectrum, turned by as much as laid is
// turned from the input one hop earlier.
func (v *vocoder) continuePhases() {
	size := len(v.laid)
	mirror := func(bin int) int { return (size - bin) % size }
	// A bin and its mirror turn as one, which keeps left and right apart.
	for bin := range v.turns {
		v.turns[bin] = v.laid[bin]*cmplx.Conj(v.earlier[bin]) + cmplx.Conj(v.laid[mirror(bin)])*v.earlier[mirror(bin)]
	}
	// Neighbours share a tone, so they vote on its turn; without that it sounds hollow.
	for bin := range v.laid {
		turn := v.turns[(bin+size-1)%size] + v.turns[bin] + v.turns[(bin+1)%size]
		v.laid[bin] = v.current[bin]
		if length := cmplx.Abs(turn); length > 1e-12 {
			v.laid[bin] *= complex(real(turn)/length, imag(turn)/length)
		}
	}
}
