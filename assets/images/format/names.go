package format

// What a companion adds to its picture's name.
const (
	MaskSuffix     = "_m"
	ProvinceSuffix = "_p"
)

// An Extension is the end of a file's name, with its dot, and the kind that it stands for.
type Extension struct {
	Text string
	Kind Kind
}

// Extensions are the ones that games may use, in the order in which they are guessed.
func Extensions() []Extension {
	return []Extension{
		{".tlg6", TLG}, {".tlg5", TLG}, {".tlg", TLG}, {".png", PNG}, {".jif", JPEG}, {".jpg", JPEG}, {".jpeg", JPEG},
		{".dib", BMP}, {".bmp", BMP}, {".webp", WebP},
	}
}
