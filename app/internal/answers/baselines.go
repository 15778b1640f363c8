package answers

import (
	"context"
	"sync"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// AllBaselines returns the baselines, those that ignore the image first.
func AllBaselines() []Respondent {
	var all []Respondent
	for _, info := range model.AllBaselines() {
		all = append(all, Respondent(info.Name))
	}
	return all
}

// baseline returns what is known of the respondent, if it is a baseline.
func (r Respondent) baseline() (model.BaselineInfo, bool) {
	for _, info := range model.AllBaselines() {
		if info.Name == string(r) {
			return info, true
		}
	}
	return model.BaselineInfo{}, false
}

// IgnoresImage reports whether the respondent is a baseline that never looks at the image.
func (r Respondent) IgnoresImage() bool {
	info, isBaseline := r.baseline()
	return isBaseline && !info.ReadsImage
}

// IsRandomBaseline reports whether the respondent is a baseline whose answer depends on the seed and the repeat.
func (r Respondent) IsRandomBaseline() bool {
	info, _ := r.baseline()
	return info.Random
}

// CanAnswer reports whether the respondent can take a task. Most baselines only place pieces.
func (r Respondent) CanAnswer(t task.Task) bool {
	info, isBaseline := r.baseline()
	return !isBaseline || info.AnswersQuestions || !t.IsQuiz()
}

// IsFitted reports whether the respondent is a baseline whose answer to an item depends on its other items.
func (r Respondent) IsFitted() bool {
	info, _ := r.baseline()
	return info.Fitted
}

// Baselines answers items by rule. It is safe for concurrent use.
type Baselines struct {
	// itemsLike returns the items that the constant for an item is fitted on.
	itemsLike func(task.Item) ([]task.Item, error)

	mu        sync.Mutex
	constants map[fittingGroup]model.Model
}

// fittingGroup names the items that share a constant.
type fittingGroup struct {
	set       string
	task      task.Task
	variation task.Variation
}

func groupOf(it task.Item) fittingGroup {
	_, variation := task.Unvaried(it.ID)
	return fittingGroup{set: it.Figure.Holder(), task: it.Task, variation: variation}
}

// BaselinesFor returns baselines that can answer the given items, and depend on nothing else.
func BaselinesFor(asked []task.Item) *Baselines {
	byGroup := sync.OnceValue(func() map[fittingGroup][]task.Item {
		groups := map[fittingGroup][]task.Item{}
		for _, it := range asked {
			groups[groupOf(it)] = append(groups[groupOf(it)], it)
		}
		return groups
	})
	itemsLike := func(it task.Item) ([]task.Item, error) { return byGroup()[groupOf(it)], nil }
	return &Baselines{itemsLike: itemsLike, constants: map[fittingGroup]model.Model{}}
}

// NewBaselines returns baselines for an item that is in no table. Their constant is fitted on the item's whole set.
func NewBaselines(workspace *store.Store) *Baselines {
	itemsLike := func(it task.Item) ([]task.Item, error) {
		group := groupOf(it)
		all, err := items.Training(workspace, group.set, group.task, 0)
		if err != nil {
			return nil, err
		}
		for i := range all {
			all[i], _ = group.variation.Of(all[i]) // one that cannot be varied still trains as it is
		}
		return all, nil
	}
	return &Baselines{itemsLike: itemsLike, constants: map[fittingGroup]model.Model{}}
}

// Answer returns a baseline's steps on an item.
func (b *Baselines) Answer(ctx context.Context, s Setting, item task.Item, repeat int) ([]refine.Step, error) {
	m, err := b.model(ctx, s.Respondent, item)
	if err != nil {
		return nil, err
	}

	s.NoImage = s.Respondent.IgnoresImage() // drawing the image would be most of the work
	s.Seed += uint64(repeat) << 32          // each repeat draws afresh, and apart from any seed that a user would give
	return s.Method().Ask(ctx, Inquiry{Item: item, Model: m})
}

func (b *Baselines) model(ctx context.Context, r Respondent, item task.Item) (model.Model, error) {
	if !r.IsFitted() {
		return model.New(string(r), model.Connection{})
	}

	b.mu.Lock()
	defer b.mu.Unlock()
	if constant := b.constants[groupOf(item)]; constant != nil {
		return constant, nil
	}

	like, err := b.itemsLike(item)
	if err != nil {
		return nil, err
	}
	if len(like) == 0 { // such as a question from a deck, whose set is not here
		return model.Constant(nil), nil
	}
	constant, err := fitConstant(ctx, like)
	if err != nil {
		return nil, err
	}
	b.constants[groupOf(item)] = constant
	return constant, nil
}
