package text

import (
	"errors"

	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// outlines holds the shapes and advances of a face. Its methods answer in ems, with y up.
type outlines struct {
	face     *font.Face
	vertical []tables.SingleSubs // the forms for vertical writing
}

func readOutlines(loader *ot.Loader) (*outlines, error) {
	if !loader.HasTable(ot.MustNewTag("glyf")) && !loader.HasTable(ot.MustNewTag("CFF ")) && !loader.HasTable(ot.MustNewTag("CFF2")) {
		return nil, errors.New("the font has no outlines")
	}
	parsed, err := font.NewFont(loader)
	if err != nil {
		return nil, err
	}
	o := &outlines{face: font.NewFace(parsed)}
	// A variable font's default instance is often its thinnest.
	o.face.SetVariations([]font.Variation{{Tag: ot.MustNewTag("wght"), Value: float32(font.WeightNormal)}})
	if feature, ok := parsed.GSUB.FindFeatureIndex(ot.MustNewTag("vert")); ok {
		for _, lookup := range parsed.GSUB.Features[feature].LookupListIndices {
			for _, subtable := range parsed.GSUB.Lookups[lookup].Subtables {
				if single, ok := subtable.(tables.SingleSubs); ok {
					o.vertical = append(o.vertical, single)
				}
			}
		}
	}
	return o, nil
}

func (o *outlines) advance(id font.GID) float32 {
	return min(max(o.face.HorizontalAdvance(id)/float32(o.face.Upem()), 0), maxGlyphReach)
}

// verticalForm returns the glyph that replaces id in vertical writing, if there is one.
func (o *outlines) verticalForm(id font.GID) (font.GID, bool) {
	for _, subtable := range o.vertical {
		index, covered := subtable.Cov().Index(tables.GlyphID(id))
		if !covered {
			continue
		}
		switch data := subtable.Data.(type) {
		case tables.SingleSubstData1:
			return font.GID(uint16(int(id) + int(data.DeltaGlyphID))), true
		case tables.SingleSubstData2:
			if index < len(data.SubstituteGlyphIDs) {
				return font.GID(data.SubstituteGlyphIDs[index]), true
			}
		}
	}
	return id, false
}

// shape returns a glyph's path. One that is damaged, which may panic the font parser, is blank.
func (o *outlines) shape(id font.GID) (shape path) {
	defer func() {
		if recover() != nil {
			shape = nil
		}
	}()
	outline, _ := o.face.GlyphDataOutline(id)
	em := float32(o.face.Upem())
	return path(outline.Segments).mapped(func(x, y float32) (float32, float32) {
		return min(max(x/em, -maxGlyphReach), maxGlyphReach), min(max(y/em, -maxGlyphReach), maxGlyphReach)
	})
}
