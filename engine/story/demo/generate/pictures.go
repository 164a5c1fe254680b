package main

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
)

const (
	width, height = 1280, 720
	horizon       = 400
	lampX, lampY  = 1040, 118
)

// hour is the light on the coast.
type hour struct {
	sky, sea         []uint32
	light, cloud     uint32
	far, rock, tower uint32
	sunX, sunY, sunR float64
	stars            int
}

func dusk() hour {
	return hour{
		sky: []uint32{0x1b2152, 0x4b3a7c, 0xb85f86, 0xffb074}, sea: []uint32{0xc9788a, 0x4d3f7a, 0x171c44},
		light: 0xffe0a3, cloud: 0xf08f8a, far: 0x6d4578, rock: 0x1f1b3d, tower: 0xe9b9b0, sunX: 560, sunY: 372, sunR: 46, stars: 40,
	}
}

func night() hour {
	return hour{
		sky: []uint32{0x050818, 0x0c1538, 0x172a58, 0x2c4a7c}, sea: []uint32{0x223c6a, 0x101d42, 0x060a1e},
		light: 0xdce8ff, cloud: 0x33507f, far: 0x14224a, rock: 0x070a1c, tower: 0x6f83b0, sunX: 520, sunY: 120, sunR: 30, stars: 320,
	}
}

func dawn() hour {
	return hour{
		sky: []uint32{0x4f8fcb, 0x8cbfe0, 0xf1dccb, 0xffdca6}, sea: []uint32{0xcfd9d2, 0x5e9fbd, 0x24587f},
		light: 0xfffae6, cloud: 0xffffff, far: 0x8fa3bd, rock: 0x2d4458, tower: 0xfff6ea, sunX: 640, sunY: 290, sunR: 38,
	}
}

func coast(h hour) image.Image {
	c, chance := newCanvas(width, height), rand.New(rand.NewPCG(7, 7))
	random := func(from, to float64) float64 { return from + chance.Float64()*(to-from) }
	light := rgb(h.light)
	c.wash(downward(0, horizon, h.sky...))
	c.glow(h.sunX, h.sunY, 430, light.faded(0.55))
	c.oval(solid(light), h.sunX, h.sunY, h.sunR, h.sunR)
	for range 9 {
		x, y, length := random(0, width), random(150, 340), random(90, 220)
		c.oval(solid(rgb(h.cloud).faded(0.28)), x, y, length, random(5, 11))
		c.oval(solid(rgb(h.cloud).faded(0.22)), x+length/2, y+9, length*0.8, random(3, 7))
	}
	c.fill(solid(rgb(h.far)), "M 0 401 L 0 338 C 60 318 110 330 160 352 210 346 260 378 380 401 M 700 401 C 770 380 820 368 900 372 L 960 401")
	c.box(downward(horizon, height, h.sea...), 0, horizon, width, height-horizon)
	for range 260 {
		near := math.Pow(chance.Float64(), 1.8)
		y := horizon + 3 + near*(height-horizon)
		c.oval(solid(light.faded(random(0.15, 0.6)*(1-near))), h.sunX+chance.NormFloat64()*(22+near*110), y, random(6, 26)*(1+2*near), 0.7+near*1.5)
		c.oval(solid(light.faded(0.07)), random(0, width), y, random(14, 50)*(1+2*near), 0.7+near*1.3)
	}
	for range h.stars {
		y, size := chance.Float64()*chance.Float64()*330, 0.6+math.Pow(chance.Float64(), 5)*1.4
		c.oval(solid(rgb(0xffffff).faded((1-y/330)*random(0.3, 1))), random(0, width), y, size, size)
	}
	lighthouse(c, h)
	return c
}

func lighthouse(c canvas, h hour) {
	rock, wall := rgb(h.rock), rgb(h.tower)
	band := wall.toward(rgb(0x9c2438), 0.7).toward(rock, 0.3)
	c.box(across(1080, 1190, wall.toward(rock, 0.35), wall.toward(rock, 0.7)), 1080, 318, 104, 60)
	c.fill(solid(band.toward(rock, 0.5)), "M 1072 320 L 1096 290 1170 290 1194 320")
	c.box(solid(rgb(0xffd27f)), 1112, 332, 13, 17)
	c.box(solid(rgb(0xffd27f)), 1146, 332, 13, 17)
	c.fill(across(1010, 1080, wall, wall.toward(rock, 0.65)), "M 1018 146 L 1062 146 1078 380 1002 380")
	c.fill(across(1010, 1080, band, band.toward(rock, 0.65)), "M 1015 190 L 1065 190 1068 232 1012 232 M 1009 276 L 1071 276 1074 320 1006 320")
	c.box(solid(wall.faded(0.45)), 1023, 102, 34, 36)
	c.fill(solid(rock), "M 1006 138 L 1074 138 1066 149 1014 149 M 1016 104 C 1022 86 1034 82 1038 80 L 1040 64 1042 80 C 1046 82 1058 86 1064 104")
	for _, x := range []float64{1022, 1039, 1056} {
		c.box(solid(rock), x, 102, 2, 38)
	}
	c.box(solid(rock), 1007, 126, 66, 1.5)
	c.box(solid(rock), 1036, 246, 8, 15)
	c.fill(solid(rock.toward(rgb(h.far), 0.4)), "M 790 560 L 838 500 872 488 900 430 938 408 960 374 C 1040 356 1180 360 1280 344 L 1280 600")
	c.fill(solid(rock), "M 700 720 L 770 640 850 606 890 530 950 496 984 420 1020 384 C 1100 366 1200 378 1280 362 L 1280 720 M 0 720 L 0 610 C 90 590 200 630 280 660 L 420 720")
}

// keeper is Mina, in her oilskin, with a lantern.
func keeper() image.Image {
	c := newCanvas(420, 600)
	skin, hair, dark := rgb(0xffdfc8), rgb(0x43304f), solid(rgb(0x2b2140))
	coat, scarf := across(90, 330, rgb(0xd08a2e), rgb(0xffcc5c)), across(120, 300, rgb(0x9c2f48), rgb(0xe0565c))
	c.fill(solid(hair.toward(rgb(0), 0.25)), "M 200 34 C 120 34 104 100 108 160 110 200 96 226 84 244 130 262 270 262 304 240 292 216 290 196 292 156 296 96 276 34 200 34")
	c.fill(coat, "M 170 232 C 130 244 104 256 96 300 L 62 600 332 600 304 300 C 296 256 268 244 230 232")
	c.fill(solid(rgb(0x8a5420).faded(0.5)), "M 206 270 L 210 270 214 600 210 600 M 126 330 L 130 330 116 600 110 600")
	for y := 340.0; y < 600; y += 62 {
		c.oval(solid(rgb(0x6b4020)), 226, y, 6, 6)
	}
	c.box(solid(skin.toward(rgb(0xc98a78), 0.5)), 182, 196, 36, 40)
	c.fill(scarf, "M 148 222 C 180 240 222 240 254 220 266 232 266 250 256 260 220 280 180 278 144 260 136 248 138 232 148 222")
	c.fill(solid(rgb(0xa8364c)), "M 152 258 L 188 270 C 182 310 176 346 160 384 L 124 370 C 142 334 150 300 152 258")
	c.fill(solid(skin), "M 132 120 C 132 60 270 60 270 120 272 172 244 206 202 216 160 206 130 172 132 120")
	for _, x := range []float64{171, 233} {
		c.oval(solid(rgb(0xff8f88).faded(0.35)), x+(x-202)/4, 175, 14, 7)
		c.oval(solid(rgb(0xffffff)), x, 149, 13, 13)
		c.oval(downward(136, 164, 0x20304f, 0x3f8f9f), x+1, 149, 10, 14)
		c.oval(dark, x+1, 148, 4.5, 7)
		c.oval(solid(rgb(0xffffff)), x+5, 143, 3.2, 3.2)
		c.fill(dark, "M %f 144 C %f 128 %f 128 %f 144 %f 135 %f 135 %[1]f 144", x-17, x-10, x+10, x+17, x+9, x-9)
	}
	c.fill(solid(rgb(0xb0545a)), "M 190 187 C 198 192 207 192 215 186 210 198 196 198 190 187")
	c.oval(solid(rgb(0xe0a28e)), 204, 171, 1.8, 2.4)
	c.fill(across(110, 290, hair, rgb(0x6f4a66)), "M 200 36 C 130 36 112 96 118 150 120 180 126 200 140 216 136 180 138 140 150 108 "+
		"L 156 128 C 166 118 174 104 180 90 182 106 188 120 198 132 208 118 214 104 218 90 226 106 236 118 248 126 L 252 106 "+
		"C 264 140 266 180 260 216 276 198 282 178 284 148 288 94 268 36 200 36")
	c.fill(across(110, 290, rgb(0x24406b), rgb(0x3f6f9c)), "M 116 92 C 112 30 170 12 206 14 250 14 292 40 286 92 240 62 164 62 116 92")
	c.fill(solid(rgb(0xf2e9d8)), "M 114 80 C 164 48 240 48 288 80 L 288 98 C 240 68 164 68 114 98")
	c.fill(across(250, 370, rgb(0xe6a53c), rgb(0xffdc80)), "M 268 262 C 304 266 312 310 322 346 L 338 300 374 314 C 366 360 356 410 326 412 292 412 270 330 268 262")
	c.oval(solid(skin), 358, 296, 19, 19)
	c.box(dark, 358, 308, 3, 26)
	c.box(downward(346, 404, 0xfff6d0, 0xffb84d), 339, 346, 42, 58)
	c.fill(dark, "M 332 348 L 348 330 372 330 388 348 M 334 402 L 386 402 382 412 338 412")
	c.box(dark, 337, 346, 3, 58)
	c.box(dark, 380, 346, 3, 58)
	c.glow(360, 376, 60, rgb(0xfff3c0))
	return c
}

func boat() image.Image {
	c := newCanvas(140, 130)
	c.fill(across(20, 120, rgb(0xaab4d4), rgb(0xfff2dc)), "M 72 6 C 96 40 112 70 118 98 L 72 98 M 66 22 L 66 98 22 98 C 40 76 56 50 66 22")
	c.box(solid(rgb(0x1a1630)), 68, 2, 2.5, 104)
	c.fill(solid(rgb(0x1a1630)), "M 8 102 L 134 100 C 128 114 120 120 112 122 L 30 122 C 20 118 12 112 8 102")
	c.glow(120, 96, 18, rgb(0xffd27f))
	return c
}

func beam() image.Image {
	c, light := newCanvas(width, 420), rgb(0xffeab0)
	c.wash(func(x, y float64) ink {
		far := lampX - x
		off := math.Abs(y-lampY-far*0.11) / (10 + max(far, 0)*0.15)
		return light.faded(unit(far/12) * unit((1-off)*2.2) * 0.62 * unit(1-far/1150))
	})
	c.glow(lampX, lampY, 116, light)
	c.oval(solid(rgb(0xffffff)), lampX, lampY, 10, 12)
	return c
}

func rule(level func(x, y float64) float64) image.Image {
	gray := image.NewGray(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			gray.SetGray(x, y, color.Gray{uint8(255 * unit(level(float64(x), float64(y))))})
		}
	}
	return gray
}

func tide(x, y float64) float64 { return 0.04 + 0.92*x/width + 0.04*math.Sin(y/46) }

func fromTheLamp(x, y float64) float64 { return math.Hypot(x-lampX, y-lampY) / 1210 }
