package render

import (
	"math"

	"tangram-workbench/core/geom"
)

// lines returns the outlines or the hatching of the polygons, as thin shapes to fill.
func (s Style) lines(polygons geom.Region, page geom.Rect, pen float64) []geom.Polygon {
	marks := make([]geom.Polygon, 0, 4*len(polygons))
	for _, p := range polygons {
		if s.Hatch != 0 {
			marks = append(marks, stripes(clipToPage(p, page), s.Hatch, s.Width*pen, hatchSpacing*pen)...)
			continue
		}

		closed := len(p) > 2 // two points are one line
		roundCorners := closed && s.Dash == nil && s.Width*pen > 1.5
		for i := range p {
			if closed || i == 0 {
				marks = s.appendDashes(marks, p.Edge(i), page, pen)
			}
			if roundCorners && p.Edge(i).Len() > 4*pen {
				marks = append(marks, Disc(p[i], s.Width*pen/2, 8))
			}
		}
	}
	return marks
}

func (s Style) appendDashes(marks []geom.Polygon, e geom.Segment, page geom.Rect, pen float64) []geom.Polygon {
	dir := e.Dir()
	side := e.Normal().Mul(s.Width * pen / 2)

	// Only the stretch near the page is drawn: an answer in pixel units has edges a million dashes long.
	middle := page.Centre().Sub(e.A).Dot(dir)
	reach := page.Size().Len()
	from := max(0, middle-reach)
	end := min(e.Len(), middle+reach)

	for i := 0; from < end; i++ {
		to := end
		if s.Dash != nil {
			to = min(end, from+s.Dash[i%len(s.Dash)]*pen)
		}
		if i%2 == 0 { // the others are gaps
			a, b := e.A.Add(dir.Mul(from)), e.A.Add(dir.Mul(to))
			marks = append(marks, geom.Polygon{a.Add(side), b.Add(side), b.Sub(side), a.Sub(side)})
		}
		from = to
	}
	return marks
}

// stripes lie on one grid, so they run on from one polygon into the next.
func stripes(p geom.Polygon, angle, width, spacing float64) geom.Region {
	box := geom.Bounds(p.Transform(geom.Rotation(-angle)))
	var marks geom.Region
	for y := math.Floor(box.Min.Y/spacing) * spacing; y < box.Max.Y; y += spacing {
		level := geom.Rect{Min: geom.Pt(box.Min.X, y), Max: geom.Pt(box.Max.X, y+width)}
		bar := level.Polygon().Transform(geom.Rotation(angle))
		marks = append(marks, geom.Region{bar}.Intersect(geom.Region{p})...)
	}
	return marks
}

// Disc returns a regular polygon that stands for a circle.
func Disc(centre geom.Point, radius float64, corners int) geom.Polygon {
	p := make(geom.Polygon, corners)
	for i := range p {
		p[i] = centre.Add(geom.Pt(radius, 0).Rotate(360 * float64(i) / float64(corners)))
	}
	return p
}
