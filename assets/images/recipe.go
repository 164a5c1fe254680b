package images

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/assets/images/format"
	"github.com/krkr/krkr/layer/pixel"
)

// A usage is what a file is decoded to.
type usage uint8

const (
	asColor usage = iota
	asGray
	asIndexes
)

// A recipe is all that a decoded picture depends on, and so its key in the
// cache. Other colour keys are quick to apply afterwards, and are not part of it.
type recipe struct {
	file, mask source
	use        usage
	paletteKey ColorKey // zero for none
}

// decoded is a bitmap with its tags, or a plane.
type decoded struct {
	bitmap *pixel.Bitmap
	tags   format.Tags
	plane  *pixel.Plane
}

func (d decoded) bytes() int64 {
	if d.bitmap != nil {
		return 4 * int64(len(d.bitmap.Pix()))
	}
	return int64(len(d.plane.Pix))
}

func (d decoded) share() decoded {
	if d.bitmap != nil {
		d.bitmap = d.bitmap.Share()
	}
	return d
}

func (l *Loader) decodeFile(s source) (*format.Picture, error) {
	return readWith(l, s, func(kind format.Kind, data []byte) (*format.Picture, error) {
		return format.Decode(kind, data, &l.bitmaps)
	})
}

func (l *Loader) decode(r recipe) (decoded, error) {
	picture, err := l.decodeFile(r.file)
	if err == nil && r.use != asColor {
		defer picture.Bitmap.Release()
	}
	switch {
	case err != nil:
		return decoded{}, err
	case r.use == asIndexes && picture.Indexes != nil:
		return decoded{plane: picture.Indexes}, nil
	case r.use == asIndexes && !picture.Gray:
		return decoded{}, fmt.Errorf("%s: a province image must have a palette or be grey", r.file.name)
	case r.use != asColor:
		return decoded{plane: picture.Levels()}, nil
	}
	if r.paletteKey != 0 && picture.Indexes != nil {
		clearIndex(picture.Bitmap, picture.Indexes, byte(r.paletteKey))
	}
	if r.mask.exists() {
		mask, err := l.decodeFile(r.mask)
		if err != nil {
			return decoded{}, err
		}
		defer mask.Bitmap.Release()
		if err := picture.SetMask(mask); err != nil {
			return decoded{}, fmt.Errorf("%s: %w", r.mask.name, err)
		}
	}
	return decoded{bitmap: picture.Bitmap, tags: picture.Tags}, nil
}

// readWith lends a file's content to read, and names the file in any error.
func readWith[T any](l *Loader, s source, read func(format.Kind, []byte) (T, error)) (result T, err error) {
	file, err := l.storage.Open(s.name)
	if err != nil {
		return result, err
	}
	defer func() {
		if err = errors.Join(err, file.Close()); err != nil {
			err = fmt.Errorf("%s: %w", s.name, err)
		}
	}()
	if file.Size() > assets.MaxFileSize {
		return result, assets.ErrTooLarge
	}
	buffer := l.fileBuffers.Get().(*[]byte)
	defer l.fileBuffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], int(file.Size()))[:file.Size()]
	if _, err := io.ReadFull(file, *buffer); err != nil {
		return result, err
	}
	return read(s.kind, *buffer)
}
