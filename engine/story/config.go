package story

import (
	"fmt"
	"image"
	"regexp"
	"strconv"

	"github.com/krkr/krkr/assets"
	"github.com/krkr/krkr/engine/native"
	"github.com/krkr/krkr/engine/story/look"
	"github.com/krkr/krkr/engine/story/stage"
	"github.com/krkr/krkr/layer/pixel"
)

const (
	configFile     = "Config.tjs"
	smallestScreen = 200
)

// config is the few settings of KAG3's Config.tjs that must be known before the first tag.
type config struct {
	size     image.Point
	title    string
	lineEnds bool
}

// readConfig picks the settings out without running the file, the rest of which is for KAG3's own classes.
func readConfig(files *assets.Storage) (config, error) {
	c := config{size: image.Pt(look.Width, look.Height)}
	if !files.Exists(configFile) {
		return c, nil
	}
	text, err := files.ReadText(configFile, "")
	if err != nil {
		return c, err
	}
	setting := regexp.MustCompile(`(?m)(?:^|\r)[ \t]*;?(?:\w+\.)?(scWidth|scHeight|title|ignoreCR)\s*=\s*(?:"([^"\n]*)"|([^;\s]*))`)
	for _, match := range setting.FindAllStringSubmatch(text, -1) {
		switch name, value := match[1], match[2]+match[3]; name {
		case "title":
			c.title = value
		case "ignoreCR":
			c.lineEnds = value == "false" || value == "0"
		default:
			side, err := strconv.Atoi(value)
			if err != nil || side < smallestScreen || side > stage.MaxSide {
				return c, fmt.Errorf("%s: %s must be a number from %d to %d, not %q", configFile, name, smallestScreen, stage.MaxSide, value)
			}
			if name == "scWidth" {
				c.size.X = side
			} else {
				c.size.Y = side
			}
		}
	}
	return c, nil
}

func blacken(env *native.Env) func(pixel.Canvas) (image.Rectangle, error) {
	return func(canvas pixel.Canvas) (image.Rectangle, error) {
		return env.Painter.Fill(canvas, canvas.Clip, pixel.AlphaMask), nil
	}
}
