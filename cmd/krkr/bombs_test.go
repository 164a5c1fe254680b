package main

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/krkr/krkr/assets/xp3"
	"github.com/krkr/krkr/engine/enginetest"
)

// archiveOf returns an archive of empty files.
func archiveOf(t *testing.T, names ...string) []byte {
	file, err := os.Create(filepath.Join(t.TempDir(), "a.xp3"))
	if err != nil {
		t.Fatal(err)
	}
	w := xp3.NewWriter(file)
	for _, name := range names {
		if err := w.Add(name, strings.NewReader("")); err != nil {
			t.Fatal(err)
		}
	}
	errWrite, errClose := w.Close(), file.Close()
	data, err := os.ReadFile(file.Name())
	if err != nil || errWrite != nil || errClose != nil {
		t.Fatal(err, errWrite, errClose)
	}
	return data
}

// withSizes returns an archive that claims sizes for its index and its one member, with the padding to back them.
func withSizes(t *testing.T, indexSize, memberSize uint64) []byte {
	const header, padding = 19, 4 << 20
	numbers := func(values ...uint64) (data []byte) {
		for _, v := range values {
			data = binary.LittleEndian.AppendUint64(data, v)
		}
		return data
	}
	chunk := func(tag string, parts ...[]byte) []byte {
		return slices.Concat([]byte(tag), numbers(uint64(len(slices.Concat(parts...)))), slices.Concat(parts...))
	}
	index := chunk("File",
		chunk("info", make([]byte, 4), numbers(memberSize, padding), []byte{1, 0, 'a', 0}),
		chunk("segm", []byte{1, 0, 0, 0}, numbers(header, memberSize, padding)))
	var packed bytes.Buffer
	deflater := zlib.NewWriter(&packed)
	if _, err := deflater.Write(index); err != nil || deflater.Close() != nil {
		t.Fatal(err)
	}
	packed.Write(make([]byte, padding))
	return slices.Concat(archiveOf(t)[:header-8], numbers(header), []byte{1},
		numbers(uint64(packed.Len()), max(indexSize, uint64(len(index)))), packed.Bytes())
}

// TestSmallFilesThatClaimMuch checks that scripts can catch each refusal, in an address space of 4 GB.
func TestSmallFilesThatClaimMuch(t *testing.T) {
	if runtime.GOOS != "linux" || testing.Short() {
		t.Skip("needs ulimit -v, and no race detector")
	}
	var deep []string
	for i := range 2000 {
		deep = append(deep, fmt.Sprint(i, strings.Repeat("/a", 60)))
	}
	game := enginetest.Project(t, map[string]string{
		"index.xp3":   string(withSizes(t, 1<<30, 0)),
		"member.xp3":  string(withSizes(t, 0, 3<<30)),
		"folders.xp3": string(archiveOf(t, deep...)),
		"huge.tlg":    "TLG6.0\x00raw\x1a\x04\x00\x00\x00\x60\xea\x00\x00\x60\xea\x00\x00",
		"huge.webp":   "RIFF\x12\x00\x00\x00WEBPVP8L\x06\x00\x00\x00\x2f\xff\xff\xff\x0f\x00",
		"startup.tjs": `var window = new Window(), layer = new Layer(window, null);
			for (var names = ["index.xp3>a", "member.xp3>a", "folders.xp3>a", "huge.tlg", "huge.webp"], i = 0; i < names.count; i++) try {
				if (i < 3) [].load(names[i]); else layer.loadImages(names[i]);
			} catch (e) { Debug.message(e.message); }
			System.exit();`,
	})
	out, err := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -v 4000000 && exec krkr --headless "$0"`, game).CombinedOutput()
	for _, want := range []string{
		"the XP3 index is over the limit of 128 MiB",
		"the file is over the limit of 512 MiB",
		"the archive is over the limit of 100000 folders",
		"huge.tlg: tlg: unsupported: a size of 60000x60000 is over the limit",
		"huge.webp: image size is out of range",
	} {
		if err != nil || !bytes.Contains(out, []byte(want)) {
			t.Errorf("no %q in:\n%s\nerror: %v", want, out, err)
		}
	}
}
