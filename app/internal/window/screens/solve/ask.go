package solve

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/live"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
)

// asker puts the open item to the chosen respondents, all at once.
type asker struct {
	*Screen
	controls fyne.CanvasObject
	picker   *panels.ModelPicker
	running  map[string]*ghost // by answer id
	calls    context.Context
	cancel   context.CancelFunc

	stop, refine *widget.Button
}

func newAsker(s *Screen) *asker {
	a := &asker{Screen: s, running: map[string]*ghost{}}
	a.calls, a.cancel = context.WithCancel(s.Context)
	a.picker = panels.NewModelPicker(s.Host, "solve.respondents", "Choose whom to ask", model.Baselines(), "baseline:centre", "baseline:moments")
	once := s.Button("Ask", nil, func() { a.ask(false) })
	once.Importance = widget.HighImportance
	a.refine, a.stop = s.Button("Refine", nil, func() { a.ask(true) }), s.Button("Stop", theme.MediaStopIcon(), a.stopAll)
	a.stop.Hide()
	a.controls = container.NewVBox(a.picker.Button, container.NewGridWithRows(1, once, a.refine, a.stop, s.Button("Chat page…", nil, a.chatPage)))
	return a
}

func (a *asker) commands() []ui.Command {
	return []ui.Command{
		{Menu: "Models", Label: "Ask", Key: fyne.KeyA, Run: func() { a.ask(false) }},
		{Menu: "Models", Label: "Refine", Key: fyne.KeyR, Run: func() { a.ask(true) }},
		{Menu: "Models", Label: "Stop asking", Key: fyne.KeyPeriod, Ctrl: true, Run: a.stopAll},
		{Menu: "Models", Label: "Choose whom to ask…", Key: fyne.KeyM, Run: a.picker.Pick},
		{Menu: "Models", Label: "Model settings…", Key: fyne.KeyM, Ctrl: true, Run: a.picker.EditModels},
		{Menu: "Models", Label: "Refinement settings…", Run: a.editRefinement},
		{Menu: "Models", Label: "Copy prompt", Run: a.copyPrompt},
		{Menu: "Models", Label: "Save image…", Run: a.saveImage},
		{Menu: "Models", Label: "Paste a reply…", Key: fyne.KeyP, Run: a.chatPage},
	}
}

func (a *asker) stopAll() {
	a.cancel()
	a.calls, a.cancel = context.WithCancel(a.Context)
}

func (a *asker) ask(refined bool) {
	config, err := workspace.LoadSettings(a.Store.Dir())
	if a.Failed(err) {
		return
	}
	if len(a.picker.Chosen()) == 0 {
		a.picker.Pick()
		return
	}
	o := config.Refine
	if !refined {
		o = live.OneCall(o)
	}
	for _, name := range a.picker.Chosen() {
		if request := live.New(a.item(), answers.Respondent(name), o); !a.asking(name, request.Setting.Refines()) {
			a.start(config, request)
		}
	}
	a.ghosts.focus(a.ghosts.last())
	a.ghosts.content.ScrollToTop()
	a.showBusy()
}

// asking keeps a held key or a double click from paying for the same call twice.
func (a *asker) asking(name string, refined bool) bool {
	return slices.ContainsFunc(a.ghosts.list, func(g *ghost) bool { return g.running && g.answer.Respondent == name && g.refined == refined })
}

func (a *asker) showBusy() {
	ui.SetVisible(a.stop, len(a.running) > 0)
	ui.SetVisible(a.refine, len(a.running) == 0)
	a.controls.Refresh()
}

func (a *asker) start(config workspace.Settings, request *live.Request) {
	ctx, g := a.calls, &ghost{answer: request.Answer, refined: request.Setting.Refines(), running: true, at: -1}
	a.running[g.answer.ID] = g
	a.ghosts.add(g)
	var steps []refine.Step
	a.Go(func() (err error) {
		steps, err = live.Asker{Store: a.Store, Keys: a.Keys, Settings: config, Save: func(write func() error) { a.Save("a reply", write) }}.Get(ctx, request, func(step refine.Step) {
			fyne.Do(func() {
				g.steps = append(g.steps, step)
				a.ghosts.changed(g)
			})
		})
		return err
	}, func(err error) {
		final := request.Conclude(steps, err)
		a.Save("the answer of "+final.Respondent, func() error { return a.Store.SaveAnswer(final) })
		delete(a.running, final.ID)
		g.answer, g.running = final, false
		a.ghosts.changed(g)
		if a.showBusy(); err != nil {
			a.Hint(final.Respondent + ": " + final.Notes[0])
		}
	})
}
