package formats

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// labelled gathers the polygons that were drawn on one image.
type labelled struct {
	shapes []geom.Polygon
	kinds  []tangram.Kind // zero where the label names no kind
}

func (l *labelled) add(p geom.Polygon, label string) {
	kind, _ := tangram.ParseKind(label) // any label is allowed
	l.shapes = append(l.shapes, p)
	l.kinds = append(l.kinds, kind)
}

// figures goes by geometry. Labels count only for one or two triangles, whose types geometry cannot tell.
func (l labelled) figures() ([]Figure, error) {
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

func labelmeFigures(raw json.RawMessage) ([]Figure, error) {
	var file struct {
		Shapes []struct {
			Label  string
			Points geom.Polygon
			Type   string `json:"shape_type"`
		}
	}
	if err := json.Unmarshal(raw, &file); err != nil {
		return nil, schemaError("labelme", err)
	}

	var l labelled
	for _, s := range file.Shapes {
		switch s.Type {
		case "rectangle":
			l.add(geom.Bounds(s.Points).Polygon(), s.Label)
		case "polygon", "oriented_rectangle", "":
			l.add(s.Points, s.Label)
		}
	}
	return l.figures()
}

// cocoID is a number in the format's own files and a string in some others.
type cocoID string

func (id *cocoID) UnmarshalJSON(data []byte) error {
	*id = cocoID(strings.Trim(string(data), `"`))
	return nil
}

// cocoFigures gives a figure for each annotated image, in the order of their first annotations.
func cocoFigures(raw json.RawMessage) ([]Figure, error) {
	var file struct {
		Categories []struct {
			ID   cocoID
			Name string
		}
		Annotations []struct {
			Image        cocoID `json:"image_id"`
			Category     cocoID `json:"category_id"`
			Segmentation json.RawMessage
		}
	}
	if err := json.Unmarshal(raw, &file); err != nil {
		return nil, schemaError("COCO", err)
	}

	names := map[cocoID]string{}
	for _, c := range file.Categories {
		names[c.ID] = c.Name
	}

	images := map[cocoID]*labelled{}
	var order []cocoID
	for i, a := range file.Annotations {
		rings, err := cocoRings(a.Segmentation)
		if err != nil {
			return nil, fmt.Errorf("annotation %d: %w", i+1, err)
		}
		if images[a.Image] == nil {
			images[a.Image] = &labelled{}
			order = append(order, a.Image)
		}
		for _, ring := range rings {
			images[a.Image].add(ring, names[a.Category])
		}
	}
	if len(order) == 0 {
		return nil, errors.New("the COCO file has no annotations")
	}

	var figures []Figure
	for _, id := range order {
		more, err := images[id].figures()
		if err != nil {
			return nil, fmt.Errorf("image %s: %w", id, err)
		}
		figures = append(figures, more...)
	}
	return figures, nil
}

func cocoRings(segmentation json.RawMessage) ([]geom.Polygon, error) {
	var lists [][]*float64 // pointers, to tell a null from a zero
	if err := json.Unmarshal(segmentation, &lists); err != nil || len(lists) == 0 {
		return nil, errors.New("the segmentation must be polygons, not a box or a run-length mask")
	}

	rings := make([]geom.Polygon, len(lists))
	for i, list := range lists {
		if len(list)%2 != 0 || slices.Contains(list, nil) {
			return nil, errors.New("the segmentation must be pairs of numbers")
		}
		for xy := range slices.Chunk(list, 2) {
			rings[i] = append(rings[i], geom.Pt(*xy[0], *xy[1]))
		}
	}
	return rings, nil
}
