// Package fit turns drawn shapes into pieces, by their geometry alone, and
// says when the result needs a person's review.
package fit

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// maxCandidates bounds the piece-like shapes of one drawing, which are compared in pairs.
const maxCandidates = 1400

// ErrNoPieces is returned for a drawing that does not show its pieces, such as a silhouette.
var ErrNoPieces = errors.New("it does not show each piece as a shape of its own")

// Shape is a closed shape of a drawing, in any unit.
type Shape struct {
	Corners geom.Polygon
	// Group is the same for shapes that the drawing groups together. It only
	// helps to tell two sets apart.
	Group int
	// Hollow is set for a shape that is outlined and not filled.
	Hollow bool
}

// Source is what a figure was fitted to, on the figure's canvas. It is empty
// for a figure that was given as poses.
type Source struct {
	// Shapes has a polygon for each drawn piece.
	Shapes []geom.Polygon `json:"shapes,omitempty"`
	// Silhouette is the drawn area, for a source that does not show its pieces.
	Silhouette geom.Region `json:"silhouette,omitempty"`
	// Solved is set if the pieces were found from the Silhouette, Traced if that is a picture's,
	// and Guessed if their types were found too.
	Solved  bool `json:"solved,omitempty"`
	Traced  bool `json:"traced,omitempty"`
	Guessed bool `json:"guessed,omitempty"`
	// Doubts says why the file may show something else than was read. Each raises a "drawing" flag.
	Doubts []string `json:"doubts,omitempty"`

	// File is the SHA-256 of the picture or drawing that a workspace keeps, or "" if it keeps none.
	File string `json:"file,omitempty"`
	// Placing maps the file's own units, which for a picture are its upright pixels, onto the canvas.
	// It only scales and moves, and is zero where it is not known.
	Placing geom.Affine `json:"placing,omitzero"`
	// ByHand is set if nothing was read from the picture, so that there is nothing to measure the pieces against.
	ByHand bool `json:"by_hand,omitempty"`
}

// Region returns all that the source covers.
func (s Source) Region() geom.Region {
	r := slices.Clone(s.Silhouette)
	for _, shape := range s.Shapes {
		r = append(r, convexParts(shape)...)
	}
	return r
}

// Figure is a set of pieces with the source that they stand for.
type Figure struct {
	Pieces []tangram.Piece
	Source Source
}

// Figures finds the sets of pieces in a drawing, leaving out backgrounds,
// outlines and lettering. Each figure has one size and is normalized as
// tangram.Normalize does.
func Figures(shapes []Shape) ([]Figure, error) {
	candidates, others := findCandidates(shapes)
	if len(candidates) > maxCandidates {
		return nil, fmt.Errorf("%d shapes look like pieces, and the limit is %d a file", len(candidates), maxCandidates)
	}
	candidates = withoutContainers(withoutCopies(candidates))
	if len(candidates) == 0 {
		return nil, ErrNoPieces
	}

	var figures []Figure
	for _, group := range splitSets(candidates) {
		set, size := agreeOnSize(withoutGaps(group))
		if len(set) > tangram.MaxPieces {
			return nil, fmt.Errorf("one figure has %d pieces, and the limit is %d", len(set), tangram.MaxPieces)
		}
		if partOfSilhouette(set, others) {
			return nil, ErrNoPieces
		}
		figures = append(figures, fitSet(set, size))
	}
	return figures, nil
}

// Named fits shapes whose kinds are already known, as one figure. A zero kind is found from the geometry.
func Named(shapes []geom.Polygon, kinds []tangram.Kind) (Figure, error) {
	if len(shapes) == 0 || len(shapes) > tangram.MaxPieces {
		return Figure{}, fmt.Errorf("it has %d shapes, and a figure has 1 to %d", len(shapes), tangram.MaxPieces)
	}

	set := make([]candidate, len(shapes))
	var sizes []float64
	for i, shape := range shapes {
		if shape.Area() == 0 {
			return Figure{}, fmt.Errorf("shape %d has no area", i+1)
		}
		set[i], _ = candidateOf(Shape{Corners: shape})
		if kinds[i] != 0 {
			sizes = append(sizes, set[i].sizeAs(kinds[i]))
		}
	}

	size := bestSize(set)
	if len(sizes) > 0 {
		size = median(sizes)
	}
	for i := range set {
		kind := kinds[i]
		if kind == 0 {
			kind, _ = set[i].kindAt(size)
		}
		set[i].kind = kind
	}
	return fitSet(set, commonSize(set, size)), nil
}

func fitSet(set []candidate, size float64) Figure {
	pieces := make([]tangram.Piece, len(set))
	for i, c := range set {
		pieces[i] = Piece(c.shape, c.kind, size)
	}
	pieces, onCanvas := tangram.Normalize(pieces)

	f := Figure{Pieces: pieces, Source: Source{Placing: onCanvas}}
	for _, c := range set {
		f.Source.Shapes = append(f.Source.Shapes, c.shape.Transform(onCanvas))
	}
	return f
}

// Piece returns the pose in which a piece of this kind and size covers the shape best.
func Piece(shape geom.Polygon, kind tangram.Kind, size float64) tangram.Piece {
	target := convexParts(shape)
	corners := cornersOf(shape, len(tangram.Piece{Kind: kind}.Polygon()))
	best, iou := align(corners, target, kind, size)
	if iou < 0.9999 {
		best = climb(best, iou, target)
	}
	return best.Canonical()
}

// align lays the template's corners on the given ones by least squares, in
// each possible order, and returns the pose that covers the target best.
func align(corners geom.Polygon, target geom.Region, kind tangram.Kind, size float64) (tangram.Piece, float64) {
	hands := []tangram.Piece{{Kind: kind, Size: size}}
	if kind == tangram.Parallelogram { // the only piece that differs from its mirror image
		hands = append(hands, tangram.Piece{Kind: kind, Size: size, Flip: true})
	}

	var best tangram.Piece
	bestIoU := -1.0
	centre := corners.Centroid()
	for _, p := range hands {
		template := p.Polygon().Clockwise()
		p.Pos = centre
		for shift := range corners {
			var turn geom.Point
			for i, t := range template {
				v := corners[(i+shift)%len(corners)].Sub(centre)
				turn = turn.Add(geom.Pt(t.Dot(v), t.Cross(v)))
			}
			p.Angle = turn.Angle()

			if iou := geom.IoU(geom.Region{p.Polygon()}, target); iou > bestIoU {
				best, bestIoU = p, iou
			}
		}
	}
	return best, bestIoU
}

// climb moves and turns p, in ever smaller steps, while that raises its IoU with the target.
func climb(p tangram.Piece, iou float64, target geom.Region) tangram.Piece {
	// A step is a share of the size, or radians.
	nudges := []struct{ x, y, turn float64 }{{x: 1}, {x: -1}, {y: 1}, {y: -1}, {turn: 1}, {turn: -1}}
	for step := 0.02; step > 0.0005; {
		improved := false
		for _, d := range nudges {
			q := p
			q.Pos = q.Pos.Add(geom.Pt(d.x, d.y).Mul(step * p.Size))
			q.Angle += d.turn * step * 180 / math.Pi
			if better := geom.IoU(geom.Region{q.Polygon()}, target); better > iou+1e-5 {
				p, iou = q, better
				improved = true
			}
		}
		if !improved {
			step /= 2
		}
	}
	return p
}
