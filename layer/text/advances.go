package text

import "strings"

// asciiAdvances holds the advances from space to tilde, in thousandths of an em.
type asciiAdvances ['~' - ' ' + 1]uint16

// of reports false for other characters, and for a nil table.
func (a *asciiAdvances) of(r rune, height int) (int, bool) {
	if a == nil || r < ' ' || r > '~' {
		return 0, false
	}
	return round(float32(a[r-' ']) * float32(height) / 1000), true
}

// advances returns Windows' own advances for the commonest proportional faces, whose stand-ins may be far wider.
func (w windowsFace) advances() *asciiAdvances {
	switch name, _, _ := strings.Cut(w.names, ","); name {
	case DefaultFace, "MS UI Gothic", "ＭＳ Ｐ明朝": // the last is close to these, not the same
		return &asciiAdvances{
			305, 219, 500, 500, 500, 500, 594, 203, 305, 305, 500, 500, 203, 500, 203, 500, 500, 500, 500, 500, 500, 500, 500, 500,
			500, 500, 203, 203, 500, 500, 500, 453, 668, 633, 637, 664, 648, 566, 551, 680, 641, 246, 543, 598, 539, 742, 641, 707,
			617, 707, 625, 602, 590, 641, 633, 742, 602, 590, 566, 336, 504, 336, 414, 305, 414, 477, 496, 500, 496, 500, 305, 461,
			500, 211, 219, 461, 211, 734, 500, 508, 496, 496, 348, 461, 352, 500, 477, 648, 461, 477, 457, 234, 234, 234, 414,
		}
	case "Arial", "Arial Unicode MS":
		return &asciiAdvances{
			278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556, 556, 556, 556,
			556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833, 722, 778,
			667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556,
			556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
		}
	case "Times New Roman":
		return &asciiAdvances{
			250, 333, 408, 500, 500, 833, 778, 180, 333, 333, 500, 564, 250, 333, 250, 278, 500, 500, 500, 500, 500, 500, 500, 500,
			500, 500, 278, 278, 564, 564, 564, 444, 921, 722, 667, 667, 722, 611, 556, 722, 722, 333, 389, 722, 611, 889, 722, 722,
			556, 722, 667, 556, 611, 722, 722, 944, 722, 722, 611, 333, 278, 333, 469, 500, 333, 444, 500, 444, 500, 444, 333, 500,
			500, 278, 278, 500, 278, 778, 500, 500, 500, 500, 333, 389, 278, 500, 500, 722, 500, 500, 444, 480, 200, 480, 541,
		}
	}
	return nil
}
