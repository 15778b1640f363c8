package model

import (
	"context"
	"fmt"
	"math/rand/v2"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// usualSize is the size that the centre baseline always answers.
const usualSize = 1.8

// baseline proposes whole poses, of which the task takes the asked-for fields.
// It replies in text, so that it is read and scored exactly as a model is.
type baseline func(Request) ([]tangram.Piece, error)

// Baselines returns the full names of the baselines.
func Baselines() []string { return []string{"baseline:centre", "baseline:random", "baseline:moments"} }

func newBaseline(name string) (Model, error) {
	b, ok := map[string]baseline{"centre": centre, "random": random, "moments": moments}[name]
	if !ok {
		return nil, fmt.Errorf("unknown baseline %q: use centre, random or moments", name)
	}
	return b, nil
}

// Ask implements Model.
func (b baseline) Ask(ctx context.Context, r Request) (Reply, error) {
	if err := ctx.Err(); err != nil {
		return Reply{}, err
	}
	pieces, err := b(r)
	return Reply{Text: r.Question.Task.Format(pieces)}, err
}

func propose(r Request, pose func() tangram.Piece) []tangram.Piece {
	pieces := make([]tangram.Piece, len(r.Question.Given))
	for i, p := range r.Question.Given {
		pieces[i] = p.With(r.Question.Task.Asked(), pose())
	}
	return pieces
}

func centre(r Request) ([]tangram.Piece, error) {
	return propose(r, func() tangram.Piece { return tangram.Piece{Pos: tangram.Canvas().Centre(), Size: usualSize} }), nil
}

// random draws positions from [1,9]², any angle and hand, and sizes from [1,3].
func random(r Request) ([]tangram.Piece, error) {
	source := rand.New(rand.NewPCG(r.Seed, 0))
	between := func(lo, hi float64) float64 { return lo + (hi-lo)*source.Float64() }
	return propose(r, func() tangram.Piece {
		return tangram.Piece{Pos: geom.Pt(between(1, 9), between(1, 9)), Angle: between(0, 360), Size: between(1, 3), Flip: source.IntN(2) == 1}
	}), nil
}
