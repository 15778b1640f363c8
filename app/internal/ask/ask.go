// Package ask puts one item to a respondent outside any run, for the screens that work live.
package ask

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"tangram-workbench/app/internal/dataset"
	"tangram-workbench/app/internal/record"
	"tangram-workbench/app/internal/settings"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// Live is one answer on its way.
type Live struct {
	Item    task.Item
	Answer  store.Answer
	Options refine.Options
}

// New returns an answer to get in free play. A baseline reads neither examples nor feedback, so it is given none.
func New(item task.Item, respondent string, o refine.Options) *Live {
	if provider, _ := model.Split(respondent); provider == model.Baseline {
		o.Shots, o.Loops, o.Temperature = 0, 1, nil
	}
	return &Live{item, store.NewAnswer(item, respondent, store.FreePlay, time.Now()), o}
}

// Plain returns the options for one call, without examples.
func Plain(o refine.Options) refine.Options {
	o.Shots, o.Loops, o.Search, o.Polish = 0, 1, false, false
	return o
}

// Get makes the calls. It hands each step to save as it comes, under an answer that counts as
// failed until the caller concludes it, so a crash loses no paid reply.
func (l *Live) Get(ctx context.Context, s *store.Store, keys *settings.Keys, config settings.Settings, save func(write func() error), onStep func(refine.Step)) ([]refine.Step, error) {
	item, err := s.WithImage(l.Item)
	if err != nil {
		return nil, err
	}
	condition := record.Condition{Setting: record.Setting{Respondent: l.Answer.Respondent, Options: l.Options}, Examples: []string{}}
	var examples []task.Item
	if l.Options.Shots > 0 {
		pool, err := dataset.Pool(s, item.Figure.Set, l.Options.Shots)
		if err != nil {
			return nil, err
		}
		examples = refine.Examples(item, pool, l.Options)
	}
	for _, e := range examples {
		condition.Examples = append(condition.Examples, e.ID)
	}
	condition.Prompt = l.Options.Pose(item, examples).Prompt.String()
	if l.Answer.Condition, err = json.Marshal(condition); err != nil {
		return nil, err
	}
	m, err := keys.Connect(config, l.Answer.Respondent)
	if err != nil {
		return nil, err
	}
	unfinished := record.Conclude(l.Answer, nil, errors.New("the program ended before the answer was complete"))
	return refine.Run(ctx, m, item, examples, l.Options, func(step refine.Step) {
		now := time.Now()
		save(func() error { return record.SaveSteps(s, unfinished, now, step) })
		onStep(step)
	})
}

// Conclude returns the answer as Get left it.
func (l *Live) Conclude(steps []refine.Step, err error) store.Answer {
	if errors.Is(err, context.Canceled) {
		err = errors.New("stopped before the answer was complete")
	}
	return record.Conclude(l.Answer, steps, err)
}
