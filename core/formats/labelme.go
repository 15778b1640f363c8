package formats

import (
	"encoding/json"
	"fmt"

	"tangram-workbench/core/geom"
)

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
