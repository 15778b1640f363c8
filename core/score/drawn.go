package score

import (
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// WithDrawn adds what is known of an answer in corners: the shapes as it drew them, and the rigid pieces that were
// fitted to those. Both are in the order of the answer that was scored. An answer without shapes has a DrawnIoU of 0.
func (s Score) WithDrawn(truth, fitted []tangram.Piece, drawn []geom.Polygon) Score {
	shapes := make([]geom.Region, len(drawn))
	for i, outline := range drawn {
		shapes[i] = enclosedBy(outline)
	}
	s.DrawnIoU = new(geom.IoU(tangram.Region(truth), slices.Concat(shapes...)))

	s.Pieces = slices.Clone(s.Pieces)
	for i, p := range s.Pieces {
		if p.Paired >= 0 && p.Paired < min(len(fitted), len(shapes)) {
			rigid := geom.Region{fitted[p.Paired].Polygon()}
			s.Pieces[i].Deformation = new(1 - geom.IoU(rigid, shapes[p.Paired]))
		}
	}
	return s
}

// enclosedBy cuts a drawn shape into convex polygons. Corners may come in any order, so an outline that crosses
// itself stands for the shape that they span. One that has a dent keeps it.
func enclosedBy(outline geom.Polygon) geom.Region {
	hull := geom.Hull(outline)
	if len(hull) < 3 {
		return nil
	}

	crossesItself := len(geom.Edges(outline)) > len(outline)
	if len(hull) == len(outline) || crossesItself {
		return geom.Region{hull}
	}
	return geom.Fill(outline)
}

func isDeformed(p Piece) bool { return p.Deformation != nil && *p.Deformation > deformationLimit }
