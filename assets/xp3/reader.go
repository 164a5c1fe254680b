package xp3

import (
	"bufio"
	"errors"
	"io"
	"sort"

	"github.com/klauspost/compress/zlib"
)

// maxHeldSegment is the largest compressed segment that is kept inflated once a reader seeks back in it.
// Larger ones are inflated again from their start.
const maxHeldSegment = 64 << 20

// Reader reads one member. Readers are independent of each other; each is for one goroutine at a time.
type Reader struct {
	archive  *Archive
	segments []segment
	size     int64
	position int64

	// The compressed segment being read, as a stream that has given inflatedTo bytes or held whole.
	current    *segment
	inflater   io.Reader
	inflatedTo int64
	held       []byte
}

// OpenMember returns a reader of one of the archive's members.
func (a *Archive) OpenMember(m *Member) (*Reader, error) {
	var total int64
	for _, s := range m.segments {
		if err := a.check(s); err != nil {
			return nil, err
		}
		if total += s.size; total < 0 {
			return nil, damaged("a member's size overflows")
		}
	}
	if m.Size < 0 || m.Size > total {
		return nil, damaged("a member of %d bytes has data for %d", m.Size, total)
	}
	return a.newReader(m.segments, m.Size), nil
}

func (a *Archive) newReader(segments []segment, size int64) *Reader {
	return &Reader{archive: a, segments: segments, size: size}
}

// Size returns the member's length.
func (r *Reader) Size() int64 { return r.size }

// Seek implements io.Seeker.
func (r *Reader) Seek(offset int64, whence int) (int64, error) {
	switch whence {
	case io.SeekCurrent:
		offset += r.position
	case io.SeekEnd:
		offset += r.size
	}
	if offset < 0 {
		return r.position, errors.New("seek before the start of an archive member")
	}
	r.position = offset
	return offset, nil
}

// Read implements io.Reader.
func (r *Reader) Read(p []byte) (int, error) {
	if r.position >= r.size {
		return 0, io.EOF
	}
	s := &r.segments[sort.Search(len(r.segments), func(i int) bool {
		return r.segments[i].start+r.segments[i].size > r.position
	})]
	within := r.position - s.start
	p = p[:min(int64(len(p)), s.size-within, r.size-r.position)]
	if s.method == methodRaw {
		if n, err := r.archive.source.ReadAt(p, s.offset+within); n < len(p) {
			if errors.Is(err, io.EOF) {
				err = damaged("it is cut short")
			}
			return 0, err
		}
	} else if err := r.inflateAt(p, s, within); err != nil {
		r.current = nil
		return 0, damaged("its compressed data is unreadable (%v)", err)
	}
	r.position += int64(len(p))
	return len(p), nil
}

func (r *Reader) inflateAt(p []byte, s *segment, within int64) error {
	wentBack := r.current == s && r.held == nil && within < r.inflatedTo
	if r.current != s || wentBack {
		if err := r.restart(s); err != nil {
			return err
		}
	}
	if wentBack && s.size <= maxHeldSegment {
		r.held = make([]byte, s.size)
		if err := r.inflate(r.held); err != nil {
			return err
		}
	}
	if r.held != nil {
		copy(p, r.held[within:])
		return nil
	}
	if _, err := io.CopyN(io.Discard, r.inflater, within-r.inflatedTo); err != nil {
		return err
	}
	r.inflatedTo = within
	return r.inflate(p)
}

func (r *Reader) restart(s *segment) (err error) {
	r.current, r.inflatedTo, r.held = s, 0, nil
	stored := io.NewSectionReader(r.archive.source, s.offset, s.storedSize)
	r.inflater, err = zlib.NewReader(bufio.NewReaderSize(stored, int(min(s.storedSize, 64<<10))))
	return err
}

func (r *Reader) inflate(p []byte) error {
	n, err := io.ReadFull(r.inflater, p)
	r.inflatedTo += int64(n)
	if err != nil || r.inflatedTo < r.current.size {
		return err
	}
	// zlib verifies its checksum only when asked for more than there is.
	if _, err := r.inflater.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}
