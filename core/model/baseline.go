package model

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"

	"tangram-workbench/core/internal/prose"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// BaselineInfo says what a baseline can do and what it needs.
type BaselineInfo struct {
	// Name is the full name, such as "baseline:centre".
	Name string
	// ReadsImage is false if the answer is the same without the image.
	ReadsImage bool
	// AnswersQuestions is false if it only places pieces.
	AnswersQuestions bool
	// Random is set if the answer follows the request's seed, so that repeats differ.
	Random bool
	// Fitted is set if it is made from training items by Constant, and not by New.
	Fitted bool
}

// baselines is in the order in which they are shown. A new baseline is a row here and its function.
var baselines = []struct {
	info   BaselineInfo
	answer baseline
}{
	{info: BaselineInfo{Name: "baseline:centre"}, answer: centre},
	{info: BaselineInfo{Name: "baseline:random", AnswersQuestions: true, Random: true}, answer: random},
	{info: BaselineInfo{Name: "baseline:constant", AnswersQuestions: true, Fitted: true}},
	{info: BaselineInfo{Name: "baseline:blind"}, answer: blind},
	{info: BaselineInfo{Name: "baseline:moments", ReadsImage: true}, answer: moments},
	{info: BaselineInfo{Name: "baseline:solver", ReadsImage: true}, answer: solved},
}

// AllBaselines describes every baseline, those that ignore the image first.
func AllBaselines() []BaselineInfo {
	infos := make([]BaselineInfo, len(baselines))
	for i, b := range baselines {
		infos[i] = b.info
	}
	return infos
}

// Baselines returns the full names of the baselines that need no training.
func Baselines() []string {
	var names []string
	for _, b := range baselines {
		if !b.info.Fitted {
			names = append(names, b.info.Name)
		}
	}
	return names
}

// newBaseline returns a baseline by the part of its name after the colon.
func newBaseline(name string) (Model, error) {
	var known []string
	for _, b := range baselines {
		_, own := Split(b.info.Name)
		if own == name && !b.info.Fitted {
			return b.answer, nil
		}
		known = append(known, own)
	}
	return nil, fmt.Errorf("unknown baseline %q: use %s", name, prose.OneOf(known))
}

// baseline replies in text, so that it is read and scored exactly as a model is.
type baseline func(context.Context, Request) (string, error)

// Ask implements Model.
func (b baseline) Ask(ctx context.Context, r Request) (Reply, error) {
	if err := ctx.Err(); err != nil {
		return Reply{}, err
	}

	text, err := b(ctx, r)
	return Reply{Text: text}, err
}

// propose writes a reply that has the asked-for fields of some whole poses.
func propose(q task.Question, pose func(i int) tangram.Piece) string {
	pieces := make([]tangram.Piece, len(q.Given))
	for i, p := range q.Given {
		pieces[i] = p.With(q.Task.Asked(), pose(i))
	}
	return q.Task.Format(pieces)
}

// central is the pose that the centre baseline always answers.
var central = tangram.Piece{Pos: tangram.Canvas().Centre(), Size: 1.8}

func centre(_ context.Context, r Request) (string, error) {
	return propose(r.Question, func(int) tangram.Piece { return central }), nil
}

func random(_ context.Context, r Request) (string, error) {
	source := rand.New(rand.NewPCG(r.Seed, 0))
	if quiz := r.Question.Quiz; quiz != nil {
		return randomAnswer(quiz, source), nil
	}
	return propose(r.Question, func(int) tangram.Piece { return randomPose(source) }), nil
}

// randomAnswer draws a count from 0 to 20, or any of the options.
func randomAnswer(q *task.Quiz, source *rand.Rand) string {
	if q.Form == task.Count {
		return strconv.Itoa(source.IntN(21))
	}
	return q.Answers()[source.IntN(len(q.Options))]
}

// randomPose draws a position from [1,9]², any angle, a size from [1,3] and either hand. Published results depend on
// the order of the draws.
func randomPose(source *rand.Rand) tangram.Piece {
	between := func(lo, hi float64) float64 { return lo + (hi-lo)*source.Float64() }
	return tangram.Piece{
		Pos:   geom.Pt(between(1, 9), between(1, 9)),
		Angle: between(0, 360),
		Size:  between(1, 3),
		Flip:  source.IntN(2) == 1,
	}
}
