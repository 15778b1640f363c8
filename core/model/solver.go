package model

import (
	"context"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/tangram"
)

// solved tiles the image's silhouette. Like a model, it has only the image and the given fields.
func solved(ctx context.Context, r Request) (string, error) {
	img, err := silhouetteOf(r.Question)
	if err != nil {
		return "", err
	}

	traced, err := solver.Trace(img)
	if err != nil { // a piece of a few pixels
		return moments(ctx, r)
	}
	onCanvas := traced.Scaled(geom.Point{}, tangram.Side/float64(img.Rect.Dx()))

	q := r.Question
	pieces, err := solver.Place(ctx, onCanvas, q.Given, q.Task.Asked())
	if err != nil {
		return "", err
	}
	return q.Task.Format(pieces), nil
}
