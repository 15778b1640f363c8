package decks

import (
	"cmp"
	"fmt"
	"slices"

	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

// MostMeans is how many rows of a chart a room can still read.
const MostMeans = 10

// Where a chart's parts are, in the slide's pixels.
const (
	namesWidth = 400
	axisLeft   = cardMargin + namesWidth + 32
	axisRight  = 1070
	axisY      = 620
)

func (c *card) addChart(caption string, chart results.Chart) {
	const tallestRow = 120
	width := slideSize.X - 2*cardMargin

	heading := render.Text{Text: cmp.Or(caption, chart.Title), Size: 44, Bold: true, Colour: c.colours.Text}
	top := c.write(fitted(heading, geom.Pt(width, 90)), geom.Pt(cardMargin, 32)) + 16

	rows := float64(max(len(chart.Means), 1))
	rowHeight := min((axisY-top)/rows, tallestRow)
	top += (axisY - top - rows*rowHeight) / 2
	bottom := top + rows*rowHeight
	c.addAxis(top, bottom)

	sameN := !slices.ContainsFunc(chart.Means, func(m results.ChartMean) bool { return m.N != chart.Means[0].N })
	nameSize := 34.0
	for _, m := range chart.Means { // all names have the size of the one that has the least room
		name, _ := c.nameOf(m, !sameN, nameSize, rowHeight)
		nameSize = name.style.Size
	}

	for i, m := range chart.Means {
		middle := top + (float64(i)+0.5)*rowHeight
		name, details := c.nameOf(m, !sameN, nameSize, rowHeight)
		between := c.write(name, geom.Pt(cardMargin, middle-(name.height()+details.height())/2))
		c.write(details, geom.Pt(cardMargin, between))
		c.addMean(m, middle, rowHeight)
	}

	note := render.Text{Text: explanation(chart, caption != "", sameN), Size: 24, Colour: c.colours.Faint}
	c.write(fitted(note, geom.Pt(width, 44)), geom.Pt(cardMargin, axisY+48))
}

func explanation(chart results.Chart, withTitle, sameN bool) string {
	text := "Mean " + chart.Measure
	if slices.ContainsFunc(chart.Means, func(m results.ChartMean) bool { return m.Interval != nil }) {
		text += " with its 95% interval"
	}
	if sameN && len(chart.Means) > 0 {
		text += fmt.Sprintf(", n = %d each", chart.Means[0].N)
	}
	if slices.ContainsFunc(chart.Means, isUnanimous) {
		text += ". Where all scores are 0, or all 1, it allows for others that were not seen"
	}
	if withTitle {
		return chart.Title + ". " + text + "."
	}
	return text + "."
}

// isUnanimous reports whether a mean has the wide interval of a share that is none or all.
func isUnanimous(m results.ChartMean) bool {
	return m.Interval != nil && (m.Value == 0 || m.Value == 1) && m.Interval[1] > m.Interval[0]
}

func smallPrint(m results.ChartMean, withN bool) string {
	return phrase.Join("; ", m.Variant, m.Remark, phrase.If(withN, fmt.Sprintf("n = %d", m.N)))
}

// onAxis keeps to the axis, since a file's numbers may be out of range.
func onAxis(value float64) float64 { return axisLeft + min(max(value, 0), 1)*(axisRight-axisLeft) }

func (c *card) addAxis(top, bottom float64) {
	grid := c.colours.Faint
	grid.A = 70

	for _, value := range []float64{0, 0.25, 0.5, 0.75, 1} {
		x := onAxis(value)
		c.bar(geom.Pt(x, (top+bottom)/2), 1.5, bottom-top, grid)

		label := render.Text{Text: fmt.Sprint(value), Size: 24, Colour: c.colours.Faint}
		label.At = geom.Pt(x-label.Measure()/2, bottom+22)
		c.texts = append(c.texts, label)
	}
}

// nameOf fits a row's name, and the small print below it, into the row's height.
func (c *card) nameOf(m results.ChartMean, withN bool, size, rowHeight float64) (name, details paragraph) {
	room := 0.94 * rowHeight
	small := render.Text{Text: smallPrint(m, withN), Size: 22, Colour: c.colours.Faint}
	details = fitted(small, geom.Pt(namesWidth, 0.45*room))

	large := render.Text{Text: m.Name, Size: size, Bold: true, Colour: c.colours.Text}
	return fitted(large, geom.Pt(namesWidth, room-details.height())), details
}

func (c *card) addMean(m results.ChartMean, middle, rowHeight float64) {
	radius := min(14, rowHeight/4)

	if m.Interval != nil {
		low, high := onAxis(m.Interval[0]), onAxis(m.Interval[1])
		c.bar(geom.Pt((low+high)/2, middle), high-low, radius/2, m.Colour)
		c.bar(geom.Pt(low, middle), 4, 2*radius, m.Colour)
		c.bar(geom.Pt(high, middle), 4, 2*radius, m.Colour)
	}
	c.fill(render.Disc(geom.Pt(onAxis(m.Value), middle), radius, 32), m.Colour)

	c.texts = append(c.texts, render.Text{
		At:   geom.Pt(slideSize.X-cardMargin, middle),
		Text: fmt.Sprintf("%.3f", m.Value), Size: min(40, 0.7*rowHeight),
		Bold: true, Right: true, Colour: c.colours.Text,
	})
}
