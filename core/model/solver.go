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
	target, err := solver.Trace(img)
	if err != nil { // a piece of a few pixels
		return moments(ctx, r)
	}
	pieces, err := solver.Place(ctx, target.Scaled(geom.Point{}, tangram.Side/tangram.ImageSide), r.Question.Given, r.Question.Task.Asked())
	return r.Question.Task.Format(pieces), err
}
