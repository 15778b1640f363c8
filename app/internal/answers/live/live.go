// Package live puts one item to a respondent outside any run, for the screens on which someone waits for the answer.
package live

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

var (
	errUnfinished = errors.New("the program ended before the answer was complete")
	errStopped    = errors.New("stopped before the answer was complete")
)

// Request is one answer on its way, in free play.
type Request struct {
	Item    task.Item
	Setting answers.Setting
	Answer  store.Answer
}

// New returns an answer to get, under the setting that a run with the same options would have.
func New(item task.Item, by answers.Respondent, settings workspace.Settings, way Way) *Request {
	m := settings.Fill(workspace.Model{Name: string(by)})
	return &Request{
		Item:    item,
		Setting: answers.SettingFor(m, way.options(settings.Refine), item.Task),
		Answer:  answers.New(item, by, store.FreePlay, time.Now()),
	}
}

// Asker is what requests are made with.
type Asker struct {
	Store    *store.Store
	Keys     *workspace.Keys
	Settings workspace.Settings
	// Save queues a write to the Store.
	Save func(write func() error)
}

// Get makes the calls, and tells onStep of each step. It saves each as it comes, under an answer that counts
// as failed until the caller concludes it, so a crash loses no paid reply.
func (a Asker) Get(ctx context.Context, r *Request, onStep func(refine.Step)) ([]refine.Step, error) {
	item, err := a.Store.WithImage(r.Item)
	if err != nil {
		return nil, err
	}
	examples, err := a.examples(item, r.Setting.Options)
	if err != nil {
		return nil, err
	}

	method := r.Setting.Method()
	condition := answers.NewCondition(r.Setting, examples, method.FirstRequest(item, examples).Prompt)
	r.Answer.Condition, err = json.Marshal(condition)
	if err != nil {
		return nil, err
	}
	m, err := a.Keys.Connect(a.Settings, string(r.Setting.Respondent))
	if err != nil {
		return nil, err
	}

	unfinished := answers.Conclude(r.Answer, nil, errUnfinished)
	saveStep := func(step refine.Step) {
		now := time.Now()
		a.Save(func() error { return answers.SaveSteps(a.Store, unfinished, now, step) })
		onStep(step)
	}
	return method.Ask(ctx, answers.Inquiry{Item: item, Examples: examples, Model: m, OnStep: saveStep})
}

func (a Asker) examples(item task.Item, o refine.Options) ([]task.Item, error) {
	if o.Shots == 0 {
		return nil, nil
	}

	pool, err := items.ExamplePool(a.Store, item, o.ExampleSet, o.Shots)
	if err != nil {
		return nil, err
	}

	examples := refine.Examples(item, pool, o)
	isNarrowed := o.ExampleSet != "" || o.SamePiece
	if isNarrowed && len(examples) < o.Shots {
		return nil, fmt.Errorf("shots: each example is from another figure, and only %d can serve", len(examples))
	}
	return examples, nil
}

// WasStopped reports whether the notes of a failed answer say that the user stopped it.
func WasStopped(notes []string) bool { return slices.Contains(notes, errStopped.Error()) }

// Conclude returns the answer as Get left it.
func (r *Request) Conclude(steps []refine.Step, err error) store.Answer {
	if errors.Is(err, context.Canceled) {
		err = errStopped
	}
	return answers.Conclude(r.Answer, steps, err)
}
