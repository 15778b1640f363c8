package report

import (
	"math"
	"slices"
)

type plottedMean struct {
	// name is the row's label.
	name      string
	ours      Cell
	published *float64
}

// panel has a mean for each row of its chart. That of a row with no answers has no value.
type panel struct {
	title string
	means []plottedMean
}

// meansChart gives each mean a dot with its interval, and a cross for the published value.
type meansChart struct {
	metric string
	panels []panel
}

func meansPlot(title, metric string, means []plottedMean) Plot {
	chart := meansChart{metric: metric, panels: []panel{{means: means}}}
	return Plot{Topic: Refinement, Title: title, draw: chart.draw}
}

// Sizes, in points.
const (
	widestName = 170
	panelGap   = 14
	rowGap     = 3.5
)

func (c meansChart) draw(pens pens) *drawing {
	const mostAcross = 4

	var namesWidth float64
	for _, m := range c.panels[0].means {
		for _, part := range wrapped(pens.titleOf(m.name), widestName) {
			namesWidth = max(namesWidth, textWidth(part, labelSize))
		}
	}
	left := plotMargin + namesWidth + panelGap
	right := float64(plotWidth - 2*plotMargin)

	bands := math.Ceil(float64(len(c.panels)) / mostAcross)
	across := math.Ceil(float64(len(c.panels)) / bands)
	panelWidth := (right - left - panelGap*(across-1)) / across

	d := &drawing{width: plotWidth}
	var bottom float64
	for panels := range slices.Chunk(c.panels, int(across)) {
		bottom = band{panels: panels, left: left, panelWidth: panelWidth}.draw(d, pens, bottom+plotMargin)
	}

	d.height = math.Ceil(d.addAxisTitle(c.axisTitle(), left, right, bottom) + plotMargin)
	return d
}

func (c meansChart) axisTitle() string {
	title := "Mean " + c.metric + ", with its 95% interval"
	if slices.ContainsFunc(c.panels[0].means, func(m plottedMean) bool { return m.published != nil }) {
		title += "; × is published by " + tangramPapers
	}
	return title
}

// band is the panels that stand side by side, and share the names at their left.
type band struct {
	panels           []panel
	left, panelWidth float64
}

func (b band) axis(i int) axis {
	from := b.left + float64(i)*(b.panelWidth+panelGap)
	return axis{most: 1, from: from, to: from + b.panelWidth}
}

// draw returns where the band ends.
func (b band) draw(d *drawing, pens pens, top float64) float64 {
	top = b.addTitles(d, top)

	// The grid goes underneath, but its height is known only after the rows.
	var rows drawing
	bottom := top
	for row, m := range b.panels[0].means {
		if !slices.ContainsFunc(b.panels, func(p panel) bool { return p.means[row].ours.Value != nil }) {
			continue
		}

		name := wrapped(pens.titleOf(m.name), widestName)
		height := heightOf(name) + rowGap
		middle := bottom + height/2
		d.write(point{plotMargin, bottom + (rowGap+lineHeight)/2}, atStart, name...)
		for i, p := range b.panels {
			x := b.axis(i)
			d.stroke(gridPen, point{x.from, middle}, point{x.to, middle})
			rows.addMean(p.means[row], x, middle, pens.of(m.name))
		}
		bottom += height
	}

	var end float64
	for i := range b.panels {
		end = d.addXAxis(b.axis(i), b.ticks(), top, bottom)
	}
	d.lines = append(d.lines, rows.lines...)
	d.dots = append(d.dots, rows.dots...)
	return end
}

func (b band) ticks() []tick {
	const roomForFifths = 110
	if b.panelWidth < roomForFifths {
		return ticksUpTo(1, 2)
	}
	return ticksUpTo(1, 5)
}

// addTitles returns where the longest ends.
func (b band) addTitles(d *drawing, top float64) float64 {
	bottom := top
	for i, p := range b.panels {
		if p.title != "" {
			x := b.axis(i)
			bottom = max(bottom, d.addAxisTitle(p.title, x.from-panelGap/4, x.to+panelGap/4, top)+2)
		}
	}
	return bottom
}

func (d *drawing) addMean(m plottedMean, x axis, y float64, own pen) {
	const arm = 2.5

	if m.ours.Value == nil {
		return
	}
	d.addDot(point{x.place(*m.ours.Value), y}, 2.2, own.colour)

	if m.ours.Interval != nil {
		solid := pen{colour: own.colour, width: 1}
		low, high := x.place(m.ours.Interval[0]), x.place(m.ours.Interval[1])
		d.stroke(solid, point{low, y}, point{high, y})
		d.stroke(solid, point{low, y - arm}, point{low, y + arm})
		d.stroke(solid, point{high, y - arm}, point{high, y + arm})
	}
	if m.published != nil {
		cross := pen{colour: inkColour, width: 0.9}
		at := x.place(*m.published)
		d.stroke(cross, point{at - arm, y - arm}, point{at + arm, y + arm})
		d.stroke(cross, point{at - arm, y + arm}, point{at + arm, y - arm})
	}
}
