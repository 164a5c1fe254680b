package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"math/bits"
)

// The Vorbis library allocates whatever the headers declare, so they are measured first.
const (
	maxVorbisHeaderBytes = 32 << 20 // comments may hold cover art
	maxCodebookValues    = 8 << 20  // real encoders use under 200,000
)

var errVorbisHeader = errors.New("damaged header")

// readVorbisHeaders returns a stream's format, without its length, once its
// three header packets are known to be of a sane size.
func readVorbisHeaders(file *section) (Format, error) {
	packets, err := firstOggPackets(file.slice(0, maxVorbisHeaderBytes), 3)
	if len(packets) > 0 && bytes.HasPrefix(packets[0], []byte("OpusHead")) {
		return Format{}, errors.New("it holds Opus sound, which is not supported")
	}
	if err != nil {
		return Format{}, err
	}
	for i, packet := range packets {
		body, ok := bytes.CutPrefix(packet, append([]byte{byte(2*i + 1)}, "vorbis"...))
		if !ok {
			return Format{}, errVorbisHeader
		}
		packets[i] = body
	}
	identity := packets[0]
	if len(identity) < 9 || !commentsFit(packets[1]) || !codebooksFit(&bitReader{data: packets[2]}) {
		return Format{}, errVorbisHeader
	}
	format := Format{Channels: int(identity[4]), Rate: int(binary.LittleEndian.Uint32(identity[5:])), Bits: 16}
	format.Speakers = vorbisSpeakers(format.Channels)
	return format, format.validate()
}

func firstOggPackets(r io.Reader, count int) ([][]byte, error) {
	var packets [][]byte
	var packet bytes.Buffer
	for {
		var header [27]byte
		if _, err := io.ReadFull(r, header[:]); err != nil {
			return packets, io.ErrUnexpectedEOF
		}
		segments := make([]byte, header[26])
		if _, err := io.ReadFull(r, segments); err != nil {
			return packets, io.ErrUnexpectedEOF
		}
		for _, size := range segments {
			if _, err := io.CopyN(&packet, r, int64(size)); err != nil {
				return packets, io.ErrUnexpectedEOF
			}
			if size == 255 {
				continue
			}
			packets, packet = append(packets, packet.Bytes()), bytes.Buffer{}
			if len(packets) == count {
				return packets, nil
			}
		}
	}
}

// commentsFit reports whether the number of comments is one that the packet can hold.
func commentsFit(packet []byte) bool {
	r := bitReader{data: packet}
	r.skip(8 * r.read(32)) // vendor
	return r.read(32) <= int64(len(packet)) && !r.overrun()
}

func codebooksFit(r *bitReader) bool {
	var values int64
	for range r.read(8) + 1 {
		r.skip(24) // sync pattern
		dimensions, entries := r.read(16), r.read(24)
		if values += max(dimensions, 1) * entries; values > maxCodebookValues || entries == 0 {
			return false
		}
		skipCodewordLengths(r, entries)
		lookup := r.read(4)
		if lookup == 0 {
			continue
		}
		r.skip(64) // minimum and delta
		valueBits := r.read(4) + 1
		r.skip(1)
		count := entries * dimensions
		if lookup == 1 && dimensions > 0 {
			count = int64(math.Pow(float64(entries)+0.5, 1/float64(dimensions)))
		}
		r.skip(count * valueBits)
	}
	return !r.overrun()
}

func skipCodewordLengths(r *bitReader, entries int64) {
	if ordered := r.read(1) == 1; ordered {
		r.skip(5)
		for entries > 0 && !r.overrun() {
			entries -= r.read(bits.Len64(uint64(entries)))
		}
		return
	}
	sparse := r.read(1) == 1
	for range entries {
		if !sparse || r.read(1) == 1 {
			r.skip(5)
		}
	}
}

// bitReader reads least significant bits first, and zeros past the end.
type bitReader struct {
	data []byte
	at   int64
}

func (r *bitReader) overrun() bool    { return r.at > 8*int64(len(r.data)) }
func (r *bitReader) skip(count int64) { r.at += count }

func (r *bitReader) read(count int) (value int64) {
	for i := range count {
		if r.at++; !r.overrun() {
			bit := r.at - 1
			value |= int64(r.data[bit/8]>>(bit%8)&1) << i
		}
	}
	return value
}
