package pixel

// Mode is a way to blend a source onto a destination. The numbers are those of the scripts' lt* and om* constants.
type Mode int

// The blend modes. Those from Additive to Screen ignore the source's alpha; the Ps modes weigh by it.
const (
	Opaque           Mode = 1
	Alpha            Mode = 2
	Additive         Mode = 3
	Subtractive      Mode = 4
	Multiplicative   Mode = 5
	Dodge            Mode = 8
	Darken           Mode = 9
	Lighten          Mode = 10
	Screen           Mode = 11
	AddAlpha         Mode = 12
	PsNormal         Mode = 13
	PsAdditive       Mode = 14
	PsSubtractive    Mode = 15
	PsMultiplicative Mode = 16
	PsScreen         Mode = 17
	PsOverlay        Mode = 18
	PsHardLight      Mode = 19
	PsSoftLight      Mode = 20
	PsColorDodge     Mode = 21
	PsColorDodge5    Mode = 22
	PsColorBurn      Mode = 23
	PsLighten        Mode = 24
	PsDarken         Mode = 25
	PsDifference     Mode = 26
	PsDifference5    Mode = 27
	PsExclusion      Mode = 28

	modeLimit = PsExclusion + 1
)

// Valid reports whether m is a blend mode. The layer types 0, 6 and 7 have no image and are not.
func (m Mode) Valid() bool {
	return m >= Opaque && m <= Multiplicative || m >= Dodge && m < modeLimit
}

// ComposesAlpha reports whether the result depends on the kind of destination.
// Every other mode works on colour alone and keeps the destination's alpha.
func (m Mode) ComposesAlpha() bool { return m == Opaque || m == Alpha || m == AddAlpha }

// Skips reports whether blending a run of this kind leaves the destination exactly as it is.
func (m Mode) Skips(kind RunKind) bool {
	if m == AddAlpha {
		return kind == RunZero
	}
	return kind >= RunTransparent && (m == Alpha || m >= PsNormal)
}

// Copies reports whether blending a run of this kind at opacity 255 gives exactly the source.
func (m Mode) Copies(kind RunKind, dest Dest) bool {
	switch {
	case dest == DestHoldAlpha || m == AddAlpha && dest == DestAlpha:
		return false
	case m == Opaque && dest == DestOpaque:
		return true
	}
	return kind == RunOpaque && m.ComposesAlpha()
}

// Neutral is the pixel that changes nothing when blended in this mode: a layer's default neutralColor.
func (m Mode) Neutral() uint32 {
	switch m {
	case Opaque, Alpha, Subtractive, Multiplicative, Darken, PsSubtractive, PsMultiplicative, PsColorBurn, PsDarken:
		return ColorMask
	case PsOverlay, PsHardLight, PsSoftLight:
		return 0x808080
	default:
		return 0
	}
}

// Dest says what the alpha of a destination means.
type Dest uint8

// The kinds of destination.
const (
	// DestOpaque does not read alpha, and writes whatever is cheapest: [Opaque] mixes it like a colour,
	// and [Alpha] and [AddAlpha] accumulate it, so that 255 stays 255.
	DestOpaque Dest = iota
	// DestHoldAlpha is DestOpaque with the destination's alpha kept.
	DestHoldAlpha
	// DestAlpha has straight alpha. [AddAlpha] leaves it unchanged, as in the original.
	DestAlpha
	// DestAddAlpha has premultiplied alpha.
	DestAddAlpha

	destLimit
)

// Face is what a drawing call writes. The numbers are those of the scripts' df* constants.
type Face int

// The faces. A [Painter] draws on bitmaps, so what FaceProvince allows is done with a [Plane].
const (
	FaceAlpha    Face = 0
	FaceOpaque   Face = 1
	FaceMask     Face = 2
	FaceProvince Face = 3
	FaceAddAlpha Face = 4
)
