package video

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
)

const (
	maxIndexBytes = 64 << 20
	maxTopBoxes   = 1000
	maxBoxDepth   = 8
	boxHeader     = 8
)

// indexFirst returns a file as ffmpeg can read it from a pipe. Most MP4 files have their index
// (moov) after their data (mdat), and ffmpeg could not go back: there the two change places.
func indexFirst(file io.ReadSeeker) (io.Reader, error) {
	dataAt, indexAt, index := findLateIndex(file)
	if _, err := file.Seek(0, io.SeekStart); err != nil || index == nil {
		return file, err
	}
	shiftChunks(index, uint64(len(index)), 0)
	return io.MultiReader(io.LimitReader(file, dataAt), bytes.NewReader(index), io.LimitReader(file, indexAt-dataAt)), nil
}

// findLateIndex returns no index if the file is not an MP4 that needs it moved.
func findLateIndex(file io.ReadSeeker) (dataAt, indexAt int64, index []byte) {
	readAt := func(p []byte, at int64) bool {
		_, err := file.Seek(at, io.SeekStart)
		if err == nil {
			_, err = io.ReadFull(file, p)
		}
		return err == nil
	}
	var header [2 * boxHeader]byte
	dataAt = -1
	for at, count := int64(0), 0; count < maxTopBoxes && readAt(header[:], at); count++ {
		size, kind := uint64(binary.BigEndian.Uint32(header[:])), string(header[4:8])
		if size == 1 {
			size = binary.BigEndian.Uint64(header[boxHeader:])
		}
		if at == 0 && kind != "ftyp" || size < boxHeader || size > math.MaxInt64/maxTopBoxes {
			break
		}
		if kind == "moov" && dataAt >= 0 && size <= maxIndexBytes {
			if index = make([]byte, size); readAt(index, at) {
				return dataAt, at, index
			}
		} else if kind == "mdat" && dataAt < 0 {
			dataAt = at
		}
		at += int64(size)
	}
	return 0, 0, nil
}

// shiftChunks adds to every file offset in a run of boxes.
func shiftChunks(boxes []byte, by uint64, depth int) {
	const tableStart = 8 // after the version and the count
	order := binary.BigEndian
	for len(boxes) >= boxHeader && depth < maxBoxDepth {
		size := order.Uint32(boxes)
		if size < boxHeader || uint64(size) > uint64(len(boxes)) {
			return
		}
		switch body := boxes[boxHeader:size]; string(boxes[4:8]) {
		case "moov", "trak", "mdia", "minf", "stbl":
			shiftChunks(body, by, depth+1)
		case "stco":
			for i := tableStart; i+4 <= len(body); i += 4 {
				order.PutUint32(body[i:], order.Uint32(body[i:])+uint32(by))
			}
		case "co64":
			for i := tableStart; i+8 <= len(body); i += 8 {
				order.PutUint64(body[i:], order.Uint64(body[i:])+by)
			}
		}
		boxes = boxes[size:]
	}
}
