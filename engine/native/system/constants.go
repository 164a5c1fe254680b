package system

import (
	"strconv"

	"github.com/krkr/krkr/engine/host"
	"github.com/krkr/krkr/script"
)

type constant struct {
	name  string
	value int64
}

func installConstants(vm *script.VM) {
	global := vm.Global()
	for _, c := range constants {
		global.Put(c.name, script.Int(c.value))
	}
	for key := range host.Key(host.KeyCount) {
		if key.IsCharacter() {
			global.Put("VK_"+key.String(), script.Int(key))
		}
	}
	for n := 1; n <= 24; n++ {
		global.Put("VK_F"+strconv.Itoa(n), script.Int(host.FunctionKey(n)))
	}
	modes := vm.NewDictionary()
	for _, c := range imageTagModes {
		mode := vm.NewDictionary()
		mode.Put("type", script.Int(c.value))
		modes.Put(c.name, mode.Value())
	}
	global.Put("imageTagLayerType", modes.Value())
}

// imageTagModes are the layer types by the names that an image's "mode" tag gives them.
var imageTagModes = []constant{
	{"opaque", 1}, {"rect", 1}, {"alpha", 2}, {"transparent", 2}, {"addalpha", 12}, {"add", 3}, {"sub", 4},
	{"mul", 5}, {"dodge", 8}, {"darken", 9}, {"lighten", 10}, {"screen", 11}, {"psnormal", 13}, {"psadd", 14},
	{"pssub", 15}, {"psmul", 16}, {"psscreen", 17}, {"psoverlay", 18}, {"pshlight", 19}, {"psslight", 20},
	{"psdodge", 21}, {"psdodge5", 22}, {"psburn", 23}, {"pslighten", 24}, {"psdarken", 25}, {"psdiff", 26},
	{"psdiff5", 27}, {"psexcl", 28},
}

var constants = []constant{
	// Layer types
	{"ltBinder", 0}, {"ltCoverRect", 1}, {"ltOpaque", 1}, {"ltAlpha", 2}, {"ltTransparent", 2}, {"ltAdditive", 3},
	{"ltSubtractive", 4}, {"ltMultiplicative", 5}, {"ltEffect", 6}, {"ltFilter", 7}, {"ltDodge", 8},
	{"ltDarken", 9}, {"ltLighten", 10}, {"ltScreen", 11}, {"ltAddAlpha", 12}, {"ltPsNormal", 13},
	{"ltPsAdditive", 14}, {"ltPsSubtractive", 15}, {"ltPsMultiplicative", 16}, {"ltPsScreen", 17},
	{"ltPsOverlay", 18}, {"ltPsHardLight", 19}, {"ltPsSoftLight", 20}, {"ltPsColorDodge", 21},
	{"ltPsColorDodge5", 22}, {"ltPsColorBurn", 23}, {"ltPsLighten", 24}, {"ltPsDarken", 25},
	{"ltPsDifference", 26}, {"ltPsDifference5", 27}, {"ltPsExclusion", 28},
	// Operation modes
	{"omOpaque", 1}, {"omAlpha", 2}, {"omAdditive", 3}, {"omSubtractive", 4}, {"omMultiplicative", 5},
	{"omDodge", 8}, {"omDarken", 9}, {"omLighten", 10}, {"omScreen", 11}, {"omAddAlpha", 12}, {"omPsNormal", 13},
	{"omPsAdditive", 14}, {"omPsSubtractive", 15}, {"omPsMultiplicative", 16}, {"omPsScreen", 17},
	{"omPsOverlay", 18}, {"omPsHardLight", 19}, {"omPsSoftLight", 20}, {"omPsColorDodge", 21},
	{"omPsColorDodge5", 22}, {"omPsColorBurn", 23}, {"omPsLighten", 24}, {"omPsDarken", 25},
	{"omPsDifference", 26}, {"omPsDifference5", 27}, {"omPsExclusion", 28}, {"omAuto", 128},
	// Faces
	{"dfAlpha", 0}, {"dfBoth", 0}, {"dfMain", 1}, {"dfOpaque", 1}, {"dfMask", 2}, {"dfProvince", 3},
	{"dfAddAlpha", 4}, {"dfAuto", 128},
	// Hit types
	{"htMask", 0}, {"htProvince", 1},
	// Stretch types
	{"stNearest", 0}, {"stFastLinear", 1}, {"stLinear", 2}, {"stCubic", 3}, {"stSemiFastLinear", 4},
	{"stFastCubic", 5}, {"stLanczos2", 6}, {"stFastLanczos2", 7}, {"stLanczos3", 8}, {"stFastLanczos3", 9},
	{"stSpline16", 10}, {"stFastSpline16", 11}, {"stSpline36", 12}, {"stFastSpline36", 13}, {"stAreaAvg", 14},
	{"stFastAreaAvg", 15}, {"stGaussian", 16}, {"stRefNoClip", 16}, {"stFastGaussian", 17},
	{"stBlackmanSinc", 18}, {"stFastBlackmanSinc", 19},
	// Scroll transitions
	{"sttLeft", 0}, {"sttTop", 1}, {"sttRight", 2}, {"sttBottom", 3}, {"ststNoStay", 0}, {"ststStayDest", 1},
	{"ststStaySrc", 2},
	// Colours, colour keys and levels of compaction
	{"clIdle", 5}, {"clDeactivate", 10}, {"clMinimize", 15}, {"clAll", 100}, {"clAdapt", 0x1ffffff},
	{"clPalIdx", 0x3000000}, {"clAlphaMat", 0x4000000}, {"clNone", 0x1fffffff}, {"clScrollBar", 0x80000000},
	{"clBackground", 0x80000001}, {"clActiveCaption", 0x80000002}, {"clInactiveCaption", 0x80000003},
	{"clMenu", 0x80000004}, {"clWindow", 0x80000005}, {"clWindowFrame", 0x80000006}, {"clMenuText", 0x80000007},
	{"clWindowText", 0x80000008}, {"clCaptionText", 0x80000009}, {"clActiveBorder", 0x8000000a},
	{"clInactiveBorder", 0x8000000b}, {"clAppWorkSpace", 0x8000000c}, {"clHighlight", 0x8000000d},
	{"clHighlightText", 0x8000000e}, {"clBtnFace", 0x8000000f}, {"clBtnShadow", 0x80000010},
	{"clGrayText", 0x80000011}, {"clBtnText", 0x80000012}, {"clInactiveCaptionText", 0x80000013},
	{"clBtnHighlight", 0x80000014}, {"cl3DDkShadow", 0x80000015}, {"cl3DLight", 0x80000016},
	{"clInfoText", 0x80000017}, {"clInfoBk", 0x80000018},
	// Fonts
	{"fsfFixedPitch", 1}, {"fsfSameCharSet", 2}, {"fsfNoVertical", 4}, {"fsfTrueTypeOnly", 8},
	{"fsfIgnoreSymbol", 16}, {"fsfUseFontFace", 0x100}, {"frFreeType", 0}, {"frGDI", 1},
	// Cursors
	{"crSizeAll", -22}, {"crHandPoint", -21}, {"crHelp", -20}, {"crAppStart", -19}, {"crNo", -18},
	{"crSQLWait", -17}, {"crMultiDrag", -16}, {"crVSplit", -15}, {"crHSplit", -14}, {"crNoDrop", -13},
	{"crDrag", -12}, {"crHourGlass", -11}, {"crUpArrow", -10}, {"crSizeWE", -9}, {"crSizeNWSE", -8},
	{"crSizeNS", -7}, {"crSizeNESW", -6}, {"crSize", -5}, {"crIBeam", -4}, {"crCross", -3}, {"crArrow", -2},
	{"crNone", -1}, {"crDefault", 0}, {"crHBeam", 1}, {"mcsVisible", 0}, {"mcsTempHidden", 1}, {"mcsHidden", 2},
	// Windows
	{"bsNone", 0}, {"bsSingle", 1}, {"bsSizeable", 2}, {"bsDialog", 3}, {"bsToolWindow", 4}, {"bsSizeToolWin", 5},
	{"utNormal", 0}, {"utEntire", 1}, {"oriUnknown", 0}, {"oriPortrait", 1}, {"oriLandscape", 2},
	// Menus
	{"tpmHorizontal", 0}, {"tpmLeftAlign", 0}, {"tpmLeftButton", 0}, {"tpmTopAlign", 0}, {"tpmRecurse", 1},
	{"tpmRightButton", 2}, {"tpmCenterAlign", 4}, {"tpmRightAlign", 8}, {"tpmVCenterAlign", 16},
	{"tpmBottomAlign", 32}, {"tpmVertical", 64}, {"tpmNoNotify", 128}, {"tpmReturnCmd", 0x100},
	{"tpmHorPosAnimation", 0x400}, {"tpmHorNegAnimation", 0x800}, {"tpmVerPosAnimation", 0x1000},
	{"tpmVerNegAnimation", 0x2000}, {"tpmNoAnimation", 0x4000},
	// Input
	{"mbLeft", 0}, {"mbRight", 1}, {"mbMiddle", 2}, {"mbX1", 3}, {"mbX2", 4}, {"ssNone", 0}, {"ssHorizontal", 1},
	{"ssShift", 1}, {"ssAlt", 2}, {"ssVertical", 2}, {"ssBoth", 3}, {"ssCtrl", 4}, {"ssLeft", 8}, {"ssRight", 16},
	{"ssMiddle", 32}, {"ssDouble", 64}, {"ssRepeat", 128}, {"imDisable", 0}, {"imClose", 1}, {"imOpen", 2},
	{"imDontCare", 3}, {"imSAlpha", 4}, {"imAlpha", 5}, {"imHira", 6}, {"imSKata", 7}, {"imKata", 8},
	{"imChinese", 9}, {"imSHanguel", 10}, {"imHanguel", 11}, {"tdNone", 0}, {"tdIntegratedTouch", 1},
	{"tdExternalTouch", 2}, {"tdIntegratedPen", 4}, {"tdExternalPen", 8}, {"tdMultiInput", 64},
	{"tdDigitizerReady", 128}, {"tdMouse", 0x100}, {"tdMouseWheel", 0x200},
	// Events, logs, files and caches
	{"atmNormal", 0}, {"atmExclusive", 1}, {"atmAtIdle", 2}, {"tkdlNone", 0}, {"tkdlSimple", 1},
	{"tkdlVerbose", 2}, {"faReadOnly", 1}, {"faHidden", 2}, {"faSysFile", 4}, {"faVolumeID", 8},
	{"faDirectory", 16}, {"faArchive", 32}, {"faAnyFile", 63}, {"cbfText", 1}, {"gcsAuto", -1}, {"dtnAuto", 0},
	// Sound and video
	{"sgfmNeverMute", 0}, {"sgfmMuteOnMinimize", 1}, {"sgfmMuteOnDeactivate", 2}, {"perLoop", 0},
	{"perPeriod", 1}, {"perPrepare", 2}, {"perSegLoop", 3}, {"vomOverlay", 0}, {"vomLayer", 1}, {"vomMixer", 2},
	{"vomMFEVR", 3},
	// Virtual keys, but for the letters, digits and function keys
	{"VK_LBUTTON", 0x1}, {"VK_RBUTTON", 0x2}, {"VK_CANCEL", 0x3}, {"VK_MBUTTON", 0x4}, {"VK_BACK", 0x8},
	{"VK_TAB", 0x9}, {"VK_CLEAR", 0xc}, {"VK_RETURN", 0xd}, {"VK_SHIFT", 0x10}, {"VK_CONTROL", 0x11},
	{"VK_MENU", 0x12}, {"VK_PAUSE", 0x13}, {"VK_CAPITAL", 0x14}, {"VK_HANGEUL", 0x15}, {"VK_HANGUL", 0x15},
	{"VK_KANA", 0x15}, {"VK_JUNJA", 0x17}, {"VK_FINAL", 0x18}, {"VK_HANJA", 0x19}, {"VK_KANJI", 0x19},
	{"VK_ESCAPE", 0x1b}, {"VK_CONVERT", 0x1c}, {"VK_NONCONVERT", 0x1d}, {"VK_ACCEPT", 0x1e},
	{"VK_MODECHANGE", 0x1f}, {"VK_SPACE", 0x20}, {"VK_PRIOR", 0x21}, {"VK_NEXT", 0x22}, {"VK_END", 0x23},
	{"VK_HOME", 0x24}, {"VK_LEFT", 0x25}, {"VK_UP", 0x26}, {"VK_RIGHT", 0x27}, {"VK_DOWN", 0x28},
	{"VK_SELECT", 0x29}, {"VK_PRINT", 0x2a}, {"VK_EXECUTE", 0x2b}, {"VK_SNAPSHOT", 0x2c}, {"VK_INSERT", 0x2d},
	{"VK_DELETE", 0x2e}, {"VK_HELP", 0x2f}, {"VK_LWIN", 0x5b}, {"VK_RWIN", 0x5c}, {"VK_APPS", 0x5d},
	{"VK_NUMPAD0", 0x60}, {"VK_NUMPAD1", 0x61}, {"VK_NUMPAD2", 0x62}, {"VK_NUMPAD3", 0x63}, {"VK_NUMPAD4", 0x64},
	{"VK_NUMPAD5", 0x65}, {"VK_NUMPAD6", 0x66}, {"VK_NUMPAD7", 0x67}, {"VK_NUMPAD8", 0x68}, {"VK_NUMPAD9", 0x69},
	{"VK_MULTIPLY", 0x6a}, {"VK_ADD", 0x6b}, {"VK_SEPARATOR", 0x6c}, {"VK_SUBTRACT", 0x6d}, {"VK_DECIMAL", 0x6e},
	{"VK_DIVIDE", 0x6f}, {"VK_NUMLOCK", 0x90}, {"VK_SCROLL", 0x91}, {"VK_LSHIFT", 0xa0}, {"VK_RSHIFT", 0xa1},
	{"VK_LCONTROL", 0xa2}, {"VK_RCONTROL", 0xa3}, {"VK_LMENU", 0xa4}, {"VK_RMENU", 0xa5}, {"VK_PROCESSKEY", 0xe5},
	{"VK_ATTN", 0xf6}, {"VK_CRSEL", 0xf7}, {"VK_EXSEL", 0xf8}, {"VK_EREOF", 0xf9}, {"VK_PLAY", 0xfa},
	{"VK_ZOOM", 0xfb}, {"VK_NONAME", 0xfc}, {"VK_PA1", 0xfd}, {"VK_OEM_CLEAR", 0xfe}, {"VK_PADLEFT", 0x1b5},
	{"VK_PADUP", 0x1b6}, {"VK_PADRIGHT", 0x1b7}, {"VK_PADDOWN", 0x1b8}, {"VK_PAD1", 0x1c0}, {"VK_PAD2", 0x1c1},
	{"VK_PAD3", 0x1c2}, {"VK_PAD4", 0x1c3}, {"VK_PAD5", 0x1c4}, {"VK_PAD6", 0x1c5}, {"VK_PAD7", 0x1c6},
	{"VK_PAD8", 0x1c7}, {"VK_PAD9", 0x1c8}, {"VK_PAD10", 0x1c9}, {"VK_PADANY", 0x1df},
}
