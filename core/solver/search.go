package solver

import (
	"context"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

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

// search fills a silhouette depth first, one corner at a time.
type search struct {
	pass
	ctx context.Context
	// found is given each tiling, and returns false to stop.
	found func([]tangram.Piece) bool

	left    [tangram.Parallelogram + 1]int // the pieces of each kind that are still to place
	total   int
	placed  []tangram.Piece
	skipped []geom.Point // the corners that are left unfilled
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
	return s.fill(wallsOf(target.walls, s.tolerance))
}

// fill tries every way to cover what the walls enclose. It returns false if the search is to stop.
func (s *search) fill(walls []wall) bool {
	if len(s.placed) == s.total {
		return s.found(slices.Clone(s.placed))
	}

	s.steps++
	isCancelled := s.steps%64 == 0 && s.ctx.Err() != nil // asking at every step would be slow
	if s.steps > s.budget || isCancelled {
		return false
	}
	if areaOf(s.placed) > areaOf(s.fullest) {
		s.fullest = slices.Clone(s.placed)
	}

	at, choices, anyCorner := s.tightest(walls)
	for _, c := range choices {
		if !s.fillWith(c, walls) {
			return false
		}
	}

	if !anyCorner || len(s.skipped) == s.skips {
		return true
	}
	return s.fillSkipping(at, walls)
}

// fillWith places a piece, fills the rest, and takes the piece back.
func (s *search) fillWith(c choice, walls []wall) bool {
	body := c.shape()
	rest := make([]wall, 0, len(walls)+8)
	rest = append(rest, walls...)
	rest = addWallsAround(rest, &body, s.tolerance)

	kind := c.anchor.piece.Kind
	s.placed = append(s.placed, c.piece())
	s.left[kind]--
	more := s.fill(rest)
	s.left[kind]++
	s.placed = s.placed[:len(s.placed)-1]
	return more
}

// fillSkipping fills the walls as if they had no corner at this point.
func (s *search) fillSkipping(at geom.Point, walls []wall) bool {
	s.skipped = append(s.skipped, at)
	more := s.fill(walls)
	s.skipped = s.skipped[:len(s.skipped)-1]
	return more
}

// tightest returns the corner that the fewest pieces fit, with those, unless there is no corner.
func (s *search) tightest(walls []wall) (at geom.Point, fewest []choice, found bool) {
	var buffer [32]corner
	var choices []choice
	for _, c := range appendCorners(buffer[:0], walls, s.tolerance) {
		if slices.ContainsFunc(s.skipped, func(p geom.Point) bool { return p.Dist(c.at) < 2*s.tolerance }) {
			continue
		}

		choices = choices[:0]
		for i := range anchors {
			if found && len(choices) >= len(fewest) {
				break
			}
			if one, ok := s.fit(&anchors[i], c, walls); ok {
				choices = append(choices, one)
			}
		}

		if !found || len(choices) < len(fewest) {
			at, found = c.at, true
			fewest, choices = choices, fewest // the longer list is used again
		}
		if len(fewest) == 0 {
			break
		}
	}
	return at, fewest, found
}

// fit puts an anchor into a corner, along the surer wall, and reports whether there is a piece and room for it.
func (s *search) fit(a *anchor, c corner, walls []wall) (choice, bool) {
	if s.left[a.piece.Kind] == 0 || a.degrees > c.degrees+20 {
		return choice{}, false
	}

	one := choice{anchor: a, at: c.at, turn: c.out}
	if c.inIsSurer {
		one.turn = turned(a.back, c.in)
	}
	body := one.shape()
	return one, !body.crossed(walls, s.tolerance)
}
