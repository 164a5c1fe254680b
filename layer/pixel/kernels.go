package pixel

import (
	"fmt"
	"os"
	"strings"
	"sync"
)

// Wipe is one moment of a universal transition.
//
// Its four 16-bit fields, from the lowest, give a rule value r the weight
// min(base + min(edge-r, width)*slope, 65535) / 256, where edge-r stops at 0: edge, width, slope and base.
type Wipe uint64

// NewWipe describes the moment at a phase from 0 to 255+vague. Rule values from phase up show the old
// picture, those below phase-vague show the new one, and those between show a linear mix.
func NewWipe(phase, vague int) Wipe {
	const whole = 255 << 8
	vague = min(max(vague, 1), 1<<30)
	phase = min(max(phase, 0), 255+vague)
	edge := min(phase, 255)
	slope, base := (whole+vague-1)/vague, int64(phase-edge)*whole/int64(vague)
	return Wipe(edge) | Wipe(min(vague, 255))<<16 | Wipe(slope)<<32 | Wipe(base)<<48
}

// Kernels are the row functions of one CPU back end. Every back end gives the same bytes.
type Kernels struct {
	name string
	kernelTable
	softLight func() *uint8
}

func newKernels(name string, table kernelTable) *Kernels {
	return &Kernels{name: name, kernelTable: table, softLight: sync.OnceValue(softLightTable)}
}

// softLightTable has the result for a source s on a destination d at s*256+d.
func softLightTable() *uint8 {
	table := make([]uint8, 1<<16+lookupSlack)
	for s := range 256 {
		light := float64(s) / 255
		gamma := 2 * light
		if light < 0.5 {
			gamma = 1 / (2 - 2*light)
		}
		Curve{Gamma: gamma, Ceiling: 255}.fill(table[s<<8:])
	}
	return &table[0]
}

// Backends returns the kernels that this machine can run, from the portable ones to the fastest.
func Backends() []*Kernels {
	return append([]*Kernels{newKernels("generic", tableGeneric())}, nativeBackends()...)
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

// Blend returns the blender of a valid mode on a kind of destination.
// Callers skip a source at opacity 0, which in Opaque mode on DestAddAlpha would still add its colour.
func (k *Kernels) Blend(mode Mode, dest Dest) Blender {
	switch mode {
	case Opaque:
		return Blender{run: [destLimit]kernel{k.mix, k.opaqueOnHeld, k.opaqueOnAlpha, k.opaqueOnAddAlpha}[dest]}
	case Alpha:
		return Blender{run: [destLimit]kernel{k.alphaOnAddAlpha, k.psNormal, k.alphaOnAlpha, k.alphaOnAddAlpha}[dest]}
	case AddAlpha:
		return Blender{run: [destLimit]kernel{k.addAlphaOnAddAlpha, k.addAlphaOnHeld, k.copy, k.addAlphaOnAddAlpha}[dest]}
	case PsSoftLight:
		return Blender{k.psSoftLight, k.softLight()}
	default:
		return Blender{run: [modeLimit]kernel{
			Additive: k.additive, Subtractive: k.subtractive, Multiplicative: k.multiplicative, Dodge: k.dodge,
			Darken: k.darken, Lighten: k.lighten, Screen: k.screen,
			PsNormal: k.psNormal, PsAdditive: k.psAdditive, PsSubtractive: k.psSubtractive, PsMultiplicative: k.psMultiplicative,
			PsScreen: k.psScreen, PsOverlay: k.psOverlay, PsHardLight: k.psHardLight,
			PsColorDodge: k.psColorDodge, PsColorDodge5: k.psColorDodge5, PsColorBurn: k.psColorBurn,
			PsLighten: k.psLighten, PsDarken: k.psDarken,
			PsDifference: k.psDifference, PsDifference5: k.psDifference5, PsExclusion: k.psExclusion,
		}[mode]}
	}
}

// Crossfade returns the blender that fades from under, at opacity 0, to over, at 255.
func (k *Kernels) Crossfade(dest Dest) Blender {
	if dest == DestAlpha {
		return Blender{run: k.fadeAlpha}
	}
	return Blender{run: k.mix}
}

// Universal returns the universal transition between pictures of one kind.
func (k *Kernels) Universal(dest Dest) Wiper {
	if dest == DestAlpha {
		return Wiper{k.wipeAlpha}
	}
	return Wiper{k.wipe}
}

// Fill sets every pixel of dst.
func (k *Kernels) Fill(dst View, pixel uint32) { k.fill.unary(dst, dst, pixel) }

// Copy fills dst from src, under the rules of [Blender].
func (k *Kernels) Copy(dst, src View) { k.copy.unary(dst, src, 0) }

// CopyOpaque is [Kernels.Copy] with every alpha set to 255.
func (k *Kernels) CopyOpaque(dst, src View) { k.copyOpaque.unary(dst, src, 0) }

// Premultiply is [Kernels.Copy] with colour multiplied by alpha.
func (k *Kernels) Premultiply(dst, src View) { k.premultiply.unary(dst, src, 0) }

// Unpremultiply is [Kernels.Copy] with colour divided by alpha.
func (k *Kernels) Unpremultiply(dst, src View) { k.unpremultiply.unary(dst, src, 0) }
