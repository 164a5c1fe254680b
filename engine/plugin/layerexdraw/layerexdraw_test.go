package layerexdraw_test

import (
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
)

// The cases in testdata/conformance/layer-plugins cover what Wine's GDI+ can answer. These cover the rest.
const setUp = `
Plugins.link("layerExDraw.dll");
var window = new Window(), layer = new Layer(window, new Layer(window, null)), G = GdiPlus;
layer.setImageSize(40, 40);
layer.clear(0);
function brush(color = 0xffffffff) { var a = new G.Appearance(); a.addBrush(color); return a; }
function pen(options) { var a = new G.Appearance(); a.addPen(0xffffffff, options); return a; }
// row gives the alpha of some pixels, in ninths.
function row(y, from, to) {
	var text = "";
	for (var x = from; x < to; x++) text += (layer.getMaskPixel(x, y) * 9 + 100) \ 255;
	return text;
}
function ink() {
	var total = 0;
	for (var i = 0; i < 1600; i++) total += layer.getMaskPixel(i % 40, i \ 40);
	return int Math.round(total / 255);
}
`

func TestDrawing(t *testing.T) {
	for _, c := range []struct{ name, script, ask, want string }{
		{"whole numbers are pixel centres", `layer.drawRectangle(brush(), 2, 2, 4, 4);`, `row(4, 0, 8)`, "00499940"},
		{"a thin line is sharp", `layer.drawLine(pen(0), 3, 0, 3, 9);`, `row(4, 0, 6)`, "000900"},
		{"a disc has its area", `layer.drawEllipse(brush(), 10, 10, 10, 10);`, `ink()`, "78"},
		{"the clip holds", `layer.setClip(3, 0, 2, 9); layer.drawEllipse(brush(), -1e6, -1e6, 2e6, 2e6);`, `row(4, 0, 6)`, "000990"},
		{"an inset pen", `layer.drawRectangle(pen(%[width: 3, alignment: G.PenAlignmentInset]), 1.5, 1.5, 20, 20);`, `row(9, 0, 7)`, "0099900"},
		{"a compound pen", `layer.drawLine(pen(%[width: 5, compoundArray: [0, 0.2, 0.6, 1]]), 3, 20, 3, 0);`, `row(9, 0, 7)`, "0900990"},
		{"dashes", `layer.drawLine(pen(%[width: 1, dashStyle: [2, 3], dashOffset: 1]), -0.5, 4, 30, 4);`, `row(4, 0, 10)`, "9000990009"},
		{"an arrow ends at its tip", `layer.drawLine(pen(%[width: 2, endCap: %[width: 5, height: 5]]), 9.5, 20, 29.5, 20);`, `ink() + " " + row(20, 30, 32)`, "70 00"},
		{"a turn and then a flip", `
			layer.fillRect(3, 0, 1, 1, 0xffffffff);
			layer.saveImage(System.dataPath + "a.png", "image/png");
			var image = new G.Image(System.dataPath + "a.png");
			image.RotateFlip(G.Rotate90FlipX);
			layer.clear(0);
			layer.drawImage(0, 0, image);`, `row(3, 0, 3) + ink()`, "9001"},
		{"a layer on itself", `layer.fillRect(0, 0, 2, 1, 0xffffffff); layer.drawImage(3, 0, layer);`, `row(0, 0, 9)`, "990990000"},
		{"the view redraws the record", `
			layer.record = true;
			layer.drawRectangle(brush(), 0, 0, 4, 4);
			layer.scaleViewTransform(3, 2);
			var image = layer.getRecordImage();`, `ink() + " " + image.GetWidth()`, "96 4"},
		{"a record as an image", `
			layer.record = true;
			layer.drawRectangle(brush(), 2, 2, 4, 4);
			var image = layer.getRecordImage();
			layer.clear(0);
			layer.drawImageStretch(9.5, 9.5, 8, 8, image, 2, 2, 4, 4);`, `row(12, 8, 20)`, "009999999900"},
		{"a saved record", `
			layer.record = true;
			layer.drawRectangle(brush(), 1.5, 1.5, 4, 4);
			layer.saveRecord(System.dataPath + "r.emf");
			layer.clear(0);`, `layer.loadRecord(System.dataPath + "r.emf") + row(3, 0, 7)`, "10099990"},
		{"text lies within its measure", `
			var font = new G.Font("none such", 18, G.FontStyleBold), box = layer.measureString(font, "H\nH");
			var drawn = layer.drawPathString(font, brush(), 0, 0, "H\nH");`,
			`[box.height == 2 * font.lineSpacing, drawn.left >= 3, drawn.right < box.right, drawn.bottom > font.lineSpacing, ink() > 60].join("")`, "11111"},
	} {
		t.Run(c.name, func(t *testing.T) { enginetest.Expect(t, setUp+c.script, "eval "+c.ask, c.want) })
	}
}
