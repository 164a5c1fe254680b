package story_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/krkr/krkr/engine"
	"github.com/krkr/krkr/engine/enginetest"
	"github.com/krkr/krkr/engine/story/tags"
)

func TestEveryTagIsHandledAndDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../docs/tags.md")
	if err != nil {
		t.Fatal(err)
	}
	running, err := engine.Open("", engine.Options{Arguments: []string{"-datapath=" + t.TempDir()}})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = running.Close() }()
	for _, name := range tags.Names() {
		tag, _ := tags.Lookup(name)
		if want := !tag.ByParser && tag.LeftOut == ""; running.Story().Handles(name) != want {
			t.Errorf("[%s]: that it has a handler should be %v", name, want)
		}
		if !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("docs/tags.md does not list [%s]", name)
		}
	}
}

func TestTags(t *testing.T) {
	const narrow = "[position left=0 top=0 width=216 height=400][font size=20]"
	for _, c := range []struct{ name, scenario, steps, want string }{
		{"English wraps between words", narrow + "Some wonderfully lengthy words", "eval text()", "Some wonderfully |lengthy words"},
		{"no Japanese line starts with a stop", narrow + "あいうえおかきくけこ。「さ」", "eval text()", "あいうえおかきくけ|こ。「さ」"},
		{"a word longer than a line", narrow + strings.Repeat("m", 14), "eval text().split('|').count", "2"},
		{"lines of English join with a space", "One,\ntwo.[l]\nThree", next + "eval text()", "One, two. Three"},
		{"lines of Japanese join without", "あ……\n……い\nう", "eval text()", "あ…………いう"},
		{"a full page waits", "[position left=0 top=0 width=300 height=110]1[r]2[r]3[l]", "eval text()\n" + next + "eval text()", "1|2,3"},
		{"p does not clear", "a[p]b", next + "eval text()", "ab"},
		{"er and cm", "a[er]b[l][cm]c", "eval text()\n" + next + "eval text()", "b,c"},
		{"delay", "[l][delay speed=100]abcdefgh", "key Enter\nwait 250\neval text()", "abc"},
		{"a click shows the rest", "[delay speed=5000]abc[l]d", "eval text()\nkey Enter\neval text()", "a,abc"},
		{"unless it may not", "[clickskip enabled=false][delay speed=5000]abc", "key Enter\neval text()", "a"},
		{"nowait", "[delay speed=5000][nowait]abc[endnowait]de", "eval text()", "abcd"},
		{"autowc", `[l][delay speed=100][autowc enabled=true ch="," time=5]a,bc`, "key Enter\nwait 650\neval text()\nwait 100\neval text()", "a,,a,b"},
		{"wait", "[wait time=3100]a", "eval waits()\nwait 200\neval waits()", "busy at 1,ended at 1"},
		{"a click cuts a wait", "[wait time=9000]a[wait time=9000 canskip=false]b", next + next + "eval text()", "a"},
		{"wait until", "[resetwait][wait time=2000][wait mode=until time=2500]a", "eval text()", "a"},
		{"wt", "[trans method=crossfade time=4000][wt]a", "eval waits()\nwait 1100\neval text()", "busy at 1,a"},
		{"wm", `[move layer=0 path="(1,1,255)(2,2,255)" time=2000][wm]a`, "eval waits()\nwait 1100\neval text()", "busy at 1,a"},
		{"wq", "[quake time=4000][wq]a", "eval waits()\nwait 1100\neval text()", "busy at 1,a"},
		{"ws", "[playse storage=bell buf=2][ws buf=2]a", "eval waits()\nwait 1100\neval text()", "busy at 1,a"},
		{"music loops", "[playbgm storage=theme][wl]a", "wait 60000\neval music() + text()", "themea"},
		{"fadeoutbgm", "[playbgm storage=theme][fadeoutbgm time=4000][wb]a", "eval waits()\nwait 1100\neval music() + text()", "busy at 1,silencea"},
		{"xchgbgm", "[playbgm storage=theme][xchgbgm storage=bell time=500 overlap=500]", "eval music()", "bell"},
		{"pausebgm", "[playbgm storage=theme][fadepausebgm time=100][l][resumebgm]", "eval music()\n" + next + "eval music()", "silence,theme"},
		{"setbgmstop", "[playbgm storage=bell loop=false][setbgmstop target=*b][s]\n*b\nb", "wait 2000\neval text()", "b"},
		{"waittrig", "[waittrig name=go]a", "eval kag.trigger('no') + text()\neval kag.trigger('go') + text()\nwait 99\neval text()", ",,a"},
		{"choices", "[link target=*a]A[endlink][r][link target=*b exp=f.x=1]B[endlink][s]\n*a\n*b\n[cm]b", "eval waits()\nkey Up\n" + next + "eval text() + f.x", "choosing at 1 A B,b1"},
		{"Enter alone chooses nothing", "[link target=*a]A[endlink][s]\n*a\n", next + "eval waits()", "choosing at 1 A"},
		{"locklink", "[link target=*a]A[endlink][locklink][s]\n*a\n", "eval waits()", "ended at 1"},
		{"onenter", `[link onenter="f.x += 'in'" onleave="f.x += 'out'"]A[endlink][s]`, "move 640 530\nmove 0 0\neval f.x", "inout"},
		{"button", "[position left=0 top=0][locate x=100 y=10][button graphic=boat target=*a][s]\n*a\n[cm]a", "click 120 60\nwait 99\neval text()", "a"},
		{"timeout", "[timeout time=4000 target=*a][s]\n*a\na", "eval waits()\nwait 1100\neval text()", "busy at 1,a"},
		{"click", "[click target=*a][s]\n*a\na", "eval waits()\n" + next + "eval text()", "choosing at 1 click,a"},
		{"wheel", "[wheel target=*a][s]\n*a\na", "wheel 1\nwait 99\neval text()", "a"},
		{"forms", `[eval exp="f.name = 'A'"][edit name=f.name maxchars=3][checkbox name=f.on][link target=*a]OK[endlink][s]` + "\n*a\n[commit]",
			"key Down\ntype x\nkey Backspace\nkey S\ntype 😀z\nkey Down\nkey Enter\nkey Down\n" + next + "eval f.name + f.on", "As😀1"},
		{"input keeps its default", `[eval exp="f.a = 'x'"][input name=f.a prompt=Name][emb exp=f.a]`, "eval text()", "x"},
		{"rclick calls and comes back", "[rclick call=true target=*r]a[l]b[l]c[s]\n*r\n[eval exp=f.r++][waitclick][return]",
			next + "key Escape\n" + next + "eval text() + f.r\nkey PageUp\neval text()", "ab1,a"},
		{"rclick at the end of a line", "[rclick call=true target=*r]a\n@p\nb[s]\n*r\n[return]", "key Escape\nwait 99\neval text()\n" + next + "eval text()", "a,a b"},
		{"hidemessage", "a[hidemessage]b", "eval text()\n" + next + "eval text()", "a,ab"},
		{"kag.close", "[eval exp=\"dm('bye'), kag.close()\"]a", "eval 'still here'", ""},
		{"close", "[close]a", "key Escape\nwait 99\neval text()", "a"},
		{"helpers", `[emb exp="intrandom(4, 4) + str2num('－１２')"]`, "eval text()", "-8"},
		{"mp", "[macro name=m][eval exp=f.x=mp.v][endmacro][m v=5]", "eval f.x", "5"},
		{"clearvar", "[eval exp=f.x=sf.x=1][clearvar]", "eval f.x + '/' + sf.x", "/1"},
		{"record", "*here\n[record][record]", "eval sf.trail_first_here", "2"},
		{"startanchor", "a[l][cm][startanchor]b[l][cm]c[l][gotostart]", next + next + next + "eval text()", "b"},
		{"disablestore", "[disablestore]a[l]\n*b|B\nb[l]", "key F5\neval kag.getBookMarkDate(0)\n" + next + "key F5\neval kag.getBookMarkPageName(0)", ",B"},
		{"tempload", "[playbgm storage=theme]a[tempsave][cm][stopbgm][tempload]", "eval text() + music()", "atheme"},
		{"auto mode", "a[p][cm]b[p][cm]c[cancelautomode][p][cm]d", "key A\nwait 9000\neval text()", "c"},
		{"skipping stops at unread text", "a[p][cm]b[p][cm]c[p][cm]d[p][cm]e", next + next + "wheel 2\nkey Tab\nwait 2000\neval text()", "c"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if got := strings.Join(newGame(t, c.scenario).play(c.steps), ","); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestMistakesNameTheirFileAndLine(t *testing.T) {
	for scenario, want := range map[string]string{
		"[imgae storage=dusk]":                    "unknown tag [imgae]; did you mean [image]?",
		"[macro name=scene][endmacro][scen]":      "did you mean [scene]?",
		"[image layer=base]":                      "[image] needs the attribute storage",
		"[image storage=gone layer=base]":         "gone",
		"[image storage=dusk layer=top]":          `layer must be base, a number below 256`,
		"[image storage=dusk layer=0 left=far]":   `left must be a number, not "far"`,
		"[playbgm storage=gone]":                  "gone: file not found",
		"[playse storage=bell buf=99]":            "buf must be from 0 to 15",
		"[font size=0]":                           "size must be from 1 to 1024",
		"[font color=red]":                        "color must be a colour such as 0xff8800",
		"[position width=99999]":                  "pixels a side",
		"[trans method=crosfade time=1]":          "did you mean crossfade?",
		"[move layer=0 time=1 path=(1,2)]":        "path must be points",
		"[laycount messages=0]":                   "message layers",
		"[eval exp=nothing()]":                    "nothing",
		"[jump target=*gone]":                     "there is no label *gone",
		"[click target=*gone]\n[s]":               "there is no label *gone",
		"@call storage=gone.ks\n":                 "gone.ks",
		"[iscript] ":                              "alone on its line",
		"[call storage=gone.ks]":                  "gone.ks",
		"[copylay srclayer=0 destlayer=message0]": "cannot be copied",
		"[current layer=0]":                       "layer must be a message layer",
		"[tempload place=4]":                      "no [tempsave] has place=4",
		"[title name=x graphic=gone menu=true]":   "gone",
		"[mapaction layer=base storage=first.ks]": "region's number",
	} {
		_, err := newGame(t, "; first\n"+scenario).try(next)
		if err == nil || !strings.HasPrefix(err.Error(), "first.ks:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want first.ks:2 and %q", scenario, err, want)
		}
	}
}

func flat(t *testing.T, picture draw.Image, c color.Color) string {
	var encoded strings.Builder
	draw.Draw(picture, picture.Bounds(), image.NewUniform(c), image.Point{}, draw.Src)
	if err := png.Encode(&encoded, picture); err != nil {
		t.Fatal(err)
	}
	return encoded.String()
}

func TestLayers(t *testing.T) {
	red, blue, black := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}, color.NRGBA{0, 0, 0, 255}
	const blueSquare = "[image storage=blue layer=0 visible=true left=0 top=0]"
	for scenario, want := range map[string]color.NRGBA{
		"":                             red,
		"[freeimage layer=base]":       black,
		blueSquare:                     blue,
		"[image storage=blue layer=0]": red,
		"[image storage=blue layer=0 visible=true page=back]":                   red,
		"[image storage=blue layer=0 visible=true key=0x0000ff]":                red,
		"[image storage=blue layer=0 visible=true mode=add]":                    {255, 0, 255, 255},
		"[image storage=blue layer=0 visible=true clipwidth=5]":                 red,
		blueSquare + "[layopt layer=0 left=11]":                                 red,
		blueSquare + "[layopt layer=0 opacity=0]":                               red,
		blueSquare + "[image storage=red layer=7 visible=true]":                 red,
		blueSquare + "[image storage=red layer=1 visible=true index=5]":         blue,
		blueSquare + `[move layer=0 time=100 path="(50,0,255)"]`:                red,
		blueSquare + "[copylay srclayer=0 destlayer=2][freeimage layer=0]":      blue,
		blueSquare + "[backlay][freeimage layer=0][trans time=99 rule=tide]":    blue,
		blueSquare + "[trans method=scroll from=top time=9999][stoptrans]":      red,
		"[pimage storage=blue layer=base dx=5 dy=5]":                            blue,
		"[position left=0 top=0 width=50 height=50 color=0x0000ff opacity=255]": blue,
		"[position left=0 top=0 frame=blue]":                                    blue,
	} {
		g := newGame(t, "[image storage=red layer=base][backlay]"+scenario)
		g.write("Config.tjs", ";scWidth = 320;\n;scHeight = 240;")
		g.write("red.png", flat(t, image.NewRGBA(image.Rect(0, 0, 64, 64)), red))
		g.write("fgimage/Blue.png", flat(t, image.NewRGBA(image.Rect(0, 0, 32, 32)), blue))
		if shot := g.shot(""); shot.NRGBAAt(10, 10) != want || shot.Rect.Dx() != 320 {
			t.Errorf("%s: got %v in %v, want %v", scenario, shot.NRGBAAt(10, 10), shot.Rect, want)
		}
	}
}

func TestAClickableMap(t *testing.T) {
	g := newGame(t, "[image storage=room layer=0 visible=true left=50 top=50][s]\n*door\nOut")
	g.write("room.png", flat(t, image.NewRGBA(image.Rect(0, 0, 64, 64)), color.White))
	g.write("room_p.png", flat(t, image.NewGray(image.Rect(0, 0, 64, 64)), color.Gray{3}))
	g.write("room.ma", `3: target = "*door"; hint = "Door";`)
	g.expect("click 9 9\neval waits()\nclick 60 60\nwait 99\neval text()", "choosing at 1 Door", "Out")
}

func TestConfigCanMakeLineEndsCount(t *testing.T) {
	g := newGame(t, "a\nb\\\nc")
	g.write("system/Config.tjs", ";global.ignoreCR = false;\r\n;System.title = \"A; tale\";")
	g.expect("eval text() + System.title", "a|bcA; tale")
}

func TestBothWaysThroughTheDemoReachItsEnd(t *testing.T) {
	for key, guide := range map[string]string{"Down": "light", "Up": "bell"} {
		const skip = "key Enter\nkey Enter\nwait 4000\n"
		steps := "wait 5000\n" + strings.Repeat(next+"wait 2000\n", 6) + "key " + key + "\n" + strings.Repeat(skip, 9) + "eval f.guide + kag.currentLabel"
		if got := enginetest.Play(t, "", steps); got != guide+"*dawn\n" {
			t.Errorf("got %q, want the %s", got, guide)
		}
	}
}

func TestAVideoShowsUntilItEndsOrIsSkipped(t *testing.T) {
	video, err := os.ReadFile("../../assets/video/testdata/counter.mpg")
	if err != nil {
		t.Fatal(err)
	}
	g := newGame(t, "[waitclick][video visible=true volume=50][playvideo storage=clip.mpg][wv canskip=true]a")
	g.write("video/clip.mpg", string(video))
	for _, ending := range []string{"wait 9000", "key Enter\nwait 50"} {
		got := g.play("eval frame()\nkey Enter\nwait 300\neval frame()\neval waits()\n" + ending + "\neval text()")
		if got[0] == got[1] || got[2] != "busy at 1" || got[3] != "a" {
			t.Errorf("with %q, got %q", ending, got)
		}
	}
}

// FuzzTags gives every tag odd attributes. It may fail, but only with a message.
func FuzzTags(f *testing.F) {
	f.Add([]byte("seed"))
	f.Add([]byte{60, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 200, 100, 50, 25, 12, 6, 3, 1})
	values := []string{"", "0", "1", "2", "-1", "300", "-2000000000", "2000000000", "true", "base", "message0", "message1", "back", "boat", "bell", "*a", "f.x", "(1,1,9)"}
	names := tags.Names()
	f.Fuzz(func(t *testing.T, choices []byte) {
		pick := func(count int) (n int) {
			if len(choices) > 0 {
				n, choices = int(choices[0])%count, choices[1:]
			}
			return n
		}
		scenario := "*a\n[l]"
		for len(choices) > 0 {
			tag, _ := tags.Lookup(names[pick(len(names))])
			scenario += "\nword [" + tag.Name
			for _, attribute := range tag.Attributes {
				if n := pick(3 * len(values)); attribute.Required || n < len(values) {
					scenario += fmt.Sprintf(" %s=%q", attribute.Name, values[n%len(values)])
				}
			}
			scenario += "]"
		}
		g := newGame(t, scenario)
		g.write("Config.tjs", ";scWidth = 320;\n;scHeight = 240;")
		_, err := g.try(next + "key Down\n" + next + "key F5\nkey Escape\nkey Escape\n" + next + "wheel 1\nkey F9\nkey B\nwait 99")
		if err != nil && strings.Contains(err.Error(), "internal error") {
			t.Fatalf("%s\n%v", scenario, err)
		}
	})
}
