package experiment

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// Rescored counts what reading the stored replies again did.
type Rescored struct {
	Answers int `json:"answers"`
	Changed int `json:"changed"`
}

func (r Rescored) String() string {
	return fmt.Sprintf("Read %d answers again; %d changed.", r.Answers, r.Changed)
}

// Rescore reads every stored reply again with today's parser, offline, and repeats the search that followed it.
// Scores themselves are never stored, so they need no such step.
func Rescore(ctx context.Context, s *store.Store) (done Rescored, err error) {
	settings, err := answers.LoadSettings(s)
	labels, itemsErr := items.LoadLabels(s)
	if err = cmp.Or(err, itemsErr); err != nil {
		return done, err
	}
	var changed []store.Whole
	flush := func() error {
		done.Changed += len(changed)
		err := cmp.Or(s.Commit(nil, changed), store.SetState(s, "rescored", time.Now()))
		changed = changed[:0]
		return err
	}
	for a, err := range s.Answers() {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return done, err
		}
		item, status := labels.ItemOf(a)
		if answers.By(a).IsPerson() || a.Outcome == score.Failed || status == items.Unknown {
			continue
		}
		done.Answers++
		if changed, err = reread(s, a, item, settings, changed); err == nil && len(changed) == 256 {
			err = flush()
		}
		if err != nil {
			return done, fmt.Errorf("%s by %s: %w", a.Item, a.Respondent, err)
		}
	}
	err = flush()
	return done, err
}

// reread appends the answer to changed if it now reads otherwise.
func reread(s *store.Store, a store.Answer, item task.Item, settings answers.Settings, changed []store.Whole) ([]store.Whole, error) {
	stored, err := answers.Steps(s, a)
	condition, conditionErr := settings.ConditionOf(a)
	if err = cmp.Or(err, conditionErr); err != nil || len(stored) == 0 {
		return changed, err
	}
	steps := condition.Method().Reread(item, stored)
	if slices.EqualFunc(steps, stored, func(now, was refine.Step) bool {
		return now.Outcome == was.Outcome && now.Said == was.Said && slices.Equal(now.Pieces, was.Pieces)
	}) {
		return changed, nil
	}
	whole, err := answers.WithSteps(answers.Conclude(a, steps, nil), steps)
	return append(changed, whole), err
}
