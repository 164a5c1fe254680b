package xp3

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/adler32"
	"io"
	"math"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/klauspost/compress/zlib"
)

const (
	// maxWrittenSegment keeps a writer's memory small, and seeking in a compressed member quick.
	maxWrittenSegment = 4 << 20
	// sampleSize is how much of a segment is tried before compressing the rest.
	sampleSize = 32 << 10
)

// Writer writes an archive one member at a time, in constant memory but for the index.
type Writer struct {
	target   io.WriterAt
	end      int64
	index    []byte
	block    []byte
	packed   bytes.Buffer
	deflater *zlib.Writer
}

// NewWriter starts an archive at the beginning of target.
func NewWriter(target io.WriterAt) *Writer {
	return &Writer{
		target: target, end: int64(len(signature)) + 8,
		block: make([]byte, maxWrittenSegment), deflater: zlib.NewWriter(nil),
	}
}

// Add stores content as a member, compressing the parts that gain by it.
func (w *Writer) Add(name string, content io.Reader) error {
	units := utf16.Encode([]rune(name))
	if !utf8.ValidString(name) || len(units) > math.MaxInt16 {
		return errors.New("its name is not valid Unicode, or is too long")
	}
	var segments []byte
	var size int64
	start, checksum := w.end, adler32.New()
	for content = io.TeeReader(content, checksum); ; {
		n, err := io.ReadFull(content, w.block)
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			return err
		}
		if n == 0 && segments != nil {
			break
		}
		stored, method := w.pack(w.block[:n])
		segments = binary.LittleEndian.AppendUint32(segments, method)
		segments = appendSizes(segments, w.end, int64(n), int64(len(stored)))
		size += int64(n)
		if err := w.append(stored); err != nil {
			return err
		}
	}
	info := appendSizes(make([]byte, 4), size, w.end-start) // after flags, of which none is set
	info = binary.LittleEndian.AppendUint16(info, uint16(len(units)))
	for _, unit := range units {
		info = binary.LittleEndian.AppendUint16(info, unit)
	}
	chunks := appendChunk(appendChunk(nil, "info", info), "segm", segments)
	chunks = appendChunk(chunks, "adlr", binary.LittleEndian.AppendUint32(nil, checksum.Sum32()))
	if w.index = appendChunk(w.index, "File", chunks); len(w.index) > MaxIndexSize {
		return errIndexTooLarge
	}
	return nil
}

// Size returns the length of what has been written.
func (w *Writer) Size() int64 { return w.end }

// Close writes the index and the header. It does not close the target.
func (w *Writer) Close() error {
	header := appendSizes([]byte(signature), w.end)
	stored := w.deflate(w.index)
	block := appendSizes([]byte{methodZlib}, int64(len(stored)), int64(len(w.index)))
	if err := w.append(append(block, stored...)); err != nil {
		return err
	}
	_, err := w.target.WriteAt(header, 0)
	return err
}

// pack leaves data raw unless deflate saves a twentieth, since raw data is far quicker to load.
func (w *Writer) pack(data []byte) (stored []byte, method uint32) {
	gains := func(part []byte) bool {
		stored = w.deflate(part)
		return len(stored) < len(part)-len(part)/20
	}
	if (len(data) <= 2*sampleSize || gains(data[len(data)/2:][:sampleSize])) && gains(data) {
		return stored, methodZlib
	}
	return data, methodRaw
}

// deflate returns data compressed, in a buffer that the next call reuses.
func (w *Writer) deflate(data []byte) []byte {
	w.packed.Reset()
	w.deflater.Reset(&w.packed)
	_, _ = w.deflater.Write(data) // a bytes.Buffer cannot fail
	_ = w.deflater.Close()
	return w.packed.Bytes()
}

func (w *Writer) append(data []byte) error {
	n, err := w.target.WriteAt(data, w.end)
	w.end += int64(n)
	return err
}

func appendSizes(to []byte, sizes ...int64) []byte {
	for _, size := range sizes {
		to = binary.LittleEndian.AppendUint64(to, uint64(size))
	}
	return to
}

func appendChunk(to []byte, tag string, body []byte) []byte {
	return append(appendSizes(append(to, tag...), int64(len(body))), body...)
}
