package geom

import (
	"cmp"
	"slices"
)

// span is a part of an edge, as distances from its start.
type span struct{ from, to float64 }

// Boundary returns the parts of the polygons' edges that bound their union, clockwise. A seam narrower
// than tolerance does not, and a part shorter than that is left out.
func (r Region) Boundary(tolerance float64) []Segment {
	clockwise := make(Region, len(r))
	boxes := make([]Rect, len(r))
	for i, p := range r {
		clockwise[i] = p.Clockwise()
		boxes[i] = Bounds(p).Grow(tolerance)
	}

	visible := make([]Segment, 0, 4*len(r))
	var specks []Segment
	var hidden []span
	for i, p := range clockwise {
		for k := range p {
			e := p.Edge(k)
			box := Bounds(Polygon{e.A, e.B})
			dir, length := e.Dir(), e.Len()

			hidden = append(hidden[:0], span{length, length}) // an empty span, to end the last visible part
			for j, other := range clockwise {
				if j != i && boxes[j].Overlaps(box) {
					hidden = other.appendHidden(hidden, e.A, dir, length, tolerance)
				}
			}
			slices.SortFunc(hidden, func(s, t span) int { return cmp.Compare(s.from, t.from) })

			at := 0.0
			for _, s := range hidden {
				part := Segment{e.A.Add(dir.Mul(at)), e.A.Add(dir.Mul(s.from))}
				if s.from-at > tolerance {
					visible = append(visible, part)
				} else if s.from > at {
					specks = append(specks, part)
				}
				at = max(at, s.to)
			}
		}
	}

	if len(visible) == 0 { // the whole region is a speck
		return specks
	}
	return visible
}

// appendHidden appends the parts of an edge that lie inside the clockwise polygon p,
// or face one of its edges across a seam.
func (p Polygon) appendHidden(hidden []span, start, dir Point, length, tolerance float64) []span {
	const (
		outwards = 1e-9   // the edge is probed just outside its own polygon
		facing   = -0.999 // the cosine of about 177°
	)

	inside := span{0, length}
	probe := start.Add(Point{dir.Y, -dir.X}.Mul(outwards))
	for k := range p {
		f := p.Edge(k)
		along := f.B.Sub(f.A)

		depth := along.Cross(probe.Sub(f.A))
		rate := along.Cross(dir)
		switch {
		case rate > 0:
			inside.from = max(inside.from, -depth/rate)
		case rate < 0:
			inside.to = min(inside.to, -depth/rate)
		case depth < 0:
			inside.to = 0
		}

		if towards := along.Dot(dir); towards < 0 && towards*towards > facing*facing*along.Dot(along) {
			seam := span{max(0, f.B.Sub(start).Dot(dir)), min(length, f.A.Sub(start).Dot(dir))}
			if seam.from < seam.to && f.Dist(start.Add(dir.Mul((seam.from+seam.to)/2))) <= tolerance {
				hidden = append(hidden, seam)
			}
		}
	}

	if inside.from < inside.to {
		hidden = append(hidden, inside)
	}
	return hidden
}
