package format

import "io"

const (
	readAheadChunk  = 32 << 10
	readAheadChunks = 8
)

// An aheadReader reads from a source on another goroutine.
type aheadReader struct {
	filled, empty chan []byte
	chunk, unread []byte
	err           error // set before filled is closed
}

// readAhead returns a reader of source, which must be closed.
func readAhead(source io.Reader) io.ReadCloser {
	r := &aheadReader{filled: make(chan []byte, readAheadChunks), empty: make(chan []byte, readAheadChunks)}
	for range readAheadChunks {
		r.empty <- nil
	}
	go func() {
		defer close(r.filled)
		for chunk := range r.empty {
			if chunk == nil {
				chunk = make([]byte, readAheadChunk)
			}
			var n int
			n, r.err = source.Read(chunk[:readAheadChunk])
			r.filled <- chunk[:n]
			if r.err != nil {
				return
			}
		}
	}()
	return r
}

func (r *aheadReader) Read(p []byte) (int, error) {
	for len(r.unread) == 0 {
		if r.chunk != nil {
			r.empty <- r.chunk
		}
		if r.chunk = <-r.filled; r.chunk == nil {
			return 0, r.err
		}
		r.unread = r.chunk
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

// Close lets the goroutine end once it has filled the chunks that it was given.
func (r *aheadReader) Close() error {
	close(r.empty)
	return nil
}
