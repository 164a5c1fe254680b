package xp3

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/adler32"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

// A memoryFile leaves out a stretch of zeros after the header, to stand for a huge archive.
type memoryFile struct {
	data []byte
	hole int64
}

const headerSize = int64(len(signature)) + 8

func (f *memoryFile) place(offset int64) int64 {
	if offset >= headerSize {
		return offset - f.hole
	}
	return offset
}

func (f *memoryFile) WriteAt(p []byte, offset int64) (int, error) {
	at := int(f.place(offset))
	f.data = append(f.data, make([]byte, max(at+len(p)-len(f.data), 0))...)
	return copy(f.data[at:], p), nil
}

func (f *memoryFile) ReadAt(p []byte, offset int64) (int, error) {
	return bytes.NewReader(f.data).ReadAt(p, f.place(offset))
}

func pack(t rapid.TB, hole int64, contents ...[]byte) *memoryFile {
	file := &memoryFile{hole: hole}
	w := NewWriter(file)
	w.end += hole
	for i, content := range contents {
		if err := w.Add(fmt.Sprintf("絵/%d𠮷", i), bytes.NewReader(content)); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return file
}

func open(data []byte) (*Archive, error) { return Open(bytes.NewReader(data), int64(len(data))) }

// someContent has stretches that compress and stretches that do not.
func someContent(random *rand.Rand, size int) []byte {
	content := make([]byte, size)
	for part := range slices.Chunk(content, 1+size/(1+random.IntN(3))) {
		mask := [...]uint32{0, 3, 0xff}[random.IntN(3)]
		for i := range part {
			part[i] = byte(random.Uint32() & mask)
		}
	}
	return content
}

func checkMembers(t rapid.TB, random *rand.Rand, file *memoryFile, contents [][]byte) {
	archive, err := Open(file, int64(len(file.data))+file.hole)
	if err != nil || len(archive.Members) != len(contents) {
		t.Fatalf("the archive does not have %d members: %v", len(contents), err)
	}
	for i, want := range contents {
		member := &archive.Members[i]
		reader, err := archive.OpenMember(member)
		if err != nil {
			t.Fatal(err)
		}
		got, err := io.ReadAll(reader)
		if err != nil || !bytes.Equal(got, want) || member.Name != fmt.Sprintf("絵/%d𠮷", i) || member.Checksum != adler32.Checksum(want) {
			t.Fatalf("%s changed; error: %v", member.Name, err)
		}
		for range 5 {
			from := random.IntN(len(want) + 1)
			part := make([]byte, random.IntN(len(want)-from+1))
			_, errSeek := reader.Seek(int64(from), io.SeekStart)
			if _, err := io.ReadFull(reader, part); errors.Join(errSeek, err) != nil || !bytes.Equal(part, want[from:][:len(part)]) {
				t.Fatalf("%s differs from byte %d on; errors: %v, %v", member.Name, from, errSeek, err)
			}
		}
	}
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		contents := make([][]byte, random.IntN(5))
		for i := range contents {
			contents[i] = someContent(random, random.IntN(1<<random.IntN(18)))
		}
		checkMembers(t, random, pack(t, 0, contents...), contents)
	})
}

func TestSegmentsBeyondFourGigabytes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	contents := [][]byte{someContent(random, 2*maxWrittenSegment+5), make([]byte, maxWrittenSegment), nil}
	checkMembers(t, random, pack(t, 5<<30, contents...), contents)
}

func TestReaderKeepsTheContract(t *testing.T) {
	content := bytes.Repeat([]byte("compressible "), 500)
	archive, err := open(pack(t, 0, content).data)
	if err != nil {
		t.Fatal(err)
	}
	reader, err := archive.OpenMember(&archive.Members[0])
	if err == nil {
		err = iotest.TestReader(reader, content)
	}
	if err != nil {
		t.Error(err)
	}
}

func TestCutArchives(t *testing.T) {
	data := pack(t, 0, []byte("some content")).data
	for size := len(signature); size < len(data); size++ {
		if _, err := open(data[:size]); !errors.Is(err, ErrDamaged) {
			t.Fatalf("cut to %d bytes: %v", size, err)
		}
	}
}

// withIndex returns an archive of some stored bytes and a raw index.
func withIndex(stored, index []byte) []byte {
	return slices.Concat(appendSizes([]byte(signature), headerSize+int64(len(stored))), stored, appendSizes([]byte{methodRaw}, int64(len(index))), index)
}

func entry(size int64, method uint32, offset, inflated, stored int64) []byte {
	info := append(appendSizes(make([]byte, 4), size, stored), 1, 0, 'a', 0)
	segments := appendSizes(binary.LittleEndian.AppendUint32(nil, method), offset, inflated, stored)
	return appendChunk(nil, "File", appendChunk(appendChunk(nil, "info", info), "segm", segments))
}

func readAll(data []byte) error {
	archive, err := open(data)
	if err != nil {
		return err
	}
	for i := range archive.Members {
		reader, err := archive.OpenMember(&archive.Members[i])
		if err != nil {
			return err
		}
		if _, err := io.Copy(io.Discard, io.LimitReader(reader, 1<<20)); err != nil {
			return err
		}
		if _, err := reader.Seek(reader.Size()/3, io.SeekStart); err != nil {
			return err
		}
		if _, err := reader.Read(make([]byte, 9)); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
	}
	return nil
}

func TestLiesAllocateLittle(t *testing.T) {
	filler, start := make([]byte, 1<<18), appendSizes([]byte(signature), headerSize)
	for want, data := range map[string][]byte{
		"the XP3 index is over the limit of 128 MiB": slices.Concat(start, appendSizes([]byte{methodZlib}, 1<<18, MaxIndexSize+1), filler),
		"9 stored bytes cannot hold 100000000":       slices.Concat(start, appendSizes([]byte{methodZlib}, 9, 1e8), filler),
		"its compressed data is unreadable":          slices.Concat(start, appendSizes([]byte{methodZlib}, 1<<18, MaxIndexSize), filler),
		"its index never ends":                       slices.Concat(start, appendSizes([]byte{indexContinues}, 0, headerSize)),
		"a chunk runs past the end":                  withIndex(nil, appendSizes([]byte("File"), 1<<40)),
		"cannot hold 1099511627776":                  withIndex(filler, entry(1<<40, methodZlib, headerSize, 1<<40, 1<<18)),
		"a member of 1000 bytes has data for 4":      withIndex(filler, entry(1000, methodRaw, headerSize, 4, 4)),
		"it is cut short":                            withIndex(filler, entry(4, methodRaw, 1<<62, 4, 4)),
		"unknown compression method 5":               withIndex(filler, entry(4, 5, headerSize, 4, 4)),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := readAll(data)
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), want) || spent > 2<<20 {
			t.Errorf("got %v after allocating %d bytes, want %q", err, spent, want)
		}
	}
}

// FuzzOpen reads its input as an archive, and as the index of one, which deflate otherwise shields.
func FuzzOpen(f *testing.F) {
	paths, err := filepath.Glob("../../testdata/conformance/media/f-index-*.xp3")
	if err != nil {
		f.Fatal(err)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	stored := pack(f, 0, make([]byte, 5000)).data[headerSize:]
	f.Add(append(entry(5000, methodZlib, headerSize, 5000, int64(len(stored))), entry(4, methodRaw, 3, 4, 4)...))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, archive := range [][]byte{data, withIndex(stored, data)} {
			err := readAll(archive)
			if err != nil && !errors.Is(err, ErrDamaged) && !errors.Is(err, ErrNotArchive) && !errors.Is(err, errIndexTooLarge) {
				t.Fatalf("an error that does not name its cause: %v", err)
			}
		}
	})
}
