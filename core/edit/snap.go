package edit

import (
	"cmp"
	"math"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// Guides are the edges that a piece snaps to. They are only what the player
// sees: the silhouette's outline and the other pieces, never the solution.
type Guides []geom.Segment

// OutlineGuides returns the guides that a silhouette offers.
func OutlineGuides(silhouette geom.Region) Guides {
	const seam = tangram.Side / tangram.ImageSide // narrower gaps cannot be seen
	return silhouette.Outline(seam)
}

// With adds the edges of the pieces on the board, except the one that is moving.
func (g Guides) With(b Board, moving int) Guides {
	g = slices.Clone(g)
	for i, s := range b {
		if i != moving && !s.InTray {
			p := s.Polygon()
			for k := range p {
				g = append(g, p.Edge(k))
			}
		}
	}
	return g
}

// Move returns p moved by at most about reach: a corner onto a corner, or else
// against one or two edges.
func (g Guides) Move(p tangram.Piece, reach float64) tangram.Piece {
	corners := p.Polygon()
	var shift geom.Point
	least := reach
	for _, s := range g {
		for _, v := range corners {
			for _, end := range []geom.Point{s.A, s.B} {
				if d := end.Dist(v); d < least {
					least, shift = d, end.Sub(v)
				}
			}
		}
	}

	if least == reach {
		shift = slide(g.contacts(corners, reach), reach)
	}
	p.Pos = p.Pos.Add(shift)
	return p
}

// contact says that moving by distance along normal puts the piece against a guide.
type contact struct {
	normal   geom.Point
	distance float64
	flush    bool // edge along edge, and not just a corner on an edge
}

// areParallel allows about half a degree.
func areParallel(e, s geom.Segment) bool { return math.Abs(e.Dir().Cross(s.Dir())) < 0.01 }

func middleOf(e geom.Segment) geom.Point { return e.A.Add(e.B).Mul(0.5) }

// contacts returns those within reach: the flush ones first, and then the nearest.
func (g Guides) contacts(corners geom.Polygon, reach float64) []contact {
	var found []contact
	for _, s := range g {
		for k, v := range corners {
			e := corners.Edge(k)
			flush := areParallel(e, s)
			if s.Dist(v) < reach || flush && min(s.Dist(e.B), e.Dist(s.A), e.Dist(s.B)) < reach {
				normal := s.Normal()
				found = append(found, contact{normal: normal, distance: s.A.Sub(v).Dot(normal), flush: flush})
			}
		}
	}

	cost := func(c contact) float64 {
		if c.flush {
			return math.Abs(c.distance)
		}
		return math.Abs(c.distance) + reach
	}
	slices.SortStableFunc(found, func(a, b contact) int { return cmp.Compare(cost(a), cost(b)) })
	return found
}

// slide makes the best contact, and then slides along it into a second one.
func slide(contacts []contact, reach float64) geom.Point {
	if len(contacts) == 0 {
		return geom.Point{}
	}

	best := contacts[0]
	shift := best.normal.Mul(best.distance)
	along := best.normal.Rotate(90)
	for _, c := range contacts[1:] {
		if rate := along.Dot(c.normal); math.Abs(rate) > 0.2 { // sliding never reaches a guide that runs alongside
			if d := (c.distance - shift.Dot(c.normal)) / rate; math.Abs(d) < 1.5*reach {
				return shift.Add(along.Mul(d))
			}
		}
	}
	return shift
}

// Turn returns p turned by at most the given degrees, so that an edge is parallel to a guide near it.
func (g Guides) Turn(p tangram.Piece, degrees float64) tangram.Piece {
	corners := p.Polygon()
	var turn float64
	for _, s := range g {
		for k := range corners {
			e := corners.Edge(k)
			d := geom.Wrap(s.Dir().Angle()-e.Dir().Angle(), 180)
			if math.Abs(d) < degrees && s.Dist(middleOf(e)) < p.Size/2 {
				degrees, turn = math.Abs(d), d
			}
		}
	}

	p.Angle += turn
	return p
}

// Resize returns p grown or shrunk about its centroid, so that an edge moves by at most reach onto a guide.
func (g Guides) Resize(p tangram.Piece, reach float64) tangram.Piece {
	corners := p.Polygon().Clockwise()
	factor := 1.0
	for _, s := range g {
		for k := range corners {
			e := corners.Edge(k)
			if d := s.Dist(middleOf(e)); d < reach && areParallel(e, s) {
				toGuide := s.A.Sub(p.Pos).Dot(s.Normal())
				toEdge := e.A.Sub(p.Pos).Dot(s.Normal())
				factor = toGuide / toEdge
				reach = d
			}
		}
	}

	p.Size *= factor
	return p
}
