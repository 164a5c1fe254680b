package audio

import "math"

// The resampling kernel is a windowed sinc, tabulated from its centre outwards.
const (
	kernelLobes      = 16
	kernelResolution = 256 // entries a lobe
	// maxKernelWidening bounds the cost of a sound that is played very fast.
	maxKernelWidening = 8
)

func newResamplingKernel() []float32 {
	kernel := make([]float32, kernelLobes*kernelResolution+2)
	kernel[0] = 1
	for i := 1; i < kernelLobes*kernelResolution; i++ {
		x := math.Pi * float64(i) / kernelResolution
		blackman := 0.42 + 0.5*math.Cos(x/kernelLobes) + 0.08*math.Cos(2*x/kernelLobes)
		kernel[i] = float32(math.Sin(x) / x * blackman)
	}
	return kernel
}

// resampler reads a source at any speed.
type resampler struct {
	kernel   func() []float32
	input    lookahead
	position float64 // in the input
}

// read fills dst, moving step input frames for each, and returns fewer at the end.
func (r *resampler) read(dst []Frame, step float64) int {
	// Going faster widens the kernel, which removes the tones that would alias.
	widening := min(max(step, 1), maxKernelWidening)
	reach := kernelLobes * widening
	unchanged := step == 1 && r.position == math.Trunc(r.position)
	last := r.position + step*float64(len(dst))
	if !unchanged {
		last += reach + 1
	}
	r.input.slide(int64(r.position-reach), int64(last))
	for i := range dst {
		switch {
		case r.position >= float64(r.input.end()):
			return i
		case unchanged:
			dst[i] = r.input.at(int64(r.position))
		default:
			dst[i] = r.interpolate(reach, widening)
		}
		r.position += step
	}
	return len(dst)
}

func (r *resampler) interpolate(reach, widening float64) (sum Frame) {
	kernel, scale := r.kernel(), kernelResolution/widening
	for index := int64(math.Ceil(r.position - reach)); float64(index) < r.position+reach; index++ {
		distance := math.Abs(float64(index)-r.position) * scale
		entry := int(distance)
		weight := kernel[entry] + (kernel[entry+1]-kernel[entry])*float32(distance-float64(entry))
		frame := r.input.at(index)
		sum[0] += frame[0] * weight
		sum[1] += frame[1] * weight
	}
	return Frame{sum[0] / float32(widening), sum[1] / float32(widening)}
}
