package compare

import (
	"math"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

// drawTimeline takes the foot of a box for each track's IoU through time, and returns the rest.
// It takes nothing if nothing moves, or the scores are withheld.
func (p *Page) drawTimeline(box geom.Rect) geom.Rect {
	if !p.comparison.HasTimeline() || p.view.Withheld {
		return box
	}
	box.Max.Y -= p.em(5)
	foot := rect(box.Min.X, box.Max.Y+p.em(0.5), box.Size().X, p.em(4.5))

	line := p.lineHeight(faintText)
	p.write(foot, faintText, "IoU 1")
	p.write(rect(foot.Min.X, foot.Max.Y-line, foot.Size().X, line), faintText, "IoU 0")

	p.timeline = foot
	p.timeline.Min.X += math.Round(p.em(3))
	scene := p.timelineScene(timelinePlot{size: p.timeline.Size()})
	p.Insets = append(p.Insets, render.Inset{Box: p.timeline, View: geom.Scaling(1), Scene: scene})
	return box
}

// timelineScene has each curve in its ghost's colour and dash, and a cursor at the view's time.
func (p *Page) timelineScene(plot timelinePlot) render.Scene {
	colours := p.view.Palette
	scene := render.Scene{{
		Polygons: []geom.Polygon{geom.Rect{Max: plot.size}.Polygon()},
		Style:    render.Style{Fill: colours.Paper, Stroke: colours.Faint, Width: 1},
	}}

	for i, track := range p.comparison.Tracks {
		pen := colours.Ghost(i, false)
		pen.Width = 1.6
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
