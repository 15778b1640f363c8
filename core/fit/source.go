package fit

import (
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// OffCanvas reports whether any piece reaches beyond the canvas, so that an image of the figure cuts it off.
func OffCanvas(pieces []tangram.Piece) bool {
	return len(pieces) > 0 && !tangram.Canvas().Grow(1e-6).Contains(geom.Bounds(tangram.Region(pieces)...))
}

// Centred returns the figure scaled and moved as tangram.Normalize does it, and its source with it.
func (f Figure) Centred() Figure {
	if len(f.Pieces) == 0 {
		return f
	}
	pieces, m := tangram.Normalize(f.Pieces)
	return Figure{Pieces: pieces, Source: f.Source.transform(m)}
}

func (s Source) transform(m geom.Affine) Source {
	if len(s.Shapes) > 0 {
		s.Shapes = geom.Region(s.Shapes).Transform(m)
	}
	if len(s.Silhouette) > 0 {
		s.Silhouette = s.Silhouette.Transform(m)
	}
	if s.Placing != (geom.Affine{}) {
		s.Placing = s.Placing.Then(m)
	}
	return s
}

// WithFileOf returns the source with the file of another that shows the same, at any place and scale.
// It reports false if the other shows something else. Two sources without shapes are taken to lie alike.
func (s Source) WithFileOf(other Source) (Source, bool) {
	ours, theirs := s.Region(), other.Region()
	if s.ByHand || other.ByHand || len(s.Shapes) != len(other.Shapes) || (len(ours) == 0) != (len(theirs) == 0) {
		return s, false
	}

	if len(ours) > 0 {
		other = other.transform(boxOnto(geom.Bounds(theirs...), geom.Bounds(ours...)))
		if !s.covers(other) {
			return s, false
		}
	}
	s.File = other.File
	s.Placing = other.Placing
	return s, true
}

// boxOnto returns the map that scales and moves one box onto another of the same proportions.
func boxOnto(from, to geom.Rect) geom.Affine {
	toOrigin := geom.Translation(from.Centre().Mul(-1))
	resize := geom.Scaling(to.Size().Len() / from.Size().Len())
	return toOrigin.Then(resize).Then(geom.Translation(to.Centre()))
}

// covers reports whether two sources lie on each other, as closely as two releases' readings of one picture do.
func (s Source) covers(other Source) bool {
	const sameWhole, sameShape = 0.98, 0.95
	for _, shape := range s.Shapes {
		matches := func(o geom.Polygon) bool { return geom.IoU(convexParts(shape), convexParts(o)) >= sameShape }
		if !slices.ContainsFunc(other.Shapes, matches) {
			return false
		}
	}
	return geom.IoU(s.Region(), other.Region()) >= sameWhole
}

// Over returns the figure's pieces as they lie over another revision's source, which may have been centred and scaled.
func (f Figure) Over(source Source) Figure {
	m, moved := f.Source.onto(source)
	pieces := slices.Clone(f.Pieces)
	if !moved {
		return Figure{Pieces: pieces, Source: source}
	}

	for i, p := range pieces {
		p.Pos = m.Apply(p.Pos)
		p.Size *= m.A
		pieces[i] = p.Rounded(10)
	}
	return Figure{Pieces: pieces, Source: source}
}

// onto returns the map from where a source lies to where another revision has it, if that is elsewhere.
func (s Source) onto(other Source) (m geom.Affine, moved bool) {
	ours, theirs := s.box(), other.box()
	if ours == theirs || ours.Size().Len() == 0 || theirs.Size().Len() == 0 {
		return geom.Affine{}, false
	}
	return boxOnto(ours, theirs), true
}

// box returns a box that moves and scales with the source. It is empty if there is no source.
func (s Source) box() geom.Rect {
	if region := s.Region(); len(region) > 0 {
		return geom.Bounds(region...)
	}
	return geom.Rect{Min: s.Placing.Apply(geom.Point{}), Max: s.Placing.Apply(geom.Pt(1000, 1000))}
}
