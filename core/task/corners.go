package task

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// cornerKeys are those under which a piece's corners are read, the preferred first.
var cornerKeys = []string{"corners", "vertices", "points", "polygon"}

func (p pose) cornerList() (member, bool) {
	for _, key := range cornerKeys {
		for _, m := range slices.Backward(p.members) {
			if m.key == key && m.shape == array {
				return m, true
			}
		}
	}
	return member{}, false
}

// triesCorners is false for a pose that only repeats the form, with words where the numbers go.
func (p pose) triesCorners() bool {
	list, _ := p.cornerList()
	return slices.ContainsFunc(list.items, func(corner value) bool {
		return corner.shape == object || triesNumber(corner) || slices.ContainsFunc(corner.items, triesNumber)
	})
}

// corners reads as many corners as a piece of this kind has.
func (r *poseReader) corners(kind tangram.Kind) ([]geom.Point, error) {
	const leastArea, farthest = 1e-12, 1e6

	list, _ := r.cornerList()
	if list.key != cornerKeys[0] {
		r.notes.add(fmt.Sprintf("read %q as %q", list.key, cornerKeys[0]))
	}
	var corners []geom.Point
	for _, item := range list.items {
		corners = append(corners, r.point("a corner", item))
	}
	if r.fault != nil {
		return nil, r.fault
	}

	wanted := len(tangram.Piece{Kind: kind}.Polygon())
	if len(corners) == wanted+1 && corners[0] == corners[wanted] {
		r.notes.add("left out a last corner that repeats the first")
		corners = corners[:wanted]
	}

	switch {
	case len(corners) != wanted:
		return nil, fmt.Errorf("it has %d corners, and the reply gives %d", wanted, len(corners))
	case slices.ContainsFunc(corners, func(c geom.Point) bool { return c.Len() > farthest }):
		return nil, errors.New("a corner is too far away to draw")
	case geom.Hull(corners).Area() < leastArea:
		return nil, errors.New("its corners enclose nothing")
	}
	return corners, nil
}

// rigidFit returns the given piece with the task's fields taken from some corners. It has the centroid and the area
// of the shape that they span, and the angle and hand that bring its own corners nearest to them, by least squares.
func rigidFit(corners []geom.Point, given tangram.Piece, t Task) tangram.Piece {
	asked := t.Asked()
	if t == "" {
		asked |= tangram.Flip
	}

	hands := []bool{given.Flip}
	if asked.Has(tangram.Flip) && given.Kind == tangram.Parallelogram {
		hands = []bool{false, true}
	}

	shape := geom.Hull(corners)
	best := tangram.Piece{Kind: given.Kind}
	bestAgreement := math.Inf(-1)
	for _, flip := range hands {
		angle, agreement := bestTurn(tangram.Piece{Kind: given.Kind, Size: 1, Flip: flip}.Polygon(), corners)
		if agreement > bestAgreement {
			best.Angle, best.Flip, bestAgreement = angle, flip, agreement
		}
	}

	period := given.Kind.Period()
	best.Angle = math.Mod(math.Mod(best.Angle, period)+period, period)
	best.Pos = shape.Centroid()
	best.Size = math.Sqrt(shape.Area() / given.Kind.Area())
	return given.With(asked, best)
}

// bestTurn returns the angle that lays a template's corners nearest to some others, each set about its own middle. The
// sum of the squared distances falls as the agreement grows.
func bestTurn(template, corners []geom.Point) (degrees, agreement float64) {
	from, to := aroundMiddle(template), aroundMiddle(corners)
	for shift := range to {
		var along, across float64
		for i, v := range from {
			w := to[(i+shift)%len(to)]
			along += v.Dot(w)
			across += v.Cross(w)
		}

		if strength := math.Hypot(along, across); strength > agreement {
			degrees, agreement = math.Atan2(across, along)*180/math.Pi, strength
		}
	}
	return degrees, agreement
}

// aroundMiddle returns the points' offsets from their mean, in the order of their directions.
func aroundMiddle(points []geom.Point) []geom.Point {
	var middle geom.Point
	for _, p := range points {
		middle = middle.Add(p.Mul(1 / float64(len(points))))
	}

	offsets := make([]geom.Point, len(points))
	for i, p := range points {
		offsets[i] = p.Sub(middle)
	}
	slices.SortFunc(offsets, func(a, b geom.Point) int { return cmp.Compare(a.Angle(), b.Angle()) })
	return offsets
}
