package solver

import (
	"context"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// anchor is a way to put a piece into a corner: one of its own corners is at the origin, with the edge after it along the x axis.
type anchor struct {
	piece   tangram.Piece
	shape   shape
	degrees float64
	// back turns it so that the edge before that corner lies along the x axis.
	back geom.Point
}

// anchors has every distinct one, the largest pieces first, since they have the fewest places to go.
var anchors = func() (all []anchor) {
	for _, p := range []tangram.Piece{
		{Kind: tangram.LargeTriangle}, {Kind: tangram.Square}, {Kind: tangram.Parallelogram}, {Kind: tangram.Parallelogram, Flip: true},
		{Kind: tangram.MediumTriangle}, {Kind: tangram.SmallTriangle},
	} {
		p.Size = 1
		ring := p.Polygon().Clockwise()
		for i := range len(ring) * int(p.Kind.Period()) / 360 {
			p.Angle = -ring.Edge(i).Dir().Angle()
			p.Pos = ring[i].Mul(-1).Rotate(p.Angle)
			before := ring.Edge((i + len(ring) - 1) % len(ring)).Dir().Rotate(p.Angle)
			all = append(all, anchor{p, shapeOf(p.Polygon()), 180 + before.Angle(), geom.Pt(before.X, -before.Y)})
		}
	}
	return all
}()

// pass is one search at one tolerance.
type pass struct {
	tolerance float64
	// skips is how many corners a tiling may leave unfilled, as flaws of the outline.
	skips int
	// budget is the most steps. Counting steps, and not time, gives every machine the same result.
	budget int
	// inset is by how many pixels a picture's outline is taken to be fat.
	inset float64
}

type choice struct {
	anchor   *anchor
	at, turn geom.Point
}

func (c choice) piece() tangram.Piece {
	p := c.anchor.piece
	p.Pos, p.Angle = turned(p.Pos, c.turn).Add(c.at), p.Angle+c.turn.Angle()
	return p
}

type search struct {
	pass
	ctx context.Context
	// found is given each tiling, and returns false to stop.
	found   func([]tangram.Piece) bool
	left    [tangram.Parallelogram + 1]int
	total   int
	placed  []tangram.Piece
	ignored []geom.Point
	steps   int
	// fullest is the pieces that have covered the most so far.
	fullest []tangram.Piece
}

// run searches a silhouette whose pieces have size 1, and reports whether it got to the end.
func (s *search) run(target Silhouette, kinds []tangram.Kind) bool {
	for _, k := range kinds {
		s.left[k]++
	}
	s.total = len(kinds)
	return s.fill(tidy(target.walls, s.tolerance))
}

func (s *search) fill(walls []wall) bool {
	if len(s.placed) == s.total {
		return s.found(slices.Clone(s.placed))
	}
	if s.steps++; s.steps > s.budget || s.steps%64 == 0 && s.ctx.Err() != nil {
		return false
	}
	if areaOf(s.placed) > areaOf(s.fullest) {
		s.fullest = slices.Clone(s.placed)
	}
	at, choices, open := s.tightest(walls)
	for _, c := range choices {
		body, rest := c.anchor.shape.placed(c.at, c.turn, 1), append(make([]wall, 0, len(walls)+8), walls...)
		for i := range body.n {
			rest = with(rest, wallOf(body.points[(i+1)%body.n], body.points[i]), s.tolerance)
		}
		s.placed = append(s.placed, c.piece())
		s.left[c.anchor.piece.Kind]--
		more := s.fill(rest)
		s.left[c.anchor.piece.Kind]++
		if s.placed = s.placed[:len(s.placed)-1]; !more {
			return false
		}
	}
	if !open || len(s.ignored) == s.skips {
		return true
	}
	s.ignored = append(s.ignored, at)
	defer func() { s.ignored = s.ignored[:len(s.ignored)-1] }()
	return s.fill(walls)
}

func areaOf(pieces []tangram.Piece) (area float64) {
	for _, p := range pieces {
		area += p.Area()
	}
	return area
}

// tightest returns the corner that the fewest pieces fit, with those, unless there is no corner.
func (s *search) tightest(walls []wall) (at geom.Point, fewest []choice, found bool) {
	var buffer [32]corner
	var choices []choice
	for _, c := range cornersOf(walls, s.tolerance, buffer[:0]) {
		if slices.ContainsFunc(s.ignored, func(p geom.Point) bool { return p.Dist(c.at) < 2*s.tolerance }) {
			continue
		}
		choices = choices[:0]
		for i := 0; i < len(anchors) && (!found || len(choices) < len(fewest)); i++ {
			if one, ok := s.fit(&anchors[i], c, walls); ok {
				choices = append(choices, one)
			}
		}
		if !found || len(choices) < len(fewest) {
			at, fewest, choices, found = c.at, choices, fewest, true
		}
		if len(fewest) == 0 {
			break
		}
	}
	return at, fewest, found
}

func (s *search) fit(a *anchor, c corner, walls []wall) (choice, bool) {
	if s.left[a.piece.Kind] == 0 || a.degrees > c.degrees+20 {
		return choice{}, false
	}
	one := choice{a, c.at, c.out}
	if c.byIn {
		one.turn = turned(a.back, c.in)
	}
	body := a.shape.placed(one.at, one.turn, 1)
	return one, !body.crossed(walls, s.tolerance)
}
