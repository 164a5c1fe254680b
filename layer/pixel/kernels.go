package pixel

import (
	"fmt"
	"os"
	"strings"
)

// BlendRow sets each pixel of dst to over blended onto under, at an opacity from 0 to 255.
// The inputs are at least as long as dst. Either may be dst itself, but may not overlap it otherwise.
type BlendRow func(dst, under, over []uint32, opacity uint32)

// WipeRow sets each pixel of dst to a mix of from and to, weighted by where its rule value lies in the wipe.
// The rules for the slices are those of [BlendRow].
type WipeRow func(dst, from, to []uint32, rule []uint8, wipe Wipe)

// MaskRow paints a colour, whose alpha is the opacity, onto dst through a coverage from 0 to 255.
type MaskRow func(dst []uint32, coverage []uint8, color uint32)

// mapRow sets each pixel of dst to a function of that of src and an argument.
type mapRow func(dst, src []uint32, argument uint32)

// Wipe is one moment of a universal transition.
type Wipe struct {
	// A rule value r has the weight min(base + min(edge-r, width)*slope, 65535) / 256, where edge-r stops at 0.
	edge, width, slope, base uint32
}

// NewWipe describes the moment at a phase from 0 to 255+vague. Rule values from phase up show the old
// picture, those below phase-vague show the new one, and those between show a linear mix.
func NewWipe(phase, vague int) Wipe {
	const whole = 255 << 8
	vague = min(max(vague, 1), 1<<30)
	phase = min(max(phase, 0), 255+vague)
	edge := min(phase, 255)
	return Wipe{
		edge:  uint32(edge),
		width: uint32(min(vague, 255)),
		slope: uint32((whole + vague - 1) / vague),
		base:  uint32(int64(phase-edge) * whole / int64(vague)),
	}
}

// Kernels are the row functions of one CPU back end. Every back end gives the same bytes.
type Kernels struct {
	name string
	rows
}

// Backends returns the kernels that this machine can run, from the portable ones to the fastest.
func Backends() []*Kernels {
	return append([]*Kernels{{name: "generic", rows: genericRows()}}, nativeBackends()...)
}

// Select returns the back end of a name (generic, avx2, avx512 or neon), or the fastest if it is empty.
func Select(name string) (*Kernels, error) {
	all := Backends()
	if name == "" {
		return all[len(all)-1], nil
	}
	var names []string
	for _, k := range all {
		if k.name == name {
			return k, nil
		}
		names = append(names, k.name)
	}
	return nil, fmt.Errorf("no kernel back end %q on this machine, which has %s", name, strings.Join(names, ", "))
}

// Detect returns the back end that the environment variable KRKR_CPU names, or else the fastest.
func Detect() (*Kernels, error) {
	k, err := Select(os.Getenv("KRKR_CPU"))
	if err != nil {
		return nil, fmt.Errorf("KRKR_CPU: %w", err)
	}
	return k, nil
}

// Name is the back end's name, as [Select] takes it.
func (k *Kernels) Name() string { return k.name }

// Blend returns the row function of a valid mode on a kind of destination.
// Callers skip a source at opacity 0, which in Opaque mode on DestAddAlpha would still add its colour.
func (k *Kernels) Blend(mode Mode, dest Dest) BlendRow {
	switch mode {
	case Opaque:
		return [destLimit]BlendRow{k.mix, k.opaqueOnHeld, k.opaqueOnAlpha, k.opaqueOnAddAlpha}[dest]
	case Alpha:
		return [destLimit]BlendRow{k.alphaOnAddAlpha, k.psNormal, k.alphaOnAlpha, k.alphaOnAddAlpha}[dest]
	case AddAlpha:
		return [destLimit]BlendRow{k.addAlphaOnAddAlpha, k.addAlphaOnHeld, keepUnder, k.addAlphaOnAddAlpha}[dest]
	default:
		return k.colorBlend(mode)
	}
}

func keepUnder(dst, under, _ []uint32, _ uint32) { copy(dst, under) }

// Crossfade returns the row function that fades from under, at opacity 0, to over, at 255.
func (k *Kernels) Crossfade(dest Dest) BlendRow {
	if dest == DestAlpha {
		return k.fadeAlpha
	}
	return k.mix
}

// Universal returns the row function of the universal transition between pictures of one kind.
func (k *Kernels) Universal(dest Dest) WipeRow {
	if dest == DestAlpha {
		return k.wipeAlpha
	}
	return k.wipe
}

// Mask returns the row function that paints a colour through a coverage mask.
func (k *Kernels) Mask(dest Dest) MaskRow {
	return [destLimit]MaskRow{k.maskOnAddAlpha, k.maskOnHeld, k.maskOnAlpha, k.maskOnAddAlpha}[dest]
}

// Fill sets every pixel of dst.
func (k *Kernels) Fill(dst []uint32, pixel uint32) { k.fill(dst, dst, pixel) }

// Copy copies len(dst) pixels from src, which is dst itself or does not overlap it.
func (k *Kernels) Copy(dst, src []uint32) { k.setBits(dst, src, 0) }

// CopyOpaque is [Kernels.Copy] with every alpha set to 255.
func (k *Kernels) CopyOpaque(dst, src []uint32) { k.setBits(dst, src, AlphaMask) }

// Premultiply is [Kernels.Copy] with colour multiplied by alpha.
func (k *Kernels) Premultiply(dst, src []uint32) { k.premultiply(dst, src, 0) }

// Unpremultiply is [Kernels.Copy] with colour divided by alpha.
func (k *Kernels) Unpremultiply(dst, src []uint32) { k.unpremultiply(dst, src, 0) }
