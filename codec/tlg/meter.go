package tlg

import "slices"

// The sixteen transforms make each colour channel in only five ways, or mixes. With alpha, that
// is sixteen streams to price, and a vector has a lane for each.
const (
	mixesPerChannel = 5
	mixes           = 3*mixesPerChannel + 1
)

// mixWeights gives each mix as multiples of a pixel's bytes, by halves of the pixel. transformMixes
// gives the mix of each channel under each transform; transform 0 has every channel's first.
var mixWeights, transformMixes = func() (weights [2][mixes][2]int8, chosen [transforms][RGBA]int) {
	var distinct [RGBA][][RGBA]int8
	for t, additions := range undoTransform {
		var stored [RGBA][RGBA]int8
		for c := range stored {
			stored[c][samplePosition(c)] = 1
		}
		for _, add := range slices.Backward(additions) {
			for i, multiple := range stored[add.from] {
				stored[add.to][i] -= multiple
			}
		}
		for c, m := range stored {
			if !slices.Contains(distinct[c], m) {
				distinct[c] = append(distinct[c], m)
			}
			mix := c*mixesPerChannel + slices.Index(distinct[c], m)
			chosen[t][c], weights[0][mix], weights[1][mix] = mix, [2]int8(m[:2]), [2]int8(m[2:])
		}
	}
	return weights, chosen
}()

// A meters counts the bits of a stream for each mix, without making them. The kernel knows its layout.
type meters struct {
	bits       [mixes]uint16
	run        [mixes]uint16
	inZeros    [mixes]uint16 // all ones or zero
	sum, count [mixes]uint16 // the parts of a riceState
}

// mixedBlock holds a block's residuals under each mix, in the upper bytes.
type mixedBlock [blockSamples][mixes]uint16

// resume has a channel's mixes go on from where one mix of an earlier block has ended.
func (m *meters) resume(channel int, from *meters, mix int) {
	for i := channel * mixesPerChannel; i < min((channel+1)*mixesPerChannel, mixes); i++ {
		m.run[i], m.inZeros[i], m.sum[i], m.count[i] = from.run[mix], from.inZeros[mix], from.sum[mix], from.count[mix]
	}
}

// measure mixes residuals into values, and adds their cost to the meters.
func measure(m *meters, values *mixedBlock, residuals []uint32) {
	for mix := range mixes {
		low, high := mixWeights[0][mix], mixWeights[1][mix]
		bits, run, inZeros, state := m.bits[mix], m.run[mix], m.inZeros[mix] != 0, riceState(m.sum[mix]*4+m.count[mix])
		for i, p := range residuals[:min(len(residuals), blockSamples)] {
			v := byte(p)*byte(low[0]) + byte(p>>8)*byte(low[1]) + byte(p>>16)*byte(high[0]) + byte(p>>24)*byte(high[1])
			values[i][mix] = uint16(v) << 8
			// A run costs one bit as it starts, and two more whenever its length reaches a power of two.
			if run++; (v == 0) != inZeros {
				bits, run, inZeros = bits+1, 1, v == 0
			} else if run&(run-1) == 0 {
				bits += 2
			}
			if v != 0 {
				k, folded := state.parameter(), fold(v)
				bits += uint16(min(folded>>k, escapeBits+4) + 1 + k)
				state = state.after(folded)
			}
		}
		m.bits[mix], m.run[mix], m.inZeros[mix], m.sum[mix], m.count[mix] = bits, run, 0, uint16(state/4), uint16(state%4)
		if inZeros {
			m.inZeros[mix] = 1<<16 - 1
		}
	}
}
