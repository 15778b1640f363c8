package experiment

import (
	"context"
	"slices"
	"sync"

	"tangram-workbench/app/internal/dataset"
	"tangram-workbench/app/internal/record"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

const (
	// Constant is the baseline that ignores the image and gives the answer that does best on other figures.
	Constant       = "baseline:constant"
	randomBaseline = "baseline:random"
	// folds is how many parts a set is cut into; the constant for each is fitted on the rest.
	folds = 5
)

// BaselineNames returns all the baselines, those that ignore the image first.
func BaselineNames() []string { return slices.Insert(model.Baselines(), 2, Constant) }

// Blind reports whether a baseline ignores the image.
func Blind(name string) bool { return slices.Contains(BaselineNames()[:3], name) }

// Answers reports whether a respondent can take a task. Most baselines only place pieces.
func Answers(name string, t task.Task) bool {
	provider, _ := model.Split(name)
	return provider != model.Baseline || !t.IsQuiz() || name == Constant || name == randomBaseline
}

// Baselines answers items by rule. It is safe for concurrent use.
type Baselines struct {
	workspace *store.Store
	mu        sync.Mutex
	training  map[trainingSet][]task.Item
	fitted    map[trainingSet]*[folds]model.Model
}

type trainingSet struct {
	set       string
	task      task.Task
	variation task.Variation
}

// NewBaselines returns baselines that fit their constants on a workspace's sets.
func NewBaselines(workspace *store.Store) *Baselines {
	return &Baselines{workspace: workspace, training: map[trainingSet][]task.Item{}, fitted: map[trainingSet]*[folds]model.Model{}}
}

// Answer returns a baseline's steps on an item.
func (b *Baselines) Answer(ctx context.Context, s record.Setting, item task.Item, repeat int) ([]refine.Step, error) {
	m, err := b.model(s.Respondent, item)
	if err != nil {
		return nil, err
	}
	o := s.Options
	o.NoImage, o.Seed = Blind(s.Respondent), o.Seed+uint64(repeat)<<32 // drawing the image would be most of the work
	return refine.Run(ctx, m, item, nil, o, func(refine.Step) {})
}

func foldOf(it task.Item) int { return task.Random(it.Figure.ID(), 0).IntN(folds) }

func (b *Baselines) model(name string, item task.Item) (model.Model, error) {
	if name != Constant {
		return model.New(name, model.Connection{})
	}
	_, variation := task.Unvaried(item.ID)
	key, fold := trainingSet{item.Figure.Set, item.Task, variation}, foldOf(item)
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.fitted[key] == nil {
		items, err := b.items(key)
		if err != nil {
			return nil, err
		}
		b.training[key], b.fitted[key] = items, &[folds]model.Model{}
	}
	if b.fitted[key][fold] == nil {
		b.fitted[key][fold] = model.Constant(slices.DeleteFunc(slices.Clone(b.training[key]), func(it task.Item) bool { return foldOf(it) == fold }))
	}
	return b.fitted[key][fold], nil
}

func (b *Baselines) items(key trainingSet) (items []task.Item, err error) {
	const fewest = 10 // a smaller set is filled up with the built-in figures
	if key.task.IsQuiz() {
		items, _, err = dataset.Questions(b.workspace, key.set, key.task)
	} else {
		var pool []tangram.Figure
		pool, err = dataset.Pool(b.workspace, key.set, fewest)
		for _, f := range pool {
			items = append(items, key.task.Items(f)...)
		}
	}
	for i, it := range items {
		items[i], _ = key.variation.Of(it) // one that cannot be varied still trains as it is
	}
	return items, err
}
