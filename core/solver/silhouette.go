// Package solver finds pieces that tile a silhouette, from its outline alone.
//
// Every convex corner of a tiled area has a piece's corner in it, with an edge
// along one of its sides. So the search fills one corner at a time, the one with
// the fewest choices first, and needs no grid of positions or angles. Outlines that
// are not exact are searched with ever more tolerance, and the pieces then settled.
package solver

import (
	"errors"
	"fmt"
	"math"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// maxCorners is the most corners that a silhouette's outline may have, once those that change nothing are dropped.
const maxCorners = 600

var errTooManyCorners = fmt.Errorf("the outline has more than %d corners, which no tangram has", maxCorners)

// Silhouette is an area to tile, in any unit.
type Silhouette struct {
	// walls is the outline, with the area on the clockwise side of each.
	walls  []geom.Segment
	region geom.Region
	area   float64
	// rings and pixel, the side of one, are set if it was traced from a picture.
	rings []geom.Polygon
	pixel float64
	parts int
}

// Union returns the silhouette that some convex polygons cover, without the seams between them.
func Union(r geom.Region) Silhouette {
	area := r.Area()
	return Silhouette{walls: r.Boundary(0.002 * math.Sqrt(area)), region: r, area: area}
}

// Rings returns what lies inside an odd number of the rings, so one within another is a hole.
func Rings(rings ...geom.Polygon) (Silhouette, error) {
	tolerance := 2e-4 * geom.Bounds(rings...).Size().Len()
	var simple []geom.Polygon
	corners := 0
	for _, ring := range rings {
		var kept geom.Polygon
		for _, i := range ring.Corners(tolerance) {
			kept = append(kept, ring[i])
		}
		simple = append(simple, kept)
		corners += len(kept)
		if corners > maxCorners {
			return Silhouette{}, errTooManyCorners
		}
	}
	if len(geom.Edges(simple...)) > 4*maxCorners {
		return Silhouette{}, errors.New("the outline crosses itself too often to be a tangram's")
	}

	s := fillRings(simple)
	if s.area <= tolerance*tolerance || math.IsNaN(s.area) {
		return s, errors.New("the outline encloses nothing")
	}
	return s, nil
}

func fillRings(rings []geom.Polygon) Silhouette {
	s := Silhouette{region: geom.Fill(rings...), parts: len(rings)}
	for _, cell := range s.region {
		s.area += cell.Area()
	}

	for _, e := range geom.Edges(rings...) {
		// The probes are a little off the middle, where round coordinates would put them on a cell's edge.
		at := e.A.Add(e.B.Sub(e.A).Mul(0.4871))
		aside := e.Normal().Mul(1e-6 * math.Sqrt(s.area))
		onRight := s.region.Contains(at.Sub(aside))
		onLeft := s.region.Contains(at.Add(aside))
		if onRight && !onLeft {
			s.walls = append(s.walls, e)
		} else if onLeft && !onRight {
			s.walls = append(s.walls, geom.Segment{A: e.B, B: e.A})
		}
	}
	return s
}

// Region returns the area as convex polygons.
func (s Silhouette) Region() geom.Region { return s.region }

// Parts counts the rings of its outline, holes included, or is 0 for a Union.
func (s Silhouette) Parts() int { return s.parts }

// Traced reports whether it is from a picture.
func (s Silhouette) Traced() bool { return s.pixel > 0 }

// Scaled returns the silhouette, moved by -origin and then scaled.
func (s Silhouette) Scaled(origin geom.Point, k float64) Silhouette {
	m := geom.Translation(origin.Mul(-1)).Then(geom.Scaling(k))
	out := Silhouette{
		walls:  make([]geom.Segment, len(s.walls)),
		region: s.region.Transform(m),
		area:   s.area * k * k,
		rings:  geom.Region(s.rings).Transform(m),
		pixel:  s.pixel * k,
		parts:  s.parts,
	}
	for i, w := range s.walls {
		out.walls[i] = geom.Segment{A: m.Apply(w.A), B: m.Apply(w.B)}
	}
	return out
}

// inset returns a traced silhouette with its outline moved inwards by so many pixels.
func (s Silhouette) inset(pixels float64) Silhouette {
	if pixels == 0 {
		return s
	}

	rings := make([]geom.Polygon, len(s.rings))
	for r, ring := range s.rings {
		for i, v := range ring {
			before := ring.Edge((i + len(ring) - 1) % len(ring)).Normal()
			after := ring.Edge(i).Normal()
			mitre := pixels * s.pixel / max(1+before.Dot(after), 0.02) // bounded, for a needle's tip
			rings[r] = append(rings[r], v.Sub(before.Add(after).Mul(mitre)))
		}
	}

	thinner := fillRings(rings)
	thinner.pixel = s.pixel
	return thinner
}

// merit is the IoU less the overlap, so that a pile is never the best.
func (s Silhouette) merit(pieces []tangram.Piece) float64 {
	return geom.IoU(s.region, tangram.Region(pieces)) - tangram.Overlap(pieces)
}

// unitScale returns the factor that gives the silhouette the area of the pieces at size 1.
func (s Silhouette) unitScale(kinds []tangram.Kind) float64 {
	var area float64
	for _, k := range kinds {
		area += k.Area()
	}
	return math.Sqrt(area / s.area)
}

// atUnitSize returns a silhouette centred and scaled so that its pieces have size 1, and the way back.
func atUnitSize(s Silhouette, kinds []tangram.Kind) (Silhouette, rescaling) {
	k := s.unitScale(kinds)
	centre := geom.Bounds(s.region...).Centre()
	return s.Scaled(centre, k), rescaling{origin: centre.Mul(-k), factor: 1 / k}
}

// rescaling moves pieces by -origin and then scales them.
type rescaling struct {
	origin geom.Point
	factor float64
}

func (r rescaling) apply(pieces []tangram.Piece) []tangram.Piece {
	return scaled(pieces, r.origin, r.factor)
}

func (r rescaling) undo(pieces []tangram.Piece) []tangram.Piece {
	imageOfZero := geom.Point{}.Sub(r.origin).Mul(r.factor)
	return scaled(pieces, imageOfZero, 1/r.factor)
}
