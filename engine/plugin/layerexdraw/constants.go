package layerexdraw

import (
	"strings"

	"github.com/krkr/krkr/script"
)

// The numbers of GDI+ that the plugin acts on, beyond those that index a table.
const (
	statusOK, statusInvalid = 0, 2

	smoothingHighQuality, smoothingAntiAlias = 2, 4

	hintOneBitFitted, hintOneBit, hintAntiAlias = 1, 2, 4

	styleBold, styleItalic, styleUnderline, styleStrikeout = 1, 2, 4, 8

	orderAppend = 1
)

func (p *plugin) defineConstants(gdiPlus *script.Object) {
	// count numbers the names from first on. A dash skips a number.
	count := func(class *script.Object, prefix string, first int, names string) {
		for i, name := range strings.Fields(names) {
			if name != "-" {
				class.Define(prefix+name, script.Int(first+i))
			}
		}
	}
	for _, family := range []struct {
		prefix string
		first  int
		names  string
	}{
		{"", 0, `Ok GenericError InvalidParameter OutOfMemory ObjectBusy InsufficientBuffer NotImplemented Win32Error
			WrongState Aborted FileNotFound ValueOverflow AccessDenied UnknownImageFormat FontFamilyNotFound
			FontStyleNotFound NotTrueTypeFont UnsupportedGdiplusVersion GdiplusNotInitialized PropertyNotFound
			PropertyNotSupported ProfileNotFound`},
		{"FontStyle", 0, "Regular Bold Italic BoldItalic Underline - - - Strikeout"},
		{"BrushType", 0, "SolidColor HatchFill TextureFill PathGradient LinearGradient"},
		{"DashCap", 0, "Flat - Round Triangle"},
		{"DashStyle", 0, "Solid Dash Dot DashDot DashDotDot"},
		{"HatchStyle", 0, "Min - - - LargeGrid"},
		{"HatchStyle", len(hatches()) - 1, "Max Total"},
		{"LinearGradientMode", 0, "Horizontal Vertical ForwardDiagonal BackwardDiagonal"},
		{"LineCap", 0, "Flat Square Round Triangle"},
		{"LineCap", 0x10, "NoAnchor SquareAnchor RoundAnchor DiamondAnchor ArrowAnchor"},
		{"LineJoin", 0, "Miter Bevel Round MiterClipped"},
		{"PenAlignment", 0, "Center Inset"},
		{"WrapMode", 0, "Tile TileFlipX TileFlipY TileFlipXY Clamp"},
		{"MatrixOrder", 0, "Prepend Append"},
		{"ImageType", 0, "Unknown Bitmap Metafile"},
		{"Rotate", 0, "NoneFlipNone 90FlipNone 180FlipNone 270FlipNone NoneFlipX 90FlipX 180FlipX 270FlipX"},
		{"Rotate", 0, "180FlipXY 270FlipXY NoneFlipXY 90FlipXY 180FlipY 270FlipY NoneFlipY 90FlipY"},
		{"SmoothingMode", -1, "Invalid Default HighSpeed HighQuality None AntiAlias"},
		{"TextRenderingHint", 0, "SystemDefault SingleBitPerPixelGridFit SingleBitPerPixel AntiAliasGridFit AntiAlias ClearTypeGridFit"},
	} {
		count(gdiPlus, family.prefix, family.first, family.names)
	}
	for i, h := range hatches() {
		count(gdiPlus, "HatchStyle", i, h.name)
	}
	count(p.env.Class("Layer"), "EncoderValue", 2, `CompressionLZW CompressionCCITT3 CompressionCCITT4 CompressionRle
		CompressionNone ScanMethodInterlaced ScanMethodNonInterlaced VersionGif87 VersionGif89 RenderProgressive
		RenderNonProgressive TransformRotate90 TransformRotate180 TransformRotate270 TransformFlipHorizontal TransformFlipVertical`)
}
