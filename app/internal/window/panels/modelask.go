package panels

import (
	"context"
	"sync"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/live"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// Ask puts an item to the chosen respondents, once each and all at once, behind a dialog that can stop them.
// Each answer is saved, and then handed to done.
func (p *ModelPicker) Ask(item task.Item, done func([]store.Answer, [][]refine.Step)) {
	settings, ready := p.PrepareToAsk()
	if !ready {
		return
	}

	names := p.Chosen()
	given := make([]store.Answer, len(names))
	steps := make([][]refine.Step, len(names))
	askAll := func(ctx context.Context, _ guard.Progress) error {
		var calls sync.WaitGroup
		for i, name := range names {
			request := live.New(item, answers.Respondent(name), settings, live.Once)
			calls.Go(func() { given[i], steps[i] = p.Answer(ctx, settings, request, func(refine.Step) {}) })
		}
		calls.Wait()
		return nil
	}

	p.host.Work("Asking", askAll, func(err error) {
		if !p.host.Failed(err) {
			done(given, steps)
		}
	})
}

// PrepareToAsk reads the settings. If it cannot it says why, and if nobody is chosen it opens the list.
func (p *ModelPicker) PrepareToAsk() (settings workspace.Settings, ready bool) {
	settings, err := workspace.LoadSettings(p.host.Store.Dir())
	if p.host.Failed(err) {
		return settings, false
	}
	if len(p.chosen) == 0 {
		p.Pick()
		return settings, false
	}
	return settings, true
}

// Answer makes a request's calls, off the UI thread, and saves the answer. One that fails or is stopped is saved
// too, with the reason as its note.
func (p *ModelPicker) Answer(
	ctx context.Context, settings workspace.Settings, request *live.Request, onStep func(refine.Step),
) (store.Answer, []refine.Step) {
	host := p.host
	save := func(write func() error) { host.Save("the answer of "+request.Answer.Respondent, write) }
	asker := live.Asker{Store: host.Store, Keys: host.Keys, Settings: settings, Save: save}

	var steps []refine.Step
	failure := guard.Do(func() (err error) {
		steps, err = asker.Get(ctx, request, onStep)
		return err
	})

	answer := request.Conclude(steps, failure)
	save(func() error { return host.Store.SaveAnswer(answer) })
	return answer, steps
}
