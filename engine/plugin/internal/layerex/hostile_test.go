package layerex_test

import (
	"testing"

	"github.com/krkr/krkr/engine/enginetest"
)

// TestHostileArguments calls the methods of every layer plugin with arguments of about the right kind but of
// extreme value. Each call may throw; a panic would end the replay.
func TestHostileArguments(t *testing.T) {
	const game = `
for (var names = "layerExImage layerExRaster layerExBTOA layerExSave layerExDraw shrinkCopy perspective".split(" "), i = 0; i < names.count; i++)
	Plugins.link(names[i] + ".dll");
var window = new Window(), primary = new Layer(window, null), layer = new Layer(window, primary), other = new Layer(window, primary);
var seed = 1, succeeded = %[];
function pick(list*) { seed = (seed * 1103515245 + 12345) & 0x7fffffff; return list[(seed >> 8) % list.count]; }
function n() { return pick(1, 1, 0) ? pick(0, 1, 2, 3, 7, 12.5, 20, 0.5, -1, -9) : pick(255, 1e-30, 1e5, -1e7, 1e300, 0x7fffffff, -0x80000000, NaN, Infinity, -Infinity); }
function points() { var list = []; for (var i = pick(0, 1, 2, 4, 7); i > 0; i--) list.add([n(), n(), n(), n()]); return list; }
function brush() {
	return %[type: pick(0, 1, 2, 3, 4), hatchStyle: n(), image: other, wrapMode: n(), dstRect: pick(void, [n(), n(), n(), n()]),
		points: points(), centerPoint: [n(), n()], focusScales: [n(), n()], rect: [n(), n(), n(), n()], angle: pick(void, n()), mode: n(),
		blend: [[n(), n()], [n(), n()]], blendBellShape: pick(void, [n(), n()]), gammaCorrection: pick(0, 0, 1)];
}
function cap() { return pick(n(), 17, 18, 19, 20, %[width: n(), height: n(), filled: pick(0, 1), middleInset: n()]); }
function look() {
	var a = new GdiPlus.Appearance();
	a.addBrush(brush(), n(), n());
	a.addPen(n(), %[width: n(), alignment: pick(0, 1), compoundArray: pick(void, [0, 0, 0.5, 1]), dashCap: n(), dashOffset: n(),
		dashStyle: pick(0, n(), [n(), n(), n()]), startCap: cap(), endCap: cap(), lineJoin: n(), miterLimit: n()]);
	return a;
}
// The letters are the first arguments: appearance, font, image, matrix, number, points or text. Numbers follow.
var methods = ("light: colorize: modulate: noise: generateWhiteNoise: gaussianBlur: copyRaster:i copyRightBlueToLeftAlpha: " +
	"copyBottomBlueToTopAlpha: fillAlpha: copyAlphaToProvince: clipAlphaRect:nni fillByProvince: getCropRect: getDiffRect:i " +
	"getDiffPixel:i oozeColor: copyBlueToAlpha:i isBlank: clearAlpha: getAverageColor: shrinkCopy:nnnni shrinkCopyFast:i " +
	"perspectiveCopy:i drawArc:a drawPie:a drawBezier:a drawBeziers:ap drawClosedCurve2:ap drawCurve2:ap drawCurve3:ap drawEllipse:a " +
	"drawLine:a drawLines:ap drawPolygon:ap drawRectangles:ap drawPathString:fannt drawString:fannt measureString:ft drawImage:nni " +
	"drawImageRect:nni drawImageStretch:nnnni drawImageAffine:i setViewTransform:m getColorRegionRects: clear:").split(" ");
for (var i = 0; i < methods.count * 60; i++) {
	var method = methods[i % methods.count].split(":"), args = [];
	try {
		other.setImageSize(pick(1, 20, 33), pick(1, 20));
		layer.setImageSize(pick(1, 20, 33), pick(1, 20));
		if (pick(0, 1)) layer.setClip(n(), n(), n(), n());
		layer.setTransform(pick(0, 0, 1) ? [n(), n(), n(), n(), n(), n()] : [1, 0, 0, 1, 0, 0]);
		layer.resetViewTransform();
		for (var j = 0; j < 14; j++) switch (method[1].charAt(j)) {
			case "a": args.add(look()); break;
			case "f": args.add(new GdiPlus.Font("", n(), n())); break;
			case "i": args.add(pick(layer, other)); break;
			case "m": args.add([n(), n(), n(), n(), n(), n()]); break;
			case "p": args.add(points()); break;
			case "t": args.add(pick("", "a\nb")); break;
			default: args.add(n());
		}
		layer[method[0]](args*);
		succeeded[method[0]] = true;
	} catch (e) {}
}
var never = [];
for (var i = 0; i < methods.count; i++) if (!succeeded[methods[i].split(":")[0]]) never.add(methods[i]);
`
	enginetest.Expect(t, game, `eval "never succeeded:" + never.join(" ")`, "never succeeded:")
}
