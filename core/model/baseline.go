package model

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// central is the pose that the centre baseline always answers.
var central = tangram.Piece{Pos: tangram.Canvas().Centre(), Size: 1.8}

// baseline replies in text, so that it is read and scored exactly as a model is.
type baseline func(context.Context, Request) (string, error)

// Baselines returns the full names of the baselines that need no training.
func Baselines() []string {
	return []string{"baseline:centre", "baseline:random", "baseline:moments", "baseline:solver"}
}

func newBaseline(name string) (Model, error) {
	b, ok := map[string]baseline{"centre": centre, "random": random, "moments": moments, "solver": solved}[name]
	if !ok {
		return nil, fmt.Errorf("unknown baseline %q: use centre, random, constant, moments or solver", name)
	}
	return b, nil
}

// Ask implements Model.
func (b baseline) Ask(ctx context.Context, r Request) (Reply, error) {
	if err := ctx.Err(); err != nil {
		return Reply{}, err
	}
	text, err := b(ctx, r)
	return Reply{Text: text}, err
}

// propose takes the asked-for fields from whole poses.
func propose(q task.Question, pose func(i int) tangram.Piece) string {
	pieces := make([]tangram.Piece, len(q.Given))
	for i, p := range q.Given {
		pieces[i] = p.With(q.Task.Asked(), pose(i))
	}
	return q.Task.Format(pieces)
}

func centre(_ context.Context, r Request) (string, error) {
	return propose(r.Question, func(int) tangram.Piece { return central }), nil
}

// random draws positions from [1,9]², any angle and hand, and sizes from [1,3]; any option of a quiz, and counts from 0 to 20.
func random(_ context.Context, r Request) (string, error) {
	source := rand.New(rand.NewPCG(r.Seed, 0))
	if q := r.Question.Quiz; q != nil && q.Form == task.Count {
		return strconv.Itoa(source.IntN(21)), nil
	} else if q != nil {
		return q.Answers()[source.IntN(len(q.Options))], nil
	}
	between := func(lo, hi float64) float64 { return lo + (hi-lo)*source.Float64() }
	return propose(r.Question, func(int) tangram.Piece {
		return tangram.Piece{Pos: geom.Pt(between(1, 9), between(1, 9)), Angle: between(0, 360), Size: between(1, 3), Flip: source.IntN(2) == 1}
	}), nil
}
