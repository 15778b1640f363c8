package formats

import (
	"errors"
	"fmt"
	"slices"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// labelled gathers the polygons that were drawn on one image.
type labelled struct {
	shapes []geom.Polygon
	kinds  []tangram.Kind // zero where the label names no kind
	remarks
}

func (l *labelled) add(place string, p geom.Polygon, label string) {
	switch {
	case len(p) < 3 || p.Area() == 0:
		l.skip(place, errors.New("the polygon has no area"))
	case !isWithinLimits(p):
		l.skip(place, fmt.Errorf("it has a coordinate beyond ±%g", maxCoordinate))
	default:
		kind, _ := tangram.ParseKind(label) // any label is allowed
		l.shapes = append(l.shapes, p)
		l.kinds = append(l.kinds, kind)
	}
}

func (l *labelled) skip(place string, cause error) { l.note("%s: %v; it was skipped", place, cause) }

// figures says what was left out, and doubts a figure that may be short of a piece for that.
func (l *labelled) figures() ([]Figure, error) {
	if len(l.shapes) == 0 {
		return nil, l.explain(errors.New("it has no polygon"))
	}
	figures, err := l.fitted()
	if err != nil {
		return nil, l.explain(err)
	}

	if extra := len(l.shapes) - pieceCount(figures); extra > 0 {
		l.note("left out as no piece of a set: %d of the %d polygons", extra, len(l.shapes))
	}
	if len(l.notes) > 0 && pieceCount(figures) < piecesInASet {
		l.doubt("a piece may be missing (%s)", l.notes[0])
	}
	for i := range figures {
		l.addTo(&figures[i])
	}
	return figures, nil
}

// fitted fits pieces by the polygons' geometry. Labels count only for one or two triangles, whose types geometry cannot
// tell.
func (l *labelled) fitted() ([]Figure, error) {
	allTriangles := !slices.ContainsFunc(l.kinds, func(k tangram.Kind) bool { return !k.IsTriangle() })
	if allTriangles && (len(l.shapes) == 1 || len(l.shapes) == 2) {
		f, err := fit.Named(l.shapes, l.kinds)
		if err != nil {
			return nil, err
		}
		return []Figure{{Figure: f}}, nil
	}
	return fitPolygons(l.shapes)
}
