package solve

import (
	"context"
	"slices"
	"strings"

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
	"tangram-workbench/core/store"
)

// asker puts the open item to the chosen respondents, all at once.
type asker struct {
	*Screen
	controls fyne.CanvasObject
	picker   *panels.ModelPicker

	running     map[string]*ghost // by answer id, whichever item they are for
	calls       context.Context
	cancelCalls context.CancelFunc

	stop, refine *widget.Button
}

func newAsker(s *Screen) *asker {
	a := &asker{Screen: s, running: map[string]*ghost{}}
	a.calls, a.cancelCalls = context.WithCancel(s.Context)
	a.picker = panels.NewModelPicker(s.Host, "solve.respondents", "Choose whom to ask", model.Baselines(),
		"baseline:centre", "baseline:moments")

	ask := ui.Primary(s.Button("Ask", nil, a.askOnce))
	a.refine = s.Button("Refine", nil, a.askAndRefine)
	a.stop = s.Button("Stop", theme.MediaStopIcon(), a.stopAll)
	a.stop.Hide()
	buttons := container.NewGridWithRows(1, ask, a.refine, a.stop, s.Button("Chat page…", nil, s.askPastedReply))
	a.controls = container.NewVBox(a.picker.Button, buttons)
	return a
}

func (a *asker) commands() []ui.Command {
	return []ui.Command{
		{Menu: "Models", Label: "Ask", Key: fyne.KeyA, Run: a.askOnce},
		{Menu: "Models", Label: "Refine", Key: fyne.KeyR, Run: a.askAndRefine},
		{Menu: "Models", Label: "Stop asking", Key: fyne.KeyPeriod, Ctrl: true, Run: a.stopAll},
		{Menu: "Models", Label: "Choose whom to ask…", Key: fyne.KeyM, Run: a.picker.Pick},
		{Menu: "Models", Label: "Model settings…", Key: fyne.KeyM, Ctrl: true, Run: a.picker.EditModels},
		{Menu: "Models", Label: "Refinement settings…", Run: a.editRefinement},
		{Menu: "Models", Label: "Copy prompt", Run: a.copyPrompt},
		{Menu: "Models", Label: "Save image…", Run: a.saveImage},
		{Menu: "Models", Label: "Paste a reply…", Key: fyne.KeyP, Run: a.askPastedReply},
	}
}

func (a *asker) stopAll() {
	a.cancelCalls()
	a.calls, a.cancelCalls = context.WithCancel(a.Context)
}

func (a *asker) askOnce() {
	if settings, ready := a.picker.PrepareToAsk(); ready {
		a.askChosen(settings, live.OneCall(settings.Refine))
	}
}

func (a *asker) askAndRefine() {
	if settings, ready := a.picker.PrepareToAsk(); ready {
		a.askChosen(settings, settings.Refine)
	}
}

func (a *asker) askChosen(settings workspace.Settings, options refine.Options) {
	for _, name := range a.picker.Chosen() {
		request := live.New(a.item(), answers.Respondent(name), options)
		if !a.isRunning(request.Setting) {
			a.start(settings, request)
		}
	}

	a.ghosts.focusNewest()
	a.ghosts.content.ScrollToTop()
	a.showBusy()
}

// isRunning keeps a held key or a double click from paying for the same call twice.
func (a *asker) isRunning(setting answers.Setting) bool {
	return slices.ContainsFunc(a.ghosts.list, func(g *ghost) bool {
		return g.running && g.respondent == setting.Respondent && g.refined == setting.Refines()
	})
}

func (a *asker) showBusy() {
	busy := len(a.running) > 0
	ui.SetVisible(a.stop, busy)
	ui.SetVisible(a.refine, !busy)
	a.controls.Refresh()
}

func (a *asker) start(settings workspace.Settings, request *live.Request) {
	g := runningGhost(request.Answer, request.Setting.Refines())
	a.running[g.answerID] = g
	a.ghosts.add(g)

	showStep := func(step refine.Step) {
		fyne.Do(func() {
			g.steps = append(g.steps, step)
			a.ghosts.changed(g)
		})
	}

	ctx := a.calls
	var answer store.Answer
	call := func() error {
		answer, _ = a.picker.Answer(ctx, settings, request, showStep)
		return nil
	}
	a.Go(call, func(panicked error) {
		if panicked != nil {
			answer = request.Conclude(nil, panicked)
		}
		a.finish(g, answer)
	})
}

func (a *asker) finish(g *ghost, answer store.Answer) {
	delete(a.running, g.answerID)
	g.conclude(answer)
	a.ghosts.changed(g)
	a.showBusy()

	if g.failed() {
		a.Hint(answer.Respondent + ": " + strings.Join(answer.Notes, "; "))
	}
}
