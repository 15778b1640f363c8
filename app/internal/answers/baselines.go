package answers

import (
	"context"
	"slices"
	"sync"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// folds is how many parts a set is cut into; the constant for each is fitted on the rest.
const folds = 5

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

// Baselines answers items by rule. It is safe for concurrent use.
type Baselines struct {
	workspace *store.Store

	mu        sync.Mutex
	constants map[trainingSet]*constants
}

// trainingSet names the items that a constant is fitted on.
type trainingSet struct {
	set       string
	task      task.Task
	variation task.Variation
}

// constants has the constant baseline for each fold of some items, fitted when it is first needed.
type constants struct {
	training []task.Item
	byFold   [folds]model.Model
}

// NewBaselines returns baselines that fit their constants on a workspace's sets.
func NewBaselines(workspace *store.Store) *Baselines {
	return &Baselines{workspace: workspace, constants: map[trainingSet]*constants{}}
}

// Answer returns a baseline's steps on an item.
func (b *Baselines) Answer(ctx context.Context, s Setting, item task.Item, repeat int) ([]refine.Step, error) {
	m, err := b.model(s.Respondent, item)
	if err != nil {
		return nil, err
	}

	s.NoImage = s.Respondent.IgnoresImage() // drawing the image would be most of the work
	s.Seed += uint64(repeat) << 32
	return s.Method().Ask(ctx, Inquiry{Item: item, Model: m})
}

func (b *Baselines) model(r Respondent, item task.Item) (model.Model, error) {
	if info, _ := r.baseline(); !info.Fitted {
		return model.New(string(r), model.Connection{})
	}
	_, variation := task.Unvaried(item.ID)
	key := trainingSet{set: item.Figure.Set, task: item.Task, variation: variation}

	b.mu.Lock()
	defer b.mu.Unlock()
	if b.constants[key] == nil {
		training, err := b.trainingItems(key)
		if err != nil {
			return nil, err
		}
		b.constants[key] = &constants{training: training}
	}
	return b.constants[key].outOfFold(foldOf(item)), nil
}

func (b *Baselines) trainingItems(key trainingSet) ([]task.Item, error) {
	const fewestFigures = 10 // a smaller set is filled up with the built-in ones
	training, err := items.Training(b.workspace, key.set, key.task, fewestFigures)
	if err != nil {
		return nil, err
	}
	for i, it := range training {
		training[i], _ = key.variation.Of(it) // one that cannot be varied still trains as it is
	}
	return training, nil
}

func foldOf(it task.Item) int { return task.Random(it.Figure.ID(), 0).IntN(folds) }

func (c *constants) outOfFold(fold int) model.Model {
	if c.byFold[fold] == nil {
		inFold := func(it task.Item) bool { return foldOf(it) == fold }
		c.byFold[fold] = model.Constant(slices.DeleteFunc(slices.Clone(c.training), inFold))
	}
	return c.byFold[fold]
}
