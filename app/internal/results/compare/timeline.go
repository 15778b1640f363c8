package compare

import (
	"fmt"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

func (p *Page) hasTimeline() bool { return p.hasRoomFor(Timeline) && p.comparison.HasTimeline() }

// drawTimeline takes the foot of a box for each track's IoU through time, and returns the rest.
func (p *Page) drawTimeline(box geom.Rect) geom.Rect {
	if !p.hasTimeline() {
		return box
	}

	const plotHeight, labelWidth = 4.5, 2.6 // in ems
	line := p.lineHeight(faintText)
	title := faintText.of("Time, as a share of each respondent's own rounds, moves or seconds")
	axis := geom.Rect{Min: geom.Pt(box.Min.X+p.em(labelWidth), box.Max.Y), Max: box.Max}
	axis.Min.Y -= line + p.heightOf(axis.Size().X, title)
	plot := rect(axis.Min.X, axis.Min.Y-p.em(plotHeight), axis.Size().X, p.em(plotHeight))

	above := box
	above.Max.Y = plot.Min.Y - p.em(panelGap)
	if p.view.Withheld {
		return above
	}

	left := geom.Rect{Min: geom.Pt(box.Min.X, plot.Min.Y), Max: geom.Pt(plot.Min.X-p.em(0.3), plot.Max.Y)}
	p.labelScores(left)
	p.labelTimes(axis)
	p.writeAtFoot(axis, title)

	p.timeline = plot
	scene := p.timelineScene(timelinePlot{size: plot.Size()})
	p.Insets = append(p.Insets, render.Inset{Box: plot, View: geom.Scaling(1), Pen: p.em(1) / 14, Scene: scene})
	return above
}

func (p *Page) labelScores(column geom.Rect) {
	style := faintText
	style.alignRight = true
	step := (column.Size().Y - p.lineHeight(style)) / 2
	for _, label := range []string{"IoU 1", "0.5", "0"} {
		p.writeLine(column, style, label)
		column.Min.Y += step
	}
}

// timeTicks are the times that the axis marks.
var timeTicks = []float64{0, 0.25, 0.5, 0.75, 1}

// labelTimes centres each label on its tick, but keeps those at the ends within the row.
func (p *Page) labelTimes(row geom.Rect) {
	for _, at := range timeTicks {
		label := fmt.Sprintf("%.0f%%", 100*at)
		width := p.textIn(faintText, label).Measure()

		place := row
		place.Min.X = min(max(row.Min.X+at*row.Size().X-width/2, row.Min.X), row.Max.X-width)
		p.writeLine(place, faintText, label)
	}
}

// timelineScene has each curve in its track's pen, and a cursor at the view's time.
func (p *Page) timelineScene(plot timelinePlot) render.Scene {
	colours := p.view.Palette
	scene := render.Scene{{
		Polygons: []geom.Polygon{geom.Rect{Max: plot.size}.Polygon()},
		Style:    render.Style{Fill: colours.Paper, Stroke: colours.Faint, Width: 1},
	}}

	rules := []geom.Polygon{{plot.point(0, 0.5), plot.point(1, 0.5)}}
	for _, at := range timeTicks[1 : len(timeTicks)-1] {
		rules = append(rules, geom.Polygon{plot.point(at, 0), plot.point(at, 1)})
	}
	faint := render.Style{Stroke: mixed(colours.Paper, colours.Faint, 0.3), Width: 1}
	scene = append(scene, render.Layer{Polygons: rules, Style: faint})

	for i, track := range p.comparison.Tracks {
		pen := p.penOf(i)
		pen.Width = 2
		scene = append(scene, render.Layer{Polygons: plot.curve(track), Style: pen})
	}

	cursor := geom.Polygon{plot.point(p.view.At, -1), plot.point(p.view.At, 2)} // the inset clips it
	pen := render.Style{Stroke: colours.Text, Width: 2.5}
	return append(scene, render.Layer{Polygons: []geom.Polygon{cursor}, Style: pen})
}

// IsOnTimeline reports whether a point of the page is on the timeline's curves.
func (p *Page) IsOnTimeline(at geom.Point) bool { return isIn(p.timeline, at) }

// TimeAt returns the time, from 0 to 1, that the timeline has nearest to an x of the page.
func (p *Page) TimeAt(x float64) float64 {
	at := (x - p.timeline.Min.X) / p.timeline.Size().X
	return min(max(at, 0), 1)
}

// timelinePlot maps time and IoU to the pixels of a box.
type timelinePlot struct{ size geom.Point }

func (plot timelinePlot) point(at, iou float64) geom.Point {
	const marginX, marginY = 2, 3
	x := marginX + (plot.size.X-2*marginX)*at
	y := plot.size.Y - marginY - (plot.size.Y-2*marginY)*iou
	return geom.Pt(x, y)
}

// curve returns the lines of a staircase: level until a frame, and then straight to its IoU.
func (plot timelinePlot) curve(t *Track) []geom.Polygon {
	var lines []geom.Polygon
	var drawnUntil float64
	stepTo := func(at, iou float64) {
		start := plot.point(drawnUntil, t.FrameAt(drawnUntil).IoU)
		end := plot.point(at, iou)
		corner := geom.Pt(end.X, start.Y)
		lines = append(lines, geom.Polygon{start, corner}, geom.Polygon{corner, end})
		drawnUntil = at
	}

	shortestStep := 2 / plot.size.X // a drag has many frames to a pixel
	last := len(t.Frames) - 1
	for i := 1; i <= last; i++ {
		frame := t.Frames[i]
		if frame.At-drawnUntil > shortestStep || i == last {
			stepTo(frame.At, frame.IoU)
		}
	}
	stepTo(1, t.Frames[last].IoU)
	return lines
}
