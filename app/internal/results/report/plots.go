package report

import (
	"image/color"
	"io"
	"math"
	"strconv"

	"tangram-workbench/app/internal/results"
)

// Plot is a chart, which is drawn only when it is written.
type Plot struct {
	Topic Topic
	Title string
	draw  func(pens) *drawing
	// pens are the whole report's, so that a respondent looks the same in every plot.
	pens pens
	// labelledTitle is as for a Table.
	labelledTitle string
}

// Write saves the plot as "svg", "pdf" or "png". A PNG has three pixels to the point.
func (p Plot) Write(w io.Writer, format string) error {
	switch format {
	case "svg":
		_, err := io.WriteString(w, p.svg())
		return err
	case "pdf":
		return p.draw(p.pens).pdf(w, p.Title)
	}
	return p.draw(p.pens).png(w)
}

func (p Plot) svg() string { return p.draw(p.pens).svg(p.Title) }

// Sizes, in points. A plot is as wide as the text of a page.
const (
	plotWidth  = 480
	plotMargin = 6
	tickLength = 3
)

// pens has how each row is drawn and named, by its label.
type pens struct {
	byLabel map[string]pen
	titles  titles
}

// pensOf gives each row its respondent's colour. Dashes, and then paler tints, tell apart those that share one.
func pensOf(rows []*results.Row) pens {
	dashes := [][]float64{nil, {6, 2.5}, {1.5, 2}, {7, 2, 1.5, 2}, {3, 3}, {12, 3}, {7, 2, 1.5, 2, 1.5, 2}}

	all := pens{byLabel: map[string]pen{}}
	taken := map[color.NRGBA]int{}
	for _, r := range rows {
		if _, has := all.byLabel[r.Label]; has { // it both places pieces and answers questions
			continue
		}

		n := taken[r.Colour()]
		taken[r.Colour()]++
		own := pen{colour: paler(r.Colour(), n/len(dashes)), width: 1.5, dashes: dashes[n%len(dashes)]}
		if r.IsPlainBaseline() {
			own.width = 1
		}
		all.byLabel[r.Label] = own
	}
	return all
}

// paler mixes in a fifth of white for each step, up to three.
func paler(c color.NRGBA, steps int) color.NRGBA {
	mix := func(v uint8) uint8 { return v + uint8(int(255-v)*(steps%4)/5) }
	return color.NRGBA{R: mix(c.R), G: mix(c.G), B: mix(c.B), A: c.A}
}

// of has a grey for what is no row, such as chance.
func (p pens) of(label string) pen {
	if own, ok := p.byLabel[label]; ok {
		return own
	}
	return pen{colour: rgb(0x868e96), width: 1}
}

func (p pens) titleOf(label string) string { return p.titles.in(label) }

func (b *builder) colourPlots() {
	shared := pensOf(b.rows)
	for i := range b.Plots {
		b.Plots[i].pens = shared
	}
}

// axis lays the values from least to most between two places.
type axis struct {
	least, most float64
	from, to    float64
}

// place keeps any value on the axis.
func (a axis) place(v float64) float64 {
	along := (v - a.least) / (a.most - a.least)
	if math.IsNaN(along) {
		return a.from
	}
	return a.from + min(max(along, 0), 1)*(a.to-a.from)
}

type tick struct {
	value float64
	text  string
}

// ticksUpTo goes from 0 in equal steps.
func ticksUpTo(end float64, steps int) []tick {
	var ticks []tick
	for i := range steps + 1 {
		v := end * float64(i) / float64(steps)
		ticks = append(ticks, tick{value: v, text: strconv.FormatFloat(v, 'g', 4, 64)})
	}
	return ticks
}

// addXAxis draws an axis at the bottom, with a grid up to the top, and returns where its numbers end.
func (d *drawing) addXAxis(x axis, ticks []tick, top, bottom float64) float64 {
	for _, t := range ticks {
		at := x.place(t.value)
		d.stroke(gridPen, point{at, top}, point{at, bottom})
		d.stroke(axisPen, point{at, bottom}, point{at, bottom + tickLength})
		d.write(point{at, bottom + tickLength + lineHeight/2 + 1}, atMiddle, t.text)
	}
	d.stroke(axisPen, point{x.from, bottom}, point{x.to, bottom})
	return bottom + tickLength + lineHeight + 3
}

// addAxisTitle centres a text below an axis, and returns where it ends.
func (d *drawing) addAxisTitle(title string, left, right, top float64) float64 {
	lines := wrapped(title, right-left)
	d.write(point{(left + right) / 2, top + lineHeight/2}, atMiddle, lines...)
	return top + heightOf(lines)
}
