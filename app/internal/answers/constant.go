package answers

import (
	"cmp"
	"context"
	"slices"

	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// FewestToFit is the number of figures below which the constant's poses are fitted on the built-in figures too.
// Fitted on a handful alone, it would simply know their answers.
const FewestToFit = 30

// fitConstant returns the constant that does best, in hindsight, on some items of one task and variation.
// It depends on nothing else, not even on their order, and on them it is never below chance or baseline:centre.
func fitConstant(ctx context.Context, asked []task.Item) (model.Model, error) {
	byID := func(a, b task.Item) int { return cmp.Compare(a.ID, b.ID) }
	asked = slices.SortedFunc(slices.Values(asked), byID)
	if asked[0].Task.IsQuiz() {
		return model.Constant(asked), nil
	}

	training, err := withBuiltinItems(asked)
	if err != nil {
		return nil, err
	}
	fitted := model.Constant(training)
	centre, err := model.New(string(Centre), model.Connection{})
	if err != nil {
		return nil, err
	}

	better, err := isAtLeast(ctx, fitted, centre, asked)
	if err != nil {
		return nil, err
	}
	if better {
		return fitted, nil
	}
	return centre, nil
}

// withBuiltinItems adds the items of the built-in figures, as they are shipped, to items that are from too few figures.
func withBuiltinItems(asked []task.Item) ([]task.Item, error) {
	figures := map[string]bool{}
	for _, it := range asked {
		figures[it.Figure.ID()] = true
	}
	if len(figures) >= FewestToFit {
		return asked, nil
	}

	builtin, err := workspace.ShippedFigures()
	if err != nil {
		return nil, err
	}

	_, variation := task.Unvaried(asked[0].ID)
	training := slices.Clone(asked)
	for _, f := range builtin {
		if figures[f.ID()] {
			continue
		}
		for _, it := range asked[0].Task.Items(f) {
			varied, _ := variation.Of(it) // one that cannot be varied still trains as it is
			training = append(training, varied)
		}
	}
	return training, nil
}

// isAtLeast reports whether a baseline does as well as another on some items, by both metrics.
func isAtLeast(ctx context.Context, baseline, other model.Model, asked []task.Item) (bool, error) {
	var exactLead, rasterLead float64
	for _, it := range asked {
		ours, err := blindAnswer(ctx, baseline, it)
		if err != nil {
			return false, err
		}
		theirs, err := blindAnswer(ctx, other, it)
		if err != nil {
			return false, err
		}

		exactLead += refine.Exact.Of(it.Truth, ours.Pieces) - refine.Exact.Of(it.Truth, theirs.Pieces)
		rasterLead += refine.Raster.Of(it.Truth, ours.Pieces) - refine.Raster.Of(it.Truth, theirs.Pieces)
	}
	return exactLead >= 0 && rasterLead >= 0, nil
}

func blindAnswer(ctx context.Context, baseline model.Model, it task.Item) (task.Answer, error) {
	reply, err := baseline.Ask(ctx, model.Request{Question: it.Blind()})
	return it.Read(reply.Text), err
}
