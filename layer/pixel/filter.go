package pixel

// Filter is a way to resample. The numbers are those of the scripts' st* constants.
type Filter int

// The filters. From Cubic on, each number between two of these is a "fast" twin of the one before,
// and gives the same pixels.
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
