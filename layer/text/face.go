package text

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/text/encoding/unicode"
)

// fontFile is an open font file or collection.
type fontFile interface {
	font.Resource
	io.Closer
}

// face is one typeface of a font file. Its description is read when the file is found, its
// character map when a fallback first asks, and its outlines when it is first drawn with.
type face struct {
	names        []string // the family name in every language that the file gives
	bold, italic bool
	weight       int
	distortion   int // percent by which it is condensed or expanded
	fixedPitch   bool
	japanese     bool
	ascent       float32 // in ems, as Windows measures it
	descent      float32 // likewise

	characters func() font.Cmap // nil result: the file is damaged
	outlines   func() *outlines // likewise
}

// Offsets into tables whose fields the font library does not export.
const (
	os2PanoseProportion = 35
	os2WinAscent        = 74
	os2WinDescent       = 76
	os2CodePages        = 78
	postFixedPitch      = 12

	panoseMonospaced = 9
	codePageJapanese = 1 << 17
)

// readFaces describes every face in the file that open yields.
func readFaces(open func() (fontFile, error)) (faces []*face, err error) {
	err = withLoaders(open, func(loaders []*ot.Loader) error {
		for index, loader := range loaders {
			f, err := describeFace(loader)
			if err != nil {
				return err
			}
			f.characters = lazily(open, index, readCharacters)
			f.outlines = lazily(open, index, readOutlines)
			faces = append(faces, f)
		}
		return nil
	})
	return faces, err
}

// withLoaders runs use on the file's faces. The font parser panics on some damaged files.
func withLoaders(open func() (fontFile, error), use func([]*ot.Loader) error) (err error) {
	file, err := open()
	if err != nil {
		return err
	}
	defer func() {
		_ = file.Close() // read-only
		if cause := recover(); cause != nil {
			err = fmt.Errorf("damaged font: %v", cause)
		}
	}()
	if err := checkTableSizes(file); err != nil {
		return err
	}
	loaders, err := ot.NewLoaders(file)
	if err != nil {
		return err
	}
	return use(loaders)
}

// lazily defers reading part of a face. A face that turns out unreadable yields the zero value,
// and the next face in line stands in for it.
func lazily[T any](open func() (fontFile, error), index int, read func(*ot.Loader) (T, error)) func() T {
	return sync.OnceValue(func() (part T) {
		_ = withLoaders(open, func(loaders []*ot.Loader) (err error) {
			part, err = read(loaders[index])
			return err
		})
		return part
	})
}

func rawTable(loader *ot.Loader, tag string) []byte {
	table, _ := loader.RawTable(ot.MustNewTag(tag)) // a missing table reads as empty
	return table
}

func describeFace(loader *ot.Loader) (*face, error) {
	head, _, err := font.LoadHeadTable(loader, nil)
	if err != nil {
		return nil, err
	}
	description, _ := font.Describe(loader, nil)
	f := &face{
		names:  familyNames(rawTable(loader, "name")),
		weight: int(description.Aspect.Weight),
		bold:   description.Aspect.Weight >= font.WeightSemibold,
		italic: description.Aspect.Style == font.StyleItalic,
		ascent: ideographicAscent,

		distortion: int(100 * max(description.Aspect.Stretch-1, 1-description.Aspect.Stretch)),
	}
	if len(f.names) == 0 {
		f.names = []string{description.Family}
	}
	if post := rawTable(loader, "post"); len(post) >= postFixedPitch+4 {
		f.fixedPitch = binary.BigEndian.Uint32(post[postFixedPitch:]) != 0
	}
	os2 := rawTable(loader, "OS/2")
	if len(os2) >= os2WinDescent+2 {
		f.fixedPitch = f.fixedPitch || os2[os2PanoseProportion] == panoseMonospaced
		f.ascent = min(float32(binary.BigEndian.Uint16(os2[os2WinAscent:]))/float32(head.Upem()), maxGlyphReach)
		f.descent = min(float32(binary.BigEndian.Uint16(os2[os2WinDescent:]))/float32(head.Upem()), maxGlyphReach)
	}
	if len(os2) >= os2CodePages+4 {
		f.japanese = binary.BigEndian.Uint32(os2[os2CodePages:])&codePageJapanese != 0
	}
	return f, nil
}

// familyNames lists the Windows family names in a name table, Japanese first as Japanese Windows
// shows them. The font library only offers the English one, and games use either.
func familyNames(table []byte) []string {
	const (
		headerSize, recordSize = 6, 12
		windowsPlatform        = 3
		japaneseLanguage       = 0x411
		familyID, typoFamilyID = 1, 16
		maxNames               = 64
	)
	if len(table) < headerSize {
		return nil
	}
	field := func(at int) int { return int(binary.BigEndian.Uint16(table[at:])) }
	decoder := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	var names []string
	end := min(len(table), headerSize+field(2)*recordSize)
	for at := headerSize; at+recordSize <= end && len(names) < maxNames; at += recordSize {
		id, start := field(at+6), field(4)+field(at+10)
		if field(at) != windowsPlatform || (id != familyID && id != typoFamilyID) || start+field(at+8) > len(table) {
			continue
		}
		name, err := decoder.Bytes(table[start : start+field(at+8)])
		switch {
		case err != nil || len(name) == 0 || slices.Contains(names, string(name)):
		case id == familyID && field(at+4) == japaneseLanguage:
			names = slices.Insert(names, 0, string(name))
		default:
			names = append(names, string(name))
		}
	}
	return names
}

func readCharacters(loader *ot.Loader) (font.Cmap, error) {
	os2, _, _ := tables.ParseOs2(rawTable(loader, "OS/2")) // optional
	table, _, err := tables.ParseCmap(rawTable(loader, "cmap"))
	if err != nil {
		return nil, err
	}
	characters, _, err := font.ProcessCmap(table, os2.FontPage())
	return characters, err
}

// glyphFor finds the glyph for r, if the face has one and can draw it.
func (f *face) glyphFor(r rune) (font.GID, bool) {
	characters := f.characters()
	if characters == nil {
		return 0, false
	}
	id, ok := characters.Lookup(r)
	return id, ok && id != 0 && f.outlines() != nil
}

// checkTableSizes refuses a file whose directory claims more bytes than the file has, since the
// font parser allocates whatever the directory says.
func checkTableSizes(file fontFile) error {
	const (
		directorySize, entrySize, entryLength = 12, 16, 12
		maxFaces                              = 256
	)
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	var failure error
	word := func(at int64) int64 {
		var b [4]byte
		if _, err := file.ReadAt(b[:], at); err != nil {
			failure = errCutShort
		}
		return int64(binary.BigEndian.Uint32(b[:]))
	}
	directories := []int64{0}
	switch ot.Tag(word(0)) {
	case ot.TrueType, ot.AppleTrueType, ot.OpenType:
	case ot.MustNewTag("ttcf"):
		directories = nil
		for i := range min(word(8), maxFaces+1) {
			directories = append(directories, word(directorySize+4*i))
		}
	default:
		return errNotAFont
	}
	if len(directories) > maxFaces {
		return errNotAFont
	}
	for _, directory := range directories {
		if tag := ot.Tag(word(directory)); tag != ot.TrueType && tag != ot.AppleTrueType && tag != ot.OpenType {
			return errNotAFont
		}
		for i := int64(0); i < word(directory+4)>>16 && failure == nil; i++ {
			if word(directory+directorySize+i*entrySize+entryLength) > size {
				return errCutShort
			}
		}
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	return failure
}
