package experiment

import (
	"context"
	"fmt"
	"slices"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

// rescoreBatch is how many changed answers are stored at a time.
const rescoreBatch = 256

// Rescore reads every stored reply again with today's parser, offline, and repeats the search that followed it.
// Scores themselves are never stored, so they need no such step. With an error it counts the changes that were stored.
func Rescore(ctx context.Context, s *store.Store) (Rescored, error) {
	settings, err := answers.LoadSettings(s)
	if err != nil {
		return Rescored{}, err
	}
	labels, err := items.LoadLabels(s)
	if err != nil {
		return Rescored{}, err
	}

	r := rescorer{workspace: s, settings: settings, labels: labels}
	r.done.Changes = []Change{}
	err = r.rereadAll(ctx)
	return r.done, err
}

type rescorer struct {
	workspace *store.Store
	settings  answers.Settings
	labels    items.Labels
	// changed has the answers that read otherwise, until they are stored, and changes what became of each.
	changed []store.Whole
	changes []Change
	done    Rescored
}

func (r *rescorer) rereadAll(ctx context.Context) error {
	for a, err := range r.workspace.Answers() {
		if err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}

		if err := r.reread(a); err != nil {
			return fmt.Errorf("%s by %s: %w", a.Item, a.Respondent, err)
		}
		if len(r.changed) < rescoreBatch {
			continue
		}
		if err := r.storeChanged(); err != nil {
			return err
		}
	}
	return r.storeChanged()
}

func (r *rescorer) reread(a store.Answer) error {
	item, status := r.labels.ItemOf(a)
	if answers.By(a).IsPerson() || a.Outcome == score.Failed || status == items.Unknown {
		return nil
	}
	r.done.Answers++

	stored, err := answers.Steps(r.workspace, a)
	if err != nil {
		return err
	}
	condition, err := r.settings.ConditionOf(a)
	if err != nil {
		return err
	}
	if len(stored) == 0 {
		return nil
	}

	steps := condition.Method().Reread(item, stored)
	if slices.EqualFunc(steps, stored, sameReading) {
		return nil
	}
	whole, err := answers.WithSteps(answers.Conclude(a, steps, nil), steps)
	if err != nil {
		return err
	}
	r.changed = append(r.changed, whole)
	r.changes = append(r.changes, changeOf(a, whole.Answer))
	return nil
}

func sameReading(a, b refine.Step) bool {
	return a.Outcome == b.Outcome && a.Said == b.Said && slices.Equal(a.Pieces, b.Pieces)
}

func (r *rescorer) storeChanged() error {
	if err := r.workspace.Commit(nil, r.changed); err != nil {
		return err
	}
	for _, change := range r.changes {
		r.done.add(change)
	}
	r.changed = r.changed[:0]
	r.changes = r.changes[:0]

	// The workspace's Version reads this, and so tells open reports to load again.
	return store.SetState(r.workspace, "rescored", time.Now())
}
