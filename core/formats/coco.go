package formats

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"tangram-workbench/core/geom"
)

// cocoID is a number in the format's own files and a string in some others.
type cocoID string

func (id *cocoID) UnmarshalJSON(data []byte) error {
	*id = cocoID(strings.Trim(string(data), `"`))
	return nil
}

// cocoEntry is an image or a category.
type cocoEntry struct {
	ID   cocoID
	Name json.RawMessage
	File json.RawMessage `json:"file_name"`
}

type cocoAnnotation struct {
	Image        cocoID `json:"image_id"`
	Category     cocoID `json:"category_id"`
	Segmentation json.RawMessage
}

// cocoFigures gives a figure for each annotated image, in the order of their first annotations.
func cocoFigures(raw json.RawMessage) ([]Figure, error) {
	var file struct {
		Images, Categories json.RawMessage
		Annotations        []json.RawMessage
	}
	if err := json.Unmarshal(raw, &file); err != nil {
		return nil, schemaError("COCO", err)
	}
	categories := cocoEntries(file.Categories)

	var ofFile remarks
	images := map[cocoID]*labelled{}
	var order []cocoID
	for i, text := range file.Annotations {
		place := fmt.Sprintf("annotation %d", i+1)
		var a cocoAnnotation
		if json.Unmarshal(text, &a) != nil {
			ofFile.note("%s: it is no JSON object, and was skipped", place)
			continue
		}

		if images[a.Image] == nil {
			images[a.Image] = &labelled{}
			order = append(order, a.Image)
		}
		rings, err := cocoRings(a.Segmentation)
		if err != nil {
			images[a.Image].skip(place, err)
		}
		for _, ring := range rings {
			images[a.Image].add(place, ring, jsonString(categories[a.Category].Name))
		}
	}
	if len(order) == 0 {
		return nil, ofFile.explain(errors.New("the COCO file has no annotations"))
	}
	return figuresOfImages(order, images, cocoEntries(file.Images), ofFile)
}

// figuresOfImages fails only if no image has a figure. The first figure carries the notes on the file.
func figuresOfImages(
	order []cocoID, images map[cocoID]*labelled, entries map[cocoID]cocoEntry, ofFile remarks,
) ([]Figure, error) {
	var figures []Figure
	var faults []error
	for _, id := range order {
		more, err := images[id].figures()
		if err != nil {
			faults = append(faults, fmt.Errorf("image %.40s: %w", id, err))
			ofFile.note("image %.40q was skipped: %v", id, err)
		}
		for _, f := range more {
			f.Name = pictureStem(jsonString(entries[id].File))
			figures = append(figures, f)
		}
	}
	if len(figures) == 0 {
		return nil, faults[0]
	}

	if len(faults) > 1 {
		figures[0].Notes = append(figures[0].Notes, fmt.Sprintf("%d of %d images gave no figure", len(faults), len(order)))
	}
	ofFile.addTo(&figures[0])
	return figures, nil
}

func cocoEntries(list json.RawMessage) map[cocoID]cocoEntry {
	var entries []cocoEntry
	_ = json.Unmarshal(list, &entries) // they only give names, and an odd one does not stop the rest

	byID := map[cocoID]cocoEntry{}
	for _, e := range entries {
		byID[e.ID] = e
	}
	return byID
}

// pictureStem is Stem for a path from any system. It returns "" for what could not name a figure.
func pictureStem(path string) string {
	const longestName = 200
	file := path[strings.LastIndexAny(path, `/\`)+1:]
	stem := strings.TrimSpace(Stem(file))
	if strings.Trim(stem, ".") == "" || len(stem) > longestName || strings.ContainsFunc(stem, unicode.IsControl) {
		return ""
	}
	return stem
}

// cocoRings reads a list of polygons, or one that lacks the list around it.
func cocoRings(segmentation json.RawMessage) ([]geom.Polygon, error) {
	var flat []*float64 // pointers, to tell a null from a zero
	var lists [][]*float64
	if json.Unmarshal(segmentation, &flat) == nil && len(flat) > 0 {
		lists = append(lists, flat)
	} else if json.Unmarshal(segmentation, &lists) != nil || len(lists) == 0 {
		return pairedRings(segmentation)
	}

	// One list of [x, y] pairs is a polygon too.
	if !slices.ContainsFunc(lists, func(list []*float64) bool { return len(list) != 2 }) {
		lists = [][]*float64{slices.Concat(lists...)}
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

// pairedRings reads polygons whose corners are [x, y] pairs.
func pairedRings(segmentation json.RawMessage) ([]geom.Polygon, error) {
	var rings []geom.Polygon
	if json.Unmarshal(segmentation, &rings) != nil || len(rings) == 0 {
		return nil, errors.New("the segmentation must be polygons, not a box or a run-length mask")
	}
	return rings, nil
}
