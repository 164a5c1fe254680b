package text

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// DefaultFace is the face that a font has at first, and falls back on when it names no known face.
const DefaultFace = "ＭＳ Ｐゴシック"

// windowsFace is a face that games expect every computer to have. Where it is not installed, the
// first installed stand-in is drawn on its baseline and, if it has fixed pitch, in its cells.
type windowsFace struct {
	names      string // comma-separated
	ascent     float32
	fixedPitch bool
	script     writingSystem
	standIns   string // comma-separated, best first
}

type writingSystem uint8

const (
	japanese writingSystem = iota
	otherAsian
	western
)

const (
	gothicFaces    = "Noto Sans CJK JP,Noto Sans JP,Source Han Sans JP,Source Han Sans,Hiragino Sans,Hiragino Kaku Gothic ProN,Yu Gothic,Meiryo,IPAexGothic,IPAPGothic,VL PGothic,TakaoPGothic"
	minchoFaces    = "IPAexMincho,Noto Serif CJK JP,Noto Serif JP,Source Han Serif JP,Source Han Serif,Hiragino Mincho ProN,Yu Mincho,IPAPMincho,IPAMincho"
	heiFaces       = "Noto Sans CJK SC,Noto Sans SC,Source Han Sans SC,PingFang SC,Hiragino Sans GB,Microsoft YaHei,WenQuanYi Zen Hei,WenQuanYi Micro Hei,Droid Sans Fallback"
	songFaces      = "Noto Serif CJK SC,Noto Serif SC,Source Han Serif SC,Songti SC,AR PL UMing CN," + heiFaces
	jhengHeiFaces  = "Noto Sans CJK TC,Noto Sans TC,Source Han Sans TC,PingFang TC,Microsoft JhengHei," + heiFaces
	mingFaces      = "Noto Serif CJK TC,Noto Serif TC,Source Han Serif TC,Songti TC,AR PL UMing TW," + jhengHeiFaces
	koreanFaces    = "Noto Sans CJK KR,Noto Sans KR,Source Han Sans KR,Apple SD Gothic Neo,Malgun Gothic,NanumGothic,UnDotum"
	batangFaces    = "Noto Serif CJK KR,Noto Serif KR,AppleMyungjo,NanumMyeongjo,UnBatang," + koreanFaces
	sansFaces      = "Liberation Sans,Arimo,Helvetica,Nimbus Sans,FreeSans,Noto Sans,DejaVu Sans"
	serifFaces     = "Liberation Serif,Tinos,Times,Nimbus Roman,FreeSerif,Noto Serif,DejaVu Serif"
	monospaceFaces = "Liberation Mono,Cousine,Menlo,Nimbus Mono PS,Noto Sans Mono,DejaVu Sans Mono"

	classicAscent = 220.0 / 256 // of the faces designed on a 256-unit em
)

func windowsFaces() []windowsFace {
	return []windowsFace{
		{DefaultFace + ",MS PGothic", classicAscent, false, japanese, "IPAMonaPGothic,IPAPGothic,TakaoPGothic," + gothicFaces},
		{"ＭＳ ゴシック,MS Gothic", classicAscent, true, japanese, "IPAGothic,TakaoGothic,VL Gothic,BIZ UDGothic,Noto Sans Mono CJK JP," + gothicFaces},
		{"MS UI Gothic", classicAscent, false, japanese, "IPAMonaUIGothic,IPAPGothic," + gothicFaces},
		{"ＭＳ Ｐ明朝,MS PMincho", classicAscent, false, japanese, "IPAPMincho,TakaoPMincho," + minchoFaces + ",IPAPGothic," + gothicFaces},
		{"ＭＳ 明朝,MS Mincho", classicAscent, true, japanese, "IPAMincho,TakaoMincho,BIZ UDMincho," + minchoFaces + ",IPAGothic," + gothicFaces},
		{"メイリオ,Meiryo,Meiryo UI", 1.06, false, japanese, gothicFaces},
		{"游ゴシック,Yu Gothic,Yu Gothic UI,游ゴシック Medium,Yu Gothic Medium", 0.985, false, japanese, "YuGothic," + gothicFaces},
		{"游明朝,Yu Mincho", 0.995, false, japanese, minchoFaces + "," + gothicFaces},
		{"宋体,SimSun,新宋体,NSimSun,仿宋,FangSong,楷体,KaiTi", classicAscent, true, otherAsian, songFaces},
		{"黑体,SimHei", classicAscent, true, otherAsian, heiFaces},
		{"微软雅黑,Microsoft YaHei,Microsoft YaHei UI", 1.058, false, otherAsian, heiFaces},
		{"細明體,MingLiU,標楷體,DFKai-SB", 0.8, true, otherAsian, mingFaces},
		{"新細明體,PMingLiU", 0.8, false, otherAsian, mingFaces},
		{"微軟正黑體,Microsoft JhengHei", 1.076, false, otherAsian, jhengHeiFaces},
		{"굴림,Gulim,돋움,Dotum", classicAscent, false, otherAsian, koreanFaces},
		{"굴림체,GulimChe,돋움체,DotumChe", classicAscent, true, otherAsian, koreanFaces},
		{"바탕,Batang,궁서,Gungsuh", classicAscent, false, otherAsian, batangFaces},
		{"바탕체,BatangChe,궁서체,GungsuhChe", classicAscent, true, otherAsian, batangFaces},
		{"맑은 고딕,Malgun Gothic", 1.088, false, otherAsian, koreanFaces},
		{"Arial,Microsoft Sans Serif", 0.905, false, western, sansFaces},
		{"Arial Unicode MS", 1.069, false, western, sansFaces},
		{"Tahoma,Verdana,Segoe UI", 1, false, western, sansFaces},
		{"Times New Roman", 0.891, false, western, serifFaces},
		{"Georgia,Century", 0.917, false, western, serifFaces},
		{"Courier New,Consolas,Lucida Console", 0.833, false, western, monospaceFaces},
	}
}

func findWindowsFace(name string) (windowsFace, bool) {
	key := nameKey(name)
	for _, known := range windowsFaces() {
		if slices.Contains(strings.Split(nameKey(known.names), ","), key) {
			return known, true
		}
	}
	return windowsFace{}, false
}

// nameKey makes face names equal that differ only in case, spaces or character width.
func nameKey(name string) string {
	return strings.ToLower(strings.ReplaceAll(norm.NFKC.String(name), " ", ""))
}

// isFullWidth reports whether r fills a whole cell of a fixed-pitch East Asian face.
func isFullWidth(r rune) bool {
	switch width.LookupRune(r).Kind() {
	case width.EastAsianWide, width.EastAsianFullwidth:
		return true
	case width.EastAsianAmbiguous:
		if r <= unicode.MaxLatin1 {
			return strings.ContainsRune("§¨°±´¶×÷", r) // those that Shift-JIS has
		}
		return !unicode.Is(unicode.Latin, r) || unicode.IsNumber(r)
	default:
		return false
	}
}

// followsTheLine reports whether r must turn with vertical text, as brackets and dashes do, when
// its face has no vertical form for it.
func followsTheLine(r rune) bool {
	return unicode.In(r, unicode.Ps, unicode.Pe, unicode.Pd) || strings.ContainsRune("ー～…‥＝─｜＿￣", r)
}
