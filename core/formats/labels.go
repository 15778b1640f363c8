package formats

import (
	"encoding/json"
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

// fitted goes by geometry. Labels count only for one or two triangles, whose types geometry cannot tell.
func (l *labelled) fitted() ([]Figure, error) {
	allTriangles := !slices.ContainsFunc(l.kinds, func(k tangram.Kind) bool { return !k.IsTriangle() })
	if allTriangles && (len(l.shapes) == 1 || len(l.shapes) == 2) {
		f, err := fit.Named(l.shapes, l.kinds)
		if err != nil {
			return nil, err
		}
		return []Figure{{Figure: f}}, nil
	}

	shapes := make([]fit.Shape, len(l.shapes))
	for i, p := range l.shapes {
		shapes[i].Corners = p
	}
	if err := checkShapes(shapes); err != nil {
		return nil, err
	}
	return fitFigures(shapes)
}

const maxCoordinate = 1e12

func isWithinLimits(polygons ...geom.Polygon) bool {
	return geom.Rect{}.Grow(maxCoordinate).Contains(geom.Bounds(polygons...))
}

func checkShapes(shapes []fit.Shape) error {
	const maxCorners = 200_000
	corners := 0
	for i, s := range shapes {
		if !isWithinLimits(s.Corners) {
			return fmt.Errorf("shape %d has a coordinate beyond ±%g", i+1, maxCoordinate)
		}
		corners += len(s.Corners)
		if corners > maxCorners {
			return fmt.Errorf("the shapes have more than %d corners, which is the limit", maxCorners)
		}
	}
	return nil
}

// schemaError words valid JSON that does not have the layout of a format.
func schemaError(format string, err error) error {
	if typeErr, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("as a %s file: %s cannot be a JSON %s", format, typeErr.Field, typeErr.Value)
	}
	return fmt.Errorf("as a %s file: %w", format, err)
}

type labelmeShape struct {
	Label  json.RawMessage
	Points geom.Polygon
	Type   string `json:"shape_type"`
}

func labelmeFigures(raw json.RawMessage) ([]Figure, error) {
	var file struct {
		Shapes    []json.RawMessage
		ImageData json.RawMessage
	}
	if err := json.Unmarshal(raw, &file); err != nil {
		return nil, schemaError("labelme", err)
	}

	var l labelled
	for i, text := range file.Shapes {
		place := fmt.Sprintf("shape %d", i+1)
		var s labelmeShape
		if err := json.Unmarshal(text, &s); err != nil {
			l.skip(place, schemaError("labelme", err))
			continue
		}

		if corners, ok := s.polygon(); ok {
			l.add(place, corners, jsonString(s.Label))
		} else {
			l.skip(place, fmt.Errorf("a %.40q is no polygon", s.Type))
		}
	}

	figures, err := l.figures()
	for i := range figures {
		figures[i].onPicture = true
	}
	setOriginal(figures, embeddedPicture(file.ImageData))
	return figures, err
}

// embeddedPicture returns the picture that a labelme file holds in base64, or nil. The polygons stand without it.
func embeddedPicture(imageData json.RawMessage) []byte {
	var data []byte
	if json.Unmarshal(imageData, &data) != nil || !isPicture(data) {
		return nil
	}
	return data
}

// labelledPicture returns the picture that has the stem of a labelme file, or nil.
func labelledPicture(labelPath string) []byte {
	path, found := pictureBeside(labelPath)
	if !found {
		return nil
	}
	data, err := ReadFile(path)
	if err != nil || !isPicture(data) {
		return nil
	}
	return data
}

func (s labelmeShape) polygon() (geom.Polygon, bool) {
	switch s.Type {
	case "rectangle":
		if len(s.Points) == 2 {
			return geom.Bounds(s.Points).Polygon(), true
		}
		return geom.Hull(s.Points), true
	case "polygon", "oriented_rectangle", "rotation", "quadrilateral", "":
		return s.Points, true
	case "linestrip":
		return s.Points, endsMeet(s.Points)
	}
	return nil, false
}
