package assets

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zlib"
)

// MaxInflatedText is the most that a compressed text file may hold, in bytes of UTF-16.
const MaxInflatedText = 256 << 20

// Scrambled text is scrambleMark, the form's number, UTF-16's byte-order mark, and the body. A compressed
// body is its stored and inflated sizes, then zlib data.
const (
	scrambleMark       = "\xfe\xfe"
	scrambleHeaderSize = 5
)

// unscramble returns the UTF-16LE bytes of a scrambled or compressed file.
func unscramble(data []byte) ([]byte, error) {
	if len(data) < scrambleHeaderSize || string(data[3:scrambleHeaderSize]) != utf16LEMark {
		return nil, errors.New("the header of its scrambled text is damaged")
	}
	form, body := data[2], data[scrambleHeaderSize:]
	switch form {
	case formXOR:
		units := bytes.Clone(body)
		for i := 0; i+1 < len(units); i += 2 {
			if unit := binary.LittleEndian.Uint16(units[i:]); unit >= ' ' {
				binary.LittleEndian.PutUint16(units[i:], unit^(unit&0xfe)<<8^1)
			}
		}
		return units, nil
	case formBitSwap:
		return appendBitSwapped(nil, body), nil
	case formCompressed:
		return inflateText(body)
	}
	return nil, fmt.Errorf("its text is scrambled in an unknown way (%d)", form)
}

func scramble(units []byte, mode accessMode) ([]byte, error) {
	header := append(append([]byte(scrambleMark), byte(mode.form)), utf16LEMark...)
	switch mode.form {
	case formBitSwap:
		return appendBitSwapped(header, units), nil
	case formCompressed:
		var stored bytes.Buffer
		deflater, err := zlib.NewWriterLevel(&stored, mode.level)
		if err != nil {
			return nil, err
		}
		_, err = deflater.Write(units)
		err = errors.Join(err, deflater.Close())
		header = binary.LittleEndian.AppendUint64(header, uint64(stored.Len()))
		header = binary.LittleEndian.AppendUint64(header, uint64(len(units)))
		return append(header, stored.Bytes()...), err
	}
	return nil, fmt.Errorf("text cannot be written in mode c%d", mode.form)
}

// appendBitSwapped exchanges each even bit with its neighbour, which is its own inverse.
func appendBitSwapped(to, data []byte) []byte {
	for _, b := range data {
		to = append(to, b&0xaa>>1|b&0x55<<1)
	}
	return to
}

func inflateText(body []byte) ([]byte, error) {
	if len(body) < 16 {
		return nil, errors.New("its compressed text is cut short")
	}
	size := binary.LittleEndian.Uint64(body[8:])
	if size > MaxInflatedText {
		return nil, fmt.Errorf("its compressed text is over the limit of %d MiB", MaxInflatedText>>20)
	}
	if size == 0 {
		return nil, nil
	}
	var units []byte
	inflater, err := zlib.NewReader(bytes.NewReader(body[16:]))
	if err == nil {
		units, err = io.ReadAll(io.LimitReader(inflater, int64(size)+1))
	}
	if err == nil && uint64(len(units)) != size {
		err = errors.New("wrong length")
	}
	if err != nil {
		return nil, fmt.Errorf("its compressed text is damaged: %w", err)
	}
	return units, nil
}
