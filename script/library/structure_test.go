package library

import (
	"bytes"
	"os"
	"testing"

	"github.com/krkr/krkr/script"
)

func testFile(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Kirikiri 2.31 and Z 1.1 both save structure.tjs as structure.text and
// structure.binary. Kirikiri 2 saved the latter again as structure-reloaded.binary.
func TestStructuresMatchTheOriginal(t *testing.T) {
	const byteOrderMark = 2
	text := []byte(decodeUTF16(testFile(t, "structure.text")[byteOrderMark:]).String())
	binary := testFile(t, "structure.binary")
	files := memoryFiles{"text": text, "binary": binary}
	vm := newVM(files)
	run(t, vm, "function make {"+string(testFile(t, "structure.tjs"))+`}
		function save(d, name, mode) { (Dictionary.saveStruct incontextof d)(name, mode); }
		save(make(), "our text");
		save(make(), "our binary", "b");
		var a = Dictionary.loadStruct("text"), b = Dictionary.loadStruct("binary");
		[a.numbers, a.texts, a.octets, a.empty, a.copied.flag19].saveStruct("from text");
		[b.numbers, b.texts, b.octets, b.empty, b.copied.flag19].saveStruct("from binary");`)
	loaded, err := DecodeBinaryStruct(vm, "binary", binary)
	if err != nil {
		t.Fatal(err)
	}
	vm.Global().Put("loaded", loaded)
	run(t, vm, `save(loaded, "reloaded", "b");`)
	for name, want := range map[string][]byte{"our text": text, "our binary": binary,
		"reloaded": testFile(t, "structure-reloaded.binary"), "from text": files["from binary"]} {
		if !bytes.Equal(files[name], want) {
			t.Errorf("%s\n got %q\nwant %q", name, files[name], want)
		}
	}
}

func TestDamagedBinaryStructure(t *testing.T) {
	vm, whole := newVM(nil), testFile(t, "structure.binary")
	damaged := [][]byte{
		append([]byte(binarySignature), 0xdd, 0xff, 0xff, 0xff, 0xff),
		append([]byte(binarySignature), 0xc7),
		append([]byte(binarySignature), bytes.Repeat([]byte{0x91}, 1<<20)...),
	}
	for length := len(binarySignature); length < len(whole); length++ {
		damaged = append(damaged, whole[:length])
	}
	for _, data := range damaged {
		if _, err := DecodeBinaryStruct(vm, "save", data); err == nil {
			t.Errorf("%d bytes were accepted", len(data))
		}
	}
}

func FuzzBinaryStructure(f *testing.F) {
	f.Add(testFile(f, "structure.binary"))
	f.Fuzz(func(t *testing.T, data []byte) {
		vm := script.New()
		v, err := DecodeBinaryStruct(vm, "save", data)
		if err != nil {
			return
		}
		var w binaryWriter
		if err = w.value(v); err == nil {
			_, err = DecodeBinaryStruct(vm, "again", w.data)
		}
		if err != nil {
			t.Errorf("what was read cannot be saved and read again: %v", err)
		}
	})
}
