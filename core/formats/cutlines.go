package formats

import (
	"slices"

	"tangram-workbench/core/geom"
)

const maxCutSegments = 1000

// cutFigures returns the figures whose pieces the lines and outlines part from each other, if there are any.
func (s *sketch) cutFigures() []Figure {
	segments := slices.Clone(s.lines)
	for _, r := range slices.Concat(s.elements...) {
		segments = append(segments, ring{corners: r, closed: true}.segments()...)
	}
	hasStrokes := len(s.lines) > 0 || len(s.filled) < len(s.elements)
	if !hasStrokes || len(segments) > maxCutSegments {
		return nil
	}

	// A line that is drawn by hand may stop short of the one that it is meant to meet.
	for _, slack := range []float64{0.001, 0.01, 0.03} {
		all := enclosedFaces(segments, slack*longestLength(segments))
		solid := slices.DeleteFunc(slices.Clone(all), s.isGap)
		for _, pieces := range [][]geom.Polygon{all, solid} {
			if figures := s.figuresOf(pieces); figures != nil {
				return figures
			}
		}
	}
	return nil
}

// figuresOf fits faces, if they are whole sets or the two parts of a shape that a line cuts.
func (s *sketch) figuresOf(pieces []geom.Polygon) []Figure {
	figures, err := fitPolygons(pieces)
	if err != nil {
		return nil
	}

	pair := len(s.lines) > 0 && len(pieces) == 2 && pieceCount(figures) == 2
	if pair || areFullSets(figures) {
		return figures
	}
	return nil
}

// isGap reports whether a face is a hole in an outline, or is unpainted in a drawing that paints its figure.
func (s *sketch) isGap(face geom.Polygon) bool {
	centre := face.Centroid()
	painted := slices.ContainsFunc(s.filled, func(rings []geom.Polygon) bool { return encloses(rings, centre) })
	return geom.Region(s.holes).Contains(centre) || len(s.filled) > 0 && !painted
}

// isCrossedByLines reports whether a line runs through the inside of the shapes. A backdrop does not count.
func (s *sketch) isCrossedByLines() bool {
	const maxChecked = 200
	elements := s.elements[:min(len(s.elements), maxChecked)]
	if len(elements) > 1 && isBackdrop(elements[0][0], elements[1]) {
		elements = elements[1:]
	}

	for _, rings := range elements {
		margin := 0.01 * geom.Bounds(rings...).Size().Len()
		for _, line := range s.lines[:min(len(s.lines), maxChecked)] {
			middle := line.A.Add(line.B).Mul(0.5)
			onEdge := func(r geom.Polygon) bool { return r.Dist(middle) < margin }
			if line.Len() > 10*margin && encloses(rings, middle) && !slices.ContainsFunc(rings, onEdge) {
				return true
			}
		}
	}
	return false
}

// encloses reports whether a point is inside an odd number of the rings.
func encloses(rings []geom.Polygon, p geom.Point) bool {
	inside := false
	for _, r := range rings {
		if r.Contains(p) {
			inside = !inside
		}
	}
	return inside
}

func longestLength(segments []geom.Segment) float64 {
	var most float64
	for _, s := range segments {
		most = max(most, s.Len())
	}
	return most
}
