package formats

import (
	"cmp"
	"math"
	"slices"

	"tangram-workbench/core/geom"
)

// stencil is what a clip path or mask lets through: parts, each of which is what an odd number of its rings enclose.
// The parts are kept apart, since they may be the pieces.
type stencil [][]geom.Polygon

// nearlyAll is the share of an area that counts as all of it, since coordinates are rounded.
const nearlyAll = 0.999

// partsOf makes each of an element's rings a part of its own, unless its fill rule makes holes of some.
func partsOf(rings []geom.Polygon, s *style) stencil {
	windsTheOtherWay := func(r geom.Polygon) bool { return r.SignedArea()*rings[0].SignedArea() < 0 }
	if s.evenOdd() || slices.ContainsFunc(rings, windsTheOtherWay) {
		return stencil{rings}
	}
	return slices.Collect(slices.Chunk(rings, 1))
}

func (s stencil) region() geom.Region {
	var all geom.Region
	for _, part := range s {
		all = append(all, geom.Fill(part...)...)
	}
	return all
}

// plainlyShows reports whether the stencil is a frame around all of the rings, as editors put around a page.
func (s stencil) plainlyShows(rings []geom.Polygon) bool {
	if len(s) != 1 || len(s[0]) != 1 || len(s[0][0]) > 5 {
		return false
	}

	frame := s[0][0]
	margin := 1e-6 * geom.Bounds(frame).Size().Len()
	outside := func(p geom.Point) bool { return !frame.Contains(p) && frame.Dist(p) > margin }
	convex := frame.Area() > nearlyAll*geom.Hull(frame).Area()
	return convex && !slices.ContainsFunc(slices.Concat(rings...), outside)
}

func (s stencil) without(rings []geom.Polygon) stencil {
	hole := geom.Fill(rings...)
	var rest stencil
	for _, part := range s {
		if left := outlinesOf(geom.Fill(part...).Minus(hole)); len(left) > 0 {
			rest = append(rest, left)
		}
	}
	return rest
}

// cut returns what shows of a mark.
func (s stencil) cut(m mark) []mark {
	var areas, lines []ring
	for _, r := range m.rings {
		if r.encloses(m.style.hollow()) {
			areas = append(areas, r)
		} else {
			lines = append(lines, s.cutLine(r)...)
		}
	}

	var shown []mark
	if len(lines) > 0 {
		shown = append(shown, mark{rings: lines, style: m.style, group: m.group})
	}
	if len(areas) == 0 {
		return shown
	}

	m.rings = areas
	parts, untouched := s.cutAreas(partsOf(cornersOf(areas), m.style))
	if untouched {
		return append(shown, m)
	}
	for _, part := range parts {
		shown = append(shown, mark{rings: closedRings(part), style: m.style, group: m.group, faint: m.faint})
	}
	return shown
}

// cutAreas returns what shows of the painted parts, and whether that is all of them.
func (s stencil) cutAreas(painted stencil) (shown stencil, untouched bool) {
	open := s.region()
	untouched = true
	for _, rings := range painted {
		area := geom.Fill(rings...)
		visible := area.Intersect(open)
		if totalArea(visible) >= nearlyAll*totalArea(area) && !s.tiles(area) {
			shown = append(shown, rings)
			continue
		}

		untouched = false
		if totalArea(visible) > (1-nearlyAll)*min(totalArea(area), totalArea(open)) {
			shown = append(shown, s.partsWithin(area, visible)...)
		}
	}
	return shown, untouched
}

// tiles reports whether the stencil has several parts, which together are just this area.
func (s stencil) tiles(area geom.Region) bool {
	return len(s) > 1 && math.Abs(totalArea(s.region())/totalArea(area)-1) < 1-nearlyAll
}

// partsWithin returns the stencil's own parts if they all show an area without overlapping,
// and otherwise the outline of what is visible.
func (s stencil) partsWithin(area, visible geom.Region) stencil {
	var inside stencil
	for _, part := range s {
		own := geom.Fill(part...)
		if totalArea(own.Intersect(area)) >= nearlyAll*totalArea(own) {
			inside = append(inside, part)
		}
	}
	if math.Abs(totalArea(inside.region())/totalArea(visible)-1) < 0.01 {
		return inside
	}

	if outlines := outlinesOf(visible); len(outlines) > 0 {
		return stencil{outlines}
	}
	return nil
}

// cutLine returns the stretches of an open line that show.
func (s stencil) cutLine(line ring) []ring {
	edges := geom.Edges(slices.Concat(s...)...)
	var shown []ring
	for _, segment := range line.segments() {
		stops := []geom.Point{segment.A, segment.B}
		for _, edge := range edges {
			if p, ok := crossing(segment, edge); ok {
				stops = append(stops, p)
			}
		}
		slices.SortFunc(stops, func(p, q geom.Point) int { return cmp.Compare(p.Dist(segment.A), q.Dist(segment.A)) })

		for i := 1; i < len(stops); i++ {
			middle := stops[i-1].Add(stops[i]).Mul(0.5)
			if slices.ContainsFunc(s, func(part []geom.Polygon) bool { return encloses(part, middle) }) {
				shown = append(shown, ring{corners: geom.Polygon{stops[i-1], stops[i]}})
			}
		}
	}
	return shown
}

// outlinesOf returns the rings around a region and its holes.
func outlinesOf(r geom.Region) []geom.Polygon {
	if len(r) == 0 {
		return nil
	}

	tolerance := 2e-4 * geom.Bounds(r...).Size().Len()
	all := enclosedFaces(r.Boundary(tolerance), 2*tolerance)
	slices.SortFunc(all, func(a, b geom.Polygon) int { return cmp.Compare(b.Area(), a.Area()) })

	var rings []geom.Polygon
	for _, face := range all {
		// A gap that touches the outside is a face beside the region's own, and not one within it.
		isGap := totalArea(geom.Fill(face).Intersect(r)) < 0.01*face.Area()
		isHole := slices.ContainsFunc(rings, func(host geom.Polygon) bool { return host.Contains(face.Centroid()) })
		if !isGap || isHole {
			rings = append(rings, face)
		}
	}
	return rings
}

// totalArea adds up the cells' areas, so what two of them share counts twice.
func totalArea(cells geom.Region) float64 {
	var sum float64
	for _, cell := range cells {
		sum += cell.Area()
	}
	return sum
}
