package figures

import (
	"math"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// coco describes the full figures' images, in pixels, with an instance for each piece.
type coco struct {
	Info        struct{}         `json:"info"`
	Images      []cocoImage      `json:"images"`
	Annotations []cocoAnnotation `json:"annotations"`
	Categories  []cocoCategory   `json:"categories"`
}

type cocoImage struct {
	ID     int    `json:"id"`
	File   string `json:"file_name"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

type cocoAnnotation struct {
	ID           int         `json:"id"`
	Image        int         `json:"image_id"`
	Category     int         `json:"category_id"`
	Segmentation [][]float64 `json:"segmentation"`
	Area         float64     `json:"area"`
	Box          []float64   `json:"bbox"`
	Crowd        int         `json:"iscrowd"`
}

type cocoCategory struct {
	ID   int          `json:"id"`
	Name tangram.Kind `json:"name"`
}

func cocoOf(figures []writtenFigure) coco {
	var c coco
	for _, kind := range tangram.Kinds() {
		c.Categories = append(c.Categories, cocoCategory{ID: int(kind), Name: kind})
	}

	toPixels := geom.Scaling(tangram.ImageSide / tangram.Side)
	for i, f := range figures {
		image := cocoImage{
			ID:     i + 1,
			File:   "full/" + f.entry.Stem + ".png",
			Width:  tangram.ImageSide,
			Height: tangram.ImageSide,
		}
		c.Images = append(c.Images, image)

		for _, p := range f.pieces {
			corners := p.Polygon().Transform(toPixels)
			box := geom.Bounds(corners)
			c.Annotations = append(c.Annotations, cocoAnnotation{
				ID:           len(c.Annotations) + 1,
				Image:        image.ID,
				Category:     int(p.Kind),
				Segmentation: [][]float64{flatten(corners...)},
				Area:         fourDecimals(corners.Area()),
				Box:          flatten(box.Min, box.Size()),
			})
		}
	}
	return c
}

// flatten returns x1, y1, x2, y2 and so on.
func flatten(points ...geom.Point) []float64 {
	var xy []float64
	for _, p := range points {
		xy = append(xy, fourDecimals(p.X), fourDecimals(p.Y))
	}
	return xy
}

func fourDecimals(v float64) float64 { return math.Round(v*1e4) / 1e4 }
