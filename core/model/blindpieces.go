package model

import (
	"math"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// edgeSlack is how far apart two edges may be and still count as shared, with the prompt's rounding.
const edgeSlack = 0.0013

// side is an edge of a piece at angle 0, seen from the centroid.
type side struct {
	// facing is the direction of its outward normal, in degrees.
	facing   float64
	distance float64
}

func sidesOf(p tangram.Piece) []side {
	corners := tangram.Piece{Kind: p.Kind, Size: p.Size, Flip: p.Flip}.Polygon()
	sides := make([]side, len(corners))
	for i := range corners {
		edge := corners.Edge(i)
		foot := edge.A.Sub(edge.Dir().Mul(edge.A.Dot(edge.Dir())))
		sides[i] = side{facing: foot.Angle(), distance: foot.Len()}
	}
	return sides
}

// neighbourGuesses returns the angles at which two pieces with these centroids share an edge. It ends with a guess of
// almost no odds, for pieces that cannot.
func neighbourGuesses(a, b tangram.Piece) []guess {
	var guesses []guess
	for _, ofA := range sidesOf(a) {
		for _, ofB := range sidesOf(b) {
			for _, facing := range facings(b.Pos.Sub(a.Pos), ofA.distance+ofB.distance) {
				turnedA, turnedB := a, b
				turnedA.Angle = facing - ofA.facing
				turnedB.Angle = facing + 180 - ofB.facing
				if geom.SharedEdge(turnedA.Polygon(), turnedB.Polygon(), 2*edgeSlack) > 0.05 {
					pair := []tangram.Piece{turnedA.Rounded(4), turnedB.Rounded(4)}
					guesses = append(guesses, guess{pieces: pair, odds: neighbourOdds(turnedA, turnedB)})
				}
			}
		}
	}
	return append(guesses, guess{pieces: []tangram.Piece{a, b}, odds: 1e-20})
}

// facings returns the directions in which one centroid is so far beyond the other. There are at most two, and a 45°
// step that is near enough stands for either.
func facings(between geom.Point, apart float64) []float64 {
	if between.Len() < apart-edgeSlack {
		return nil
	}

	aside := math.Acos(min(1, apart/between.Len())) * 180 / math.Pi
	directions := []float64{between.Angle() - aside, between.Angle() + aside}
	for i, exact := range directions {
		step := exact - geom.Wrap(exact, angleStep)
		if math.Abs(between.Dot(geom.Pt(1, 0).Rotate(step))-apart) < edgeSlack {
			directions[i] = step
		}
	}
	return directions
}

// neighbourOdds favours pieces that meet at a corner, lie on 45° steps and line up with the frame.
func neighbourOdds(a, b tangram.Piece) float64 {
	odds := 1.0
	if shareCorner(a.Polygon(), b.Polygon()) {
		odds *= 100
	}
	if isOnStep(a.Angle) {
		return 300 * odds * (frameOdds(a)*insideOdds(b) + frameOdds(b)*insideOdds(a))
	}
	if !tangram.Canvas().Contains(geom.Bounds(a.Polygon(), b.Polygon())) {
		return odds / 1000
	}
	return odds
}

func shareCorner(a, b geom.Polygon) bool {
	const near = 0.021 // where one centroid faces the other, four decimals fix the slide along the edge no better
	for _, p := range a {
		for _, q := range b {
			if p.Dist(q) < near {
				return true
			}
		}
	}
	return false
}

// packedAtCentre packs the pieces, without overlap, around the canvas's centre, where a silhouette is likeliest.
func packedAtCentre(given []tangram.Piece, asked tangram.Fields) []tangram.Piece {
	pieces := make([]tangram.Piece, len(given))
	var placed []tangram.Piece
	for _, kind := range tangram.Kinds() { // the largest first
		for i, p := range given {
			if p.Kind == kind {
				pieces[i] = packedAgainst(p.With(asked, tangram.Piece{Size: coveringSize}), placed, asked)
				placed = append(placed, pieces[i])
			}
		}
	}

	shift := central.Pos.Sub(centroidOf(placed))
	for i := range pieces {
		pieces[i].Pos = pieces[i].Pos.Add(shift)
	}
	return pieces
}

// packedAgainst returns the piece as near to the others' centroid as it comes when a corner or the middle of an edge
// meets one of theirs.
func packedAgainst(p tangram.Piece, others []tangram.Piece, asked tangram.Fields) tangram.Piece {
	if len(others) == 0 {
		return p
	}

	turns := []tangram.Piece{p}
	if asked.Has(tangram.Angle) {
		turns = onEachStep(p)
	}
	taken := tangram.Region(others)
	theirs := joints(taken...)
	middle := centroidOf(others)

	best, nearest := p, math.Inf(1)
	for _, turned := range turns {
		for _, own := range joints(turned.Polygon()) {
			for _, their := range theirs {
				moved := turned
				moved.Pos = turned.Pos.Add(their.Sub(own))
				if away := moved.Pos.Dist(middle); away < nearest-tie && isClear(moved, taken) {
					best = moved
					nearest = away
				}
			}
		}
	}
	return best
}

func isClear(p tangram.Piece, taken geom.Region) bool {
	corners := p.Polygon()
	for _, corner := range corners { // most overlaps show in this far cheaper test
		if taken.Contains(corner.Mul(0.8).Add(p.Pos.Mul(0.2))) {
			return false
		}
	}
	return geom.Region{corners}.Intersect(taken).Area() < p.Area()/1000
}

// joints returns the polygons' corners and the middles of their edges.
func joints(polygons ...geom.Polygon) []geom.Point {
	var points []geom.Point
	for _, polygon := range polygons {
		for i := range polygon {
			edge := polygon.Edge(i)
			points = append(points, edge.A, edge.A.Add(edge.B).Mul(0.5))
		}
	}
	return points
}

func centroidOf(pieces []tangram.Piece) geom.Point {
	var weighted geom.Point
	var area float64
	for _, p := range pieces {
		weighted = weighted.Add(p.Pos.Mul(p.Area()))
		area += p.Area()
	}
	return weighted.Mul(1 / area)
}
