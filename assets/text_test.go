package assets_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/krkr/krkr/assets"
)

func TestDecodeText(t *testing.T) {
	gbk, err := assets.LookupEncoding("GBK")
	must(t, err)
	for name, c := range map[string]struct {
		data     string
		fallback assets.Encoding
		want     string
	}{
		"UTF-8":              {data: "a雪", want: "a雪"},
		"UTF-8 with a mark":  {data: "\xef\xbb\xbfa雪", want: "a雪"},
		"UTF-16":             {data: "\xff\xfea\x00\xea\x96", want: "a雪"},
		"big-endian UTF-16":  {data: "\xfe\xff\x00a\x96\xea", want: "a雪"},
		"Shift-JIS":          {data: "a\x90\xe1", want: "a雪"},
		"the named encoding": {data: "a\xd6\xd0", fallback: gbk, want: "a中"},
		"UTF-8 in that game": {data: "a雪", fallback: gbk, want: "a雪"},
		"nothing":            {},
	} {
		if got, err := assets.DecodeText([]byte(c.data), c.fallback); err != nil || got != c.want {
			t.Errorf("%s: %q (%v), want %q", name, got, err, c.want)
		}
	}
}

func TestUnreadableTextNamesTheFileAndTheCause(t *testing.T) {
	for data, cause := range map[string]string{
		"first\n\x81\x20":        "line 2 is neither UTF-8 nor Shift_JIS; name the game's encoding with -readencoding",
		"a\x00b\x00c\x00":        "byte-order mark",
		"\xef\xbb\xbf\x90\xe1":   "not valid UTF-8",
		"\xfe\xfe\x02\xff\xfe\n": "",
	} {
		files := open(t, tree(t, map[string]string{"startup.tjs": "", "scene.ks": data}), assets.Options{})
		_, err := files.ReadText("scene.ks", "")
		if err == nil || !strings.HasPrefix(err.Error(), "scene.ks: ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives %v, want %q", data, err, cause)
		}
	}
}

func TestWrittenTextReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.ReplaceAll(rapid.String().Draw(t, "text"), "\x00", "")
		mode := rapid.SampledFrom([]string{"", "c", "c1", "z", "z1", "z9"}).Draw(t, "mode")
		data, err := assets.EncodeText(text, mode)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := assets.DecodeText(data, assets.Encoding{}); err != nil || got != text {
			t.Fatalf("read back %q (%v)", got, err)
		}
	})
}

func FuzzDecodeText(f *testing.F) {
	for _, mode := range []string{"", "c", "z"} {
		data, err := assets.EncodeText(`%["雪" => 1]`, mode)
		must(f, err)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := assets.DecodeText(data, assets.Encoding{})
		if err == nil && strings.Contains(text, "\x00") {
			t.Errorf("%q goes past a NUL", text)
		}
	})
}
