package results

import (
	"context"
	"slices"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// loader turns what a workspace stores into answers. Each comes with an item and a row of its own,
// so that an export can let it go at once; a Set swaps them for those that its answers share.
type loader struct {
	// workspace is nil for a rehearsal, which stores nothing.
	workspace *store.Store
	settings  answers.Settings
	labels    items.Labels
	// frozenLabels judges a study's questions by their right answers as they were frozen, not as they stand.
	frozenLabels bool

	filing
	pools []study.Pool
	help  helpHistory
	// editions is nil if there is no workspace to ask.
	editions *editions
	tilings  RecentTilings
	// leftOut counts the answers under a protocol whose questions are not in use.
	leftOut map[items.Status]int
	// now decides who is still working on the web.
	now time.Time
}

func newLoader(workspace *store.Store) (*loader, error) {
	settings, err := answers.LoadSettings(workspace)
	if err != nil {
		return nil, err
	}
	labels, err := items.LoadLabels(workspace)
	if err != nil {
		return nil, err
	}
	editions, err := loadEditions(workspace)
	if err != nil {
		return nil, err
	}

	pools, err := study.Pools(workspace)
	if err != nil {
		return nil, err
	}
	catalogue, err := workspace.Catalogue()
	if err != nil {
		return nil, err
	}

	return &loader{
		filing:    filing{catalogue: catalogue},
		now:       time.Now(),
		pools:     pools,
		workspace: workspace,
		settings:  settings,
		labels:    labels,
		editions:  editions,
		leftOut:   map[items.Status]int{},
	}, nil
}

// answer returns a stored answer, not yet judged.
func (l *loader) answer(stored store.Answer, steps []refine.Step) (*Answer, error) {
	item, status := l.labels.ItemOf(stored)
	return l.answerTo(newItem(item), status, stored, steps)
}

func (l *loader) answerTo(item *Item, status items.Status, stored store.Answer, steps []refine.Step) (*Answer, error) {
	row, err := l.rowOf(stored)
	if err != nil {
		return nil, err
	}

	a := &Answer{
		ID:         stored.ID,
		Item:       item,
		By:         row,
		Repeat:     stored.Repeat,
		At:         stored.At,
		Outcome:    stored.Outcome,
		Pieces:     stored.Pieces,
		Said:       stored.Said,
		Notes:      stored.Notes,
		Outdated:   stored.Outdated,
		Revision:   stored.Revision,
		Origin:     stored.Origin,
		Aids:       stored.Aids,
		itemStatus: status,
	}
	a.takeHelp(l.help.helpOf(stored))
	a.takeSteps(steps)
	if l.editions == nil {
		return a, nil
	}
	return a, l.editions.mark(a, stored.Outdated)
}

func (l *loader) rowOf(stored store.Answer) (*Row, error) {
	if setting, shared := l.settings[stored.Setting]; shared {
		return settingRow(setting, stored.Setting), nil
	}

	condition, err := l.settings.ConditionOf(stored)
	if err != nil {
		return nil, err
	}
	if stored.Setting != "" {
		return settingRow(condition.Setting, stored.Setting), nil
	}
	return freePlayRow(condition.Setting), nil
}

// addRuns makes the rows before any answer is read, so that they follow the order of the runs and their grids.
func (l *loader) addRuns(s *Set, newestFirst []experiment.Run) {
	for _, run := range slices.Backward(newestFirst) {
		s.Runs = append(s.Runs, run.Summary)
		s.Unfinished += run.Planned - run.Done - run.Failed
		for _, id := range run.Settings {
			s.addRow(settingRow(l.settings[id], id))
		}
	}
}

// stored reads the answers of a run, or all for "". Their items are the set's, but they are not yet in it.
func (l *loader) stored(ctx context.Context, s *Set, runID string) ([]*Answer, error) {
	var all []*Answer
	for trail, err := range l.workspace.Trails(runID) {
		if err != nil {
			return nil, err
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		a, err := l.answerOfTrail(s, trail)
		if err != nil {
			return nil, err
		}
		if a != nil {
			all = append(all, a)
		}
	}
	return all, nil
}

// answerOfTrail returns nil for an answer that is left out.
func (l *loader) answerOfTrail(s *Set, trail store.Trail) (*Answer, error) {
	item, status := l.labels.ItemOf(trail.Answer)
	if status != items.Current {
		if trail.Setting != "" {
			l.leftOut[status]++
		}
		return nil, nil
	}

	steps, err := answers.StepsOfTrail(trail)
	if err != nil {
		return nil, err
	}
	a, err := l.answerTo(s.AddItem(item), status, trail.Answer, steps)
	if err != nil {
		return nil, err
	}
	a.By = s.sharedRow(a.By)
	return a, nil
}

// finish says what was left out, and completes the set.
func (l *loader) finish(ctx context.Context, s *Set) error {
	if n := l.leftOut[items.Dropped]; n > 0 {
		s.note("Left out: %s to questions that have been dropped.", plural.Count(n, "answer"))
	}
	if n := l.leftOut[items.Unknown]; n > 0 {
		s.warn("%d %s came with a merge, merge that workspace again.", n, plural.Pick(n,
			"answer is left out, since the workspace does not have the question that it was given. If it",
			"answers are left out, since the workspace does not have the questions that they were given. If they"))
	}
	if err := l.markExamples(s); err != nil {
		return err
	}
	l.file(s)
	s.countContributors()
	return s.finish(ctx)
}

// markExamples reads every answer's prompt, so it does so only for a set in which a table could pair two.
func (l *loader) markExamples(s *Set) error {
	hasExamples := func(r *Row) bool { return r.Setting.Shots > 0 && len(r.answers) > 0 }
	if s.hasEveryEdition || !slices.ContainsFunc(s.Rows, hasExamples) {
		return nil
	}

	shown, err := answers.ExamplesShown(l.workspace)
	if err != nil {
		return err
	}
	for _, a := range s.Answers {
		a.Examples = shown[a.ID]
	}
	return nil
}

// LoadItem returns a set of one item, with the answers that a workspace has to it, except those of studies.
// An answer to an earlier edition is marked Outdated and judged against this one.
func LoadItem(ctx context.Context, workspace *store.Store, item task.Item) (*Set, *Item, error) {
	settings, err := answers.LoadSettings(workspace)
	if err != nil {
		return nil, nil, err
	}
	all, err := workspace.AnswersTo(item.ID)
	if err != nil {
		return nil, nil, err
	}
	catalogue, err := workspace.Catalogue()
	if err != nil {
		return nil, nil, err
	}

	l := &loader{workspace: workspace, settings: settings, filing: filing{catalogue: catalogue}}
	s := newSet(item.ID, workspace)
	own := s.AddItem(item)
	for _, stored := range all {
		if item.Task.IsQuiz() && !stored.MayBeTo(item) {
			continue
		}
		steps, err := answers.Steps(workspace, stored)
		if err != nil {
			return nil, nil, err
		}
		a, err := l.answerTo(own, items.Current, stored, steps)
		if err != nil {
			return nil, nil, err
		}
		if stored.Outdated { // another of its figure's pieces may be all that has changed
			shown := task.Item{ID: item.ID, Truth: stored.Truth}
			a.Outdated = shown.Edition() != own.Edition
		}
		s.add(a)
	}

	l.file(s)
	return s, own, s.finish(ctx)
}

// AddFreePlay adds an answer that was just given to one of the set's items, with its steps or frames.
func (s *Set) AddFreePlay(item *Item, stored store.Answer, detail Detail) (*Answer, error) {
	var l loader // free play has no stored setting
	a, err := l.answerTo(item, items.Current, stored, detail.Steps)
	if err != nil {
		return nil, err
	}
	condition, err := l.settings.ConditionOf(stored)
	if err != nil {
		return nil, err
	}

	detail.Prompt = condition.Prompt
	a.detail = &detail
	if len(detail.Frames) > 0 {
		a.Usage.Seconds = detail.Frames[len(detail.Frames)-1].Seconds
	}
	a.judge()

	s.add(a)
	s.labelRows()
	return a, nil
}
