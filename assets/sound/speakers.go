package sound

import "math"

// Speaker says where a channel is meant to be heard.
type Speaker uint8

// The places that matter to a stereo mix.
const (
	Centre Speaker = iota
	Left
	Right
	SurroundLeft
	SurroundRight
	LowFrequency
)

// StereoWeights returns how much of each channel goes to the left and the right
// side of a stereo mix.
func (f Format) StereoWeights() [][2]float32 {
	if f.Channels == 1 {
		return [][2]float32{{1, 1}}
	}
	speakers := f.Speakers
	if speakers == nil {
		speakers = wavSpeakers(0, f.Channels)
	}
	const halfPower = math.Sqrt2 / 2
	bySpeaker := [...][2]float32{
		Centre:        {halfPower, halfPower},
		Left:          {1, 0},
		Right:         {0, 1},
		SurroundLeft:  {halfPower, 0},
		SurroundRight: {0, halfPower},
		LowFrequency:  {0.5, 0.5},
	}
	weights := make([][2]float32, f.Channels)
	for channel, speaker := range speakers {
		weights[channel] = bySpeaker[speaker]
	}
	return weights
}

// wavSpeakers places channels by a WAV channel mask, which is 0 for the usual layout.
func wavSpeakers(mask uint32, channels int) []Speaker {
	if usual := [...]uint32{0, 0x4, 0x3, 0x7, 0x33, 0x37, 0x3f, 0x70f, 0x63f}; mask == 0 {
		mask = usual[min(channels, len(usual)-1)]
	}
	byBit := [...]Speaker{
		Left, Right, Centre, LowFrequency, SurroundLeft, SurroundRight,
		Left, Right, Centre, SurroundLeft, SurroundRight,
	}
	speakers := make([]Speaker, channels)
	channel := 0
	for bit, speaker := range byBit {
		if mask>>bit&1 != 0 && channel < channels {
			speakers[channel] = speaker
			channel++
		}
	}
	return speakers
}

// vorbisSpeakers gives the layouts in which Vorbis differs from WAV.
func vorbisSpeakers(channels int) []Speaker {
	switch channels {
	case 3:
		return []Speaker{Left, Centre, Right}
	case 5:
		return []Speaker{Left, Centre, Right, SurroundLeft, SurroundRight}
	case 6:
		return []Speaker{Left, Centre, Right, SurroundLeft, SurroundRight, LowFrequency}
	case 7:
		return []Speaker{Left, Centre, Right, SurroundLeft, SurroundRight, Centre, LowFrequency}
	case 8:
		return []Speaker{Left, Centre, Right, SurroundLeft, SurroundRight, SurroundLeft, SurroundRight, LowFrequency}
	}
	return nil
}
