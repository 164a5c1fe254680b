package pixel

import "math"

// Filter is a way to resample. The numbers are those of the scripts' st* constants.
type Filter int

// The filters. From Lanczos2 on, each odd number is a "fast" twin of the one before, and gives the same pixels.
// FastLinear and SemiFastLinear mix the two nearest pixels; the others but Nearest widen as they reduce,
// so that every source pixel counts. An affine transform takes any filter but Nearest as FastLinear.
const (
	Nearest        Filter = 0
	FastLinear     Filter = 1
	Linear         Filter = 2
	Cubic          Filter = 3
	SemiFastLinear Filter = 4
	FastCubic      Filter = 5
	Lanczos2       Filter = 6
	Lanczos3       Filter = 8
	Spline16       Filter = 10
	Spline36       Filter = 12
	AreaAverage    Filter = 14
	Gaussian       Filter = 16
	BlackmanSinc   Filter = 18
)

// Sampling is how a stretch or an affine transform reads its source.
type Sampling struct {
	Filter Filter
	// ReadOutside lets interpolation use pixels beyond the source rectangle: the scripts' stRefNoClip.
	ReadOutside bool
	// Sharpness is the coefficient of the cubic filter. Scripts default to -1.
	Sharpness float64
}

// SamplingOf decodes a script's stretch type, with its flags, and its option.
func SamplingOf(stretchType int, sharpness float64) Sampling {
	const filterMask, readOutside = 0xffff, 0x10000
	return Sampling{Filter(stretchType & filterMask), stretchType&readOutside != 0, sharpness}
}

// maxSharpness keeps the cubic filter's weights within their fixed-point range.
const maxSharpness = 3

// shape is a filter's weight as a function of distance, which is 0 from the radius on.
type shape struct {
	radius float64
	weight func(distance float64) float64
}

// shape returns the filter for an axis on which a destination pixel covers so many source pixels.
// It has no weight for the filters that read a fixed number of pixels, and for unknown ones.
func (s Sampling) shape(covered float64) shape {
	switch s.Filter {
	case Linear:
		return shape{1, func(x float64) float64 { return 1 - x }}
	case Cubic, FastCubic:
		a := min(max(s.Sharpness, -maxSharpness), maxSharpness)
		return piecewise([4]float64{a + 2, -a - 3, 0, 1}, [4]float64{a, -2 * a, a, 0})
	case Lanczos2, Lanczos2 + 1:
		return shape{2, func(x float64) float64 { return sinc(x) * sinc(x/2) }}
	case Lanczos3, Lanczos3 + 1:
		return shape{3, func(x float64) float64 { return sinc(x) * sinc(x/3) }}
	case Spline16, Spline16 + 1:
		return piecewise([4]float64{1, -9. / 5, -1. / 5, 1}, [4]float64{-1. / 3, 4. / 5, -7. / 15, 0})
	case Spline36, Spline36 + 1:
		return piecewise([4]float64{13. / 11, -453. / 209, -3. / 209, 1},
			[4]float64{-6. / 11, 270. / 209, -156. / 209, 0}, [4]float64{1. / 11, -45. / 209, 26. / 209, 0})
	case AreaAverage, AreaAverage + 1:
		narrower := min(covered, 1/covered)
		return shape{(1 + narrower) / 2, func(x float64) float64 { return min((1+narrower)/2-x, narrower) }}
	case Gaussian, Gaussian + 1:
		return shape{2, func(x float64) float64 { return math.Exp(-2 * x * x) }}
	case BlackmanSinc, BlackmanSinc + 1:
		return shape{4, func(x float64) float64 {
			c := math.Cos(math.Pi * x / 4)
			return sinc(x) * (0.34 + 0.5*c + 0.16*c*c)
		}}
	default:
		return shape{radius: 1}
	}
}

// piecewise makes a shape from one cubic for each unit of distance, with the highest power first.
func piecewise(cubics ...[4]float64) shape {
	return shape{float64(len(cubics)), func(x float64) float64 {
		c, t := cubics[int(x)], x-float64(int(x))
		return ((c[0]*t+c[1])*t+c[2])*t + c[3]
	}}
}

func sinc(x float64) float64 {
	if x == 0 {
		return 1
	}
	return math.Sin(math.Pi*x) / (math.Pi * x)
}
