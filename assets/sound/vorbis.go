package sound

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/jfreymuth/oggvorbis"
)

const (
	oggMagic       = "OggS"
	oggMaxPageSize = 65307
)

type vorbisDecoder struct {
	*oggvorbis.Reader
	format Format
}

func openVorbis(file *section) (Decoder, error) {
	format, err := readVorbisHeaders(file)
	if err != nil {
		return nil, fmt.Errorf("bad Ogg Vorbis file: %w", err)
	}
	// The length is in the last page, so a file cut inside that page's header
	// seems to have none. It is then played up to the page before.
	for range 2 {
		reader, err := oggvorbis.NewReader(file.slice(0, file.size))
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, fmt.Errorf("bad Ogg Vorbis file: %w", err)
		}
		if format.Frames = reader.Length(); format.Frames > 0 {
			return &vorbisDecoder{reader, format}, nil
		}
		tail := max(file.size-oggMaxPageSize, 0)
		lastPage := bytes.LastIndex(file.bytesAt(tail, oggMaxPageSize), []byte(oggMagic))
		file = file.slice(0, tail+int64(max(lastPage, 0)))
	}
	format.Frames = 0
	return &silence{format: format}, nil
}

func (d *vorbisDecoder) Format() Format { return d.format }

func (d *vorbisDecoder) SeekFrame(frame int64) error { return d.SetPosition(frame) }
