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

func cocoOf(figures []exported) (c coco) {
	for _, kind := range tangram.Kinds() {
		c.Categories = append(c.Categories, cocoCategory{int(kind), kind})
	}
	for i, e := range figures {
		c.Images = append(c.Images, cocoImage{i + 1, "full/" + e.Stem + ".png", tangram.ImageSide, tangram.ImageSide})
		for _, p := range e.pieces {
			corners := p.Polygon().Transform(geom.Scaling(tangram.ImageSide / tangram.Side))
			box := geom.Bounds(corners)
			c.Annotations = append(c.Annotations, cocoAnnotation{
				ID: len(c.Annotations) + 1, Image: i + 1, Category: int(p.Kind),
				Segmentation: [][]float64{flatten(corners...)}, Area: round(corners.Area()), Box: flatten(box.Min, box.Size()),
			})
		}
	}
	return c
}

func flatten(points ...geom.Point) (xy []float64) {
	for _, p := range points {
		xy = append(xy, round(p.X), round(p.Y))
	}
	return xy
}

func round(v float64) float64 { return math.Round(v*1e4) / 1e4 }
