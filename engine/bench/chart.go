package bench

import (
	"fmt"
	"html"
	"io"
	"strings"
)

// The layout of a chart, in pixels.
const (
	chartWidth, chartMargin = 760, 20
	labelWidth, longestBar  = 120, 520
	lineHeight, barHeight   = 20, 14
)

// WriteChart draws the report as an SVG bar chart, with a panel for each scene and number of threads.
// Each scene has a scale of its own, as their rates differ a hundredfold.
func (r *Report) WriteChart(w io.Writer) error {
	const splitColor, unsplitColor, sweepColor = "#2369bd", "#8a8f98", "#8fb8e6"
	fastest := map[string]float64{}
	for _, result := range r.Results {
		for _, m := range append([]Measurement{result.Split, result.Unsplit}, result.Sweep...) {
			fastest[result.Scene] = max(fastest[result.Scene], m.FPS)
		}
	}

	var body strings.Builder
	y := chartMargin
	line := func(weight, text string) {
		y += lineHeight
		fmt.Fprintf(&body, `<text x="%d" y="%d" font-weight="%s">%s</text>`+"\n", chartMargin, y, weight, html.EscapeString(text))
	}
	line("bold", "Frames per second, split and unsplit")
	line("normal", r.machine())
	for _, result := range r.Results {
		bar := func(label, color string, fps float64) {
			line("normal", label)
			const left = chartMargin + labelWidth
			length := longestBar * fps / fastest[result.Scene]
			fmt.Fprintf(&body, `<rect x="%d" y="%d" width="%.1f" height="%d" fill="%s"/><text x="%.1f" y="%d">%.0f</text>`+"\n",
				left, y-barHeight+2, length, barHeight, color, left+length+6, y, fps)
		}
		y += lineHeight / 2
		line("bold", fmt.Sprintf("%s, %d-thread: %.2fx", result.Scene, result.Threads, result.Ratio))
		bar("split", splitColor, result.Split.FPS)
		bar("unsplit", unsplitColor, result.Unsplit.FPS)
		for _, m := range result.Sweep {
			bar(fmt.Sprintf("%d-row stripes", m.StripeHeight), sweepColor, m.FPS)
		}
	}
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">
<rect width="100%%" height="100%%" fill="white"/>
%s</svg>
`, chartWidth, y+chartMargin, body.String())
	return err
}
