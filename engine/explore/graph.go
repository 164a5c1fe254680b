package explore

import (
	"fmt"
	"strings"
)

// The graph's measures, in pixels.
const (
	boxWidth, boxHeight = 190, 44
	columnStep, rowStep = 220, 120
	margin              = 30
	longestCaption      = 26
)

// graph is the routes, laid out in rows by their distance from the start.
type graph struct {
	Width, Height int
	Boxes         []*box
	Arrows        []arrow
}

type box struct {
	*Node
	X, Y            int
	Title, Subtitle string
}

type arrow struct {
	Path, Text, Caption string
	X, Y                int
	Back                bool
}

func layOut(start *Node) graph {
	var g graph
	boxes := map[*Node]*box{start: newBox(start)}
	var rows [][]*box
	for row := []*box{boxes[start]}; len(row) > 0; {
		rows, g.Boxes, g.Width = append(rows, row), append(g.Boxes, row...), max(g.Width, len(row)*columnStep+2*margin)
		var below []*box
		for _, b := range row {
			for _, option := range b.Options {
				for _, next := range option.LeadsTo {
					if boxes[next] == nil {
						boxes[next] = newBox(next)
						below = append(below, boxes[next])
					}
				}
			}
		}
		row = below
	}
	for y, row := range rows {
		for x, b := range row {
			b.X, b.Y = (g.Width-len(row)*columnStep+columnStep-boxWidth)/2+x*columnStep, margin+y*rowStep
		}
	}
	g.Height = len(rows)*rowStep - rowStep + boxHeight + 2*margin
	for _, b := range g.Boxes {
		texts, targets := map[*Node][]string{}, []*Node{}
		for _, option := range b.Options {
			for _, next := range option.LeadsTo {
				if texts[next] = append(texts[next], option.Text); len(texts[next]) == 1 {
					targets = append(targets, next)
				}
			}
		}
		for _, next := range targets {
			g.Arrows = append(g.Arrows, newArrow(b, boxes[next], strings.Join(texts[next], " / ")))
		}
	}
	return g
}

func newBox(n *Node) *box {
	if n.Kind == Start {
		return &box{Node: n, Title: "start"}
	}
	return &box{Node: n, Title: clipped(n.Title()), Subtitle: clipped(n.Place.String())}
}

func newArrow(from, to *box, text string) arrow {
	a := arrow{Text: text, Caption: clipped(text), Back: to.Y <= from.Y}
	if a.Back {
		x1, y1, x2, y2 := from.X+boxWidth, from.Y+boxHeight*2/3, to.X+boxWidth, to.Y+boxHeight/3
		a.Path = fmt.Sprintf("M%d %dC%d %d %d %d %d %d", x1, y1, x1+50, y1, x2+50, y2, x2, y2)
		return a
	}
	x1, y1, x2, y2 := from.X+boxWidth/2, from.Y+boxHeight, to.X+boxWidth/2, to.Y
	a.Path = fmt.Sprintf("M%d %dC%d %d %d %d %d %d", x1, y1, x1, (y1+y2)/2, x2, (y1+y2)/2, x2, y2)
	a.X, a.Y = (x1+3*x2)/4, y2-24
	return a
}

func clipped(text string) string {
	if runes := []rune(text); len(runes) > longestCaption {
		return string(runes[:longestCaption-1]) + "…"
	}
	return text
}
