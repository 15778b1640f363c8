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
func (g Guides) With(b Board, moving int) Guides { return g.WithRest(b, []int{moving}) }

// WithRest is With for several moving pieces.
func (g Guides) WithRest(b Board, moving []int) Guides {
	g = slices.Clone(g)
	for i, s := range b {
		if !slices.Contains(moving, i) && !s.InTray {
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
	return g.MoveGroup(Group{p}, reach)[0]
}

// MoveGroup is Move for pieces that move as one.
func (g Guides) MoveGroup(group Group, reach float64) Group {
	edges := group.edges()
	if shifts := g.cornerShifts(edges, reach); len(shifts) > 0 {
		return group.Moved(shifts[0])
	}
	return group.Moved(slide(g.contacts(edges, reach), reach))
}

// cornerShifts returns the moves under reach that put a corner onto the end of a guide, the shortest first.
func (g Guides) cornerShifts(edges []geom.Segment, reach float64) []geom.Point {
	var shifts []geom.Point
	for _, s := range g {
		for _, e := range edges {
			for _, end := range []geom.Point{s.A, s.B} {
				if end.Dist(e.A) < reach {
					shifts = append(shifts, end.Sub(e.A))
				}
			}
		}
	}

	slices.SortStableFunc(shifts, func(a, b geom.Point) int { return cmp.Compare(a.Len(), b.Len()) })
	return shifts
}

// Seat returns the group moved by at most about reach, to where the most of its edges lie along guides.
// It reports false if no edge can be brought along one.
func (g Guides) Seat(group Group, reach float64) (Group, bool) {
	const leastGain = 0.01 // so that the shorter move wins a tie

	edges := group.edges()
	shifts := append(g.cornerShifts(edges, reach), slide(g.contacts(edges, reach), reach))

	var best geom.Point
	var longest float64
	for _, shift := range shifts {
		if length := g.flushLength(edges, shift); length > longest+leastGain {
			best = shift
			longest = length
		}
	}
	return group.Moved(best), longest > 0
}

// flushLength returns how much of the edges lies along guides, once they are shifted.
func (g Guides) flushLength(edges []geom.Segment, shift geom.Point) float64 {
	const gap = 0.03 // between lines that look like one

	var total float64
	for _, e := range edges {
		start, dir := e.A.Add(shift), e.Dir()
		var along float64
		for _, s := range g {
			a, b := s.A.Sub(start), s.B.Sub(start)
			if math.Abs(dir.Cross(a)) < gap && math.Abs(dir.Cross(b)) < gap {
				from, to := min(dir.Dot(a), dir.Dot(b)), max(dir.Dot(a), dir.Dot(b))
				along += max(0, min(to, e.Len())-max(from, 0))
			}
		}
		total += min(along, e.Len()) // guides may lie on each other
	}
	return total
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
func (g Guides) contacts(edges []geom.Segment, reach float64) []contact {
	var found []contact
	for _, s := range g {
		for _, e := range edges {
			v := e.A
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
	p.Angle += g.Alignment(Group{p}, degrees)
	return p
}

// Alignment returns the least turn, under the given degrees, that makes an edge of the group parallel to a guide
// near it, or else 0.
func (g Guides) Alignment(group Group, degrees float64) float64 {
	var turn float64
	for _, p := range group {
		corners := p.Polygon()
		for _, s := range g {
			for k := range corners {
				e := corners.Edge(k)
				d := geom.Wrap(s.Dir().Angle()-e.Dir().Angle(), 180)
				if math.Abs(d) < degrees && s.Dist(middleOf(e)) < p.Size/2 {
					degrees, turn = math.Abs(d), d
				}
			}
		}
	}
	return turn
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
