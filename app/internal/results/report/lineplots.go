package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"tangram-workbench/app/internal/phrase"
)

// series is a respondent's values. Its name is the row's label.
type series struct {
	name   string
	values []float64
}

// linesChart has a line for each series, on a y axis from 0 to 1.
type linesChart struct {
	xTitle, yTitle string
	// ticks are those of the x axis, which goes from the first to the last.
	ticks    []tick
	series   []series
	pointsOf func(series) []point
	dotted   bool
}

func (c linesChart) draw(pens pens) *drawing {
	const left, right, top, bottom = 28, plotWidth - 16, 24, 184

	d := &drawing{width: plotWidth}
	x := axis{least: c.ticks[0].value, most: c.ticks[len(c.ticks)-1].value, from: left, to: right}
	y := axis{most: 1, from: bottom, to: top}

	d.write(point{plotMargin, plotMargin + lineHeight/2}, atStart, c.yTitle)
	for _, t := range ticksUpTo(1, 5) {
		at := y.place(t.value)
		d.stroke(gridPen, point{left, at}, point{right, at})
		d.write(point{left - 5, at}, atEnd, t.text)
	}
	below := d.addXAxis(x, c.ticks, top, bottom)
	below = d.addAxisTitle(c.xTitle, left, right, below)

	for _, s := range slices.Backward(c.series) { // the baselines come last, and lie underneath
		var points []point
		for _, p := range c.pointsOf(s) {
			at := point{x.place(p.x), y.place(p.y)}
			points = append(points, at)
			if c.dotted {
				d.addDot(at, 1.8, pens.of(s.name).colour)
			}
		}
		if len(points) > 1 {
			d.stroke(pens.of(s.name), points...)
		}
	}

	d.height = math.Ceil(c.addLegend(d, pens, left, below+plotMargin) + plotMargin)
	return d
}

// addLegend stands below the axes, where it covers nothing, in as many columns as fit. It returns where it ends.
func (c linesChart) addLegend(d *drawing, pens pens, left, top float64) float64 {
	const sample, gap = 26, 5

	room := plotWidth - plotMargin - left
	var widest float64
	for _, s := range c.series {
		widest = max(widest, textWidth(pens.titleOf(s.name), labelSize))
	}
	columns := max(int(room/(sample+3*gap+widest)), 1)
	columnWidth := room / float64(columns)

	for row := range slices.Chunk(c.series, columns) {
		var height float64
		for i, s := range row {
			start := point{left + columnWidth*float64(i), top + lineHeight/2}
			name := wrapped(pens.titleOf(s.name), columnWidth-sample-gap)
			d.stroke(pens.of(s.name), start, point{start.x + sample, start.y})
			d.write(point{start.x + sample + gap, start.y}, atStart, name...)
			height = max(height, heightOf(name))
		}
		top += height + 1
	}
	return top
}

// roundsPlot takes curves whose last value is the final one.
func roundsPlot(title, metric string, curves []series) Plot {
	rounds := 1
	for _, c := range curves {
		rounds = max(rounds, len(c.values)-1)
	}

	var ticks []tick
	step := 1 + rounds/20
	for round := 1; round+step <= rounds+1; round += step {
		ticks = append(ticks, tick{value: float64(round), text: strconv.Itoa(round)})
	}
	ticks = append(ticks, tick{value: float64(rounds + 1), text: "final"})

	pointsOf := func(c series) []point {
		var points []point
		for i, v := range c.values {
			round := i + 1
			if round == len(c.values) {
				round = rounds + 1
			}
			points = append(points, point{float64(round), v})
		}
		return heldUntil(points, float64(rounds))
	}

	chart := linesChart{
		xTitle:   "Round",
		yTitle:   "Mean " + metric + " of the answer kept so far",
		ticks:    ticks,
		series:   curves,
		pointsOf: pointsOf,
		dotted:   true,
	}
	return Plot{Topic: Refinement, Title: phrase.Capitalised(title), draw: chart.draw}
}

// heldUntil keeps a curve with fewer rounds than the others level up to the last round, before its final point.
func heldUntil(points []point, lastRound float64) []point {
	final := len(points) - 1
	if final < 1 || points[final-1].x == lastRound {
		return points
	}
	return slices.Insert(points, final, point{lastRound, points[final-1].y})
}

// distributionPlot shows the share of answers up to each value.
func distributionPlot(title, quantity string, all []series) Plot {
	const steps = 200

	var sorted []series
	var pooled []float64
	for _, s := range all {
		values := where(s.values, func(v float64) bool { return !math.IsNaN(v) })
		slices.Sort(values)
		if len(values) > 0 {
			sorted = append(sorted, series{name: s.name, values: values})
		}
		pooled = append(pooled, values...)
	}
	slices.Sort(pooled)

	ticks := ticksFor(pooled)
	end := ticks[len(ticks)-1].value
	if beyond := len(pooled) - countUpTo(pooled, end); beyond > 0 {
		quantity += fmt.Sprintf(" (beyond the axis: %d of %d answers)", beyond, len(pooled))
	}

	pointsOf := func(s series) []point {
		points := []point{{0, 0}}
		for step := range steps + 1 {
			x := end * float64(step) / steps
			reached := float64(countUpTo(s.values, x)) / float64(len(s.values))
			if before := points[len(points)-1].y; reached > before || step == steps {
				points = append(points, point{x, before}, point{x, reached})
			}
		}
		return points
	}

	chart := linesChart{
		xTitle:   phrase.Capitalised(quantity),
		yTitle:   "Share of answers at or below",
		ticks:    ticks,
		series:   sorted,
		pointsOf: pointsOf,
	}
	return Plot{Topic: Errors, Title: "Distribution of " + withSmallInitial(title), draw: chart.draw}
}

// limitSlack is how far a value may pass a limit, and still count as being at it.
const limitSlack = 1e-9

func countUpTo(sorted []float64, limit float64) int {
	n, _ := slices.BinarySearch(sorted, limit+limitSlack)
	return n
}

// ticksFor ends at a round number that takes in nearly all the values, so that a wild answer flattens nothing.
func ticksFor(sorted []float64) []tick {
	// No angle is further off than this, and a position or a size that is has left the canvas far behind.
	const halfTurn = 180

	plausible := sorted[:countUpTo(sorted, halfTurn)]
	var reach float64
	if len(plausible) > 0 {
		nearlyAll := plausible[(len(plausible)-1)*95/100]
		reach = plausible[countUpTo(plausible, 2*max(nearlyAll, 1))-1]
	}

	for _, end := range []float64{1, 2, 5, 10, 15, 25, 50} {
		if reach < end+limitSlack {
			return ticksUpTo(end, 5)
		}
	}
	if reach <= halfTurn/2 {
		return ticksUpTo(halfTurn/2, 6)
	}
	return ticksUpTo(halfTurn, 4)
}

// withSmallInitial leaves "IoU" as it is.
func withSmallInitial(s string) string {
	if strings.HasPrefix(s, "IoU") {
		return s
	}
	first, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToLower(first)) + s[size:]
}
