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

	stop, chatPage *widget.Button
	// terms names the settings that differ from the defaults.
	terms *widget.Label
}

func newAsker(s *Screen) *asker {
	a := &asker{Screen: s, running: map[string]*ghost{}}
	a.calls, a.cancelCalls = context.WithCancel(s.Context)
	a.picker = panels.NewModelPicker(s.Host, "solve.respondents", "Choose whom to ask", model.Baselines(),
		"baseline:centre", "baseline:moments")
	a.picker.OnRenamed = func() { s.ghosts.rebuild() }

	settings := s.Button("How to ask…", nil, a.editSettings)
	a.chatPage = s.Button("Chat page…", nil, s.askPastedReply)
	a.stop = s.Button("Stop", theme.MediaStopIcon(), a.stopAll)
	a.stop.Hide()
	a.terms = ui.Small(ui.Note(""))

	ways := ui.Toolbar(
		ui.Stretch(50, ui.Primary(s.Button("Ask", nil, a.askOnce))),
		s.Button("Refine", nil, a.refine),
		s.Button("Let it play", nil, a.play),
		ui.AtLeast(a.chatPage.MinSize().Width, container.NewStack(a.chatPage, a.stop)),
	)
	a.controls = container.NewVBox(ui.Toolbar(ui.Stretch(120, a.picker.Button), settings), ways, a.terms)
	return a
}

func (a *asker) commands() []ui.Command {
	return []ui.Command{
		{Menu: "Models", Group: "ask", Label: "Ask", Key: fyne.KeyA, Run: a.askOnce},
		{Menu: "Models", Group: "ask", Label: "Refine", Key: fyne.KeyR, Run: a.refine},
		{Menu: "Models", Group: "ask", Label: "Let it play", Key: fyne.KeyL, Run: a.play},
		{
			Menu: "Models", Group: "ask", Label: "Stop asking", Key: fyne.KeyPeriod, Ctrl: true,
			Enabled: func() bool { return len(a.running) > 0 },
			Run:     a.stopAll,
		},
		{Menu: "Models", Group: "ask", Label: "Chat page", Submenu: []ui.Command{
			{Label: "Copy prompt", Run: a.copyPrompt},
			{Label: "Save image…", Run: a.saveImage},
			{Label: "Paste a reply…", Key: fyne.KeyP, Run: a.askPastedReply},
		}},
		{Menu: "Models", Group: "settings", Label: "Choose whom to ask…", Key: fyne.KeyM, Run: a.picker.Pick},
		{Menu: "Models", Group: "settings", Label: "How to ask…", Run: a.editSettings},
		{Menu: "Models", Group: "settings", Label: "Model settings…", Key: fyne.KeyM, Ctrl: true, Run: a.picker.EditModels},
	}
}

func (a *asker) stopAll() {
	a.cancelCalls()
	a.calls, a.cancelCalls = context.WithCancel(a.Context)
}

func (a *asker) askOnce() { a.askAll(a.picker.Chosen(), live.Once) }

func (a *asker) refine() { a.askAll(a.picker.Chosen(), live.Refined) }

func (a *asker) play() {
	isBaseline := func(name string) bool { return answers.Respondent(name).IsBaseline() }
	models := slices.DeleteFunc(a.picker.Chosen(), isBaseline)
	if len(models) == 0 {
		a.Hint("Only a model can play, since a baseline is a fixed rule. Tick a model, or add one.")
		a.picker.Pick()
		return
	}
	a.askAll(models, live.Played)
}

func (a *asker) askAll(names []string, way live.Way) {
	settings, ready := a.picker.PrepareToAsk()
	if !ready {
		return
	}

	for _, name := range names {
		request := live.New(a.item(), answers.Respondent(name), settings, way)
		if !a.isRunning(request.Setting) {
			a.start(settings, request)
		}
	}

	a.boardChanged() // replaces any hint about an earlier call
	a.showTerms()
	a.showBusy()
	a.columns.ShowRight()
	a.ghosts.showAsked()
}

// isRunning keeps a held key or a double click from paying for the same call twice.
func (a *asker) isRunning(setting answers.Setting) bool {
	return slices.ContainsFunc(a.ghosts.list, func(g *ghost) bool {
		return g.running && g.respondent == setting.Respondent && g.way() == live.WayOf(setting.Options)
	})
}

func (a *asker) showBusy() {
	busy := len(a.running) > 0
	ui.SetVisible(a.stop, busy)
	ui.SetVisible(a.chatPage, !busy)
	a.controls.Refresh()
}

// showTerms names nothing if the settings cannot be read, which asking then reports.
func (a *asker) showTerms() {
	settings, _ := workspace.LoadSettings(a.Store.Dir())
	words := termsInWords(settings.Refine)
	a.terms.SetText("Asking with " + words + ".")
	ui.SetVisible(a.terms, words != "")
	a.content.Refresh()
}

func (a *asker) start(settings workspace.Settings, request *live.Request) {
	g := runningGhost(request.Answer, request.Item, request.Setting.Options)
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
	a.picker.Refresh()
	a.ghosts.changed(g)
	a.showBusy()

	if g.failed() {
		a.Hint(a.picker.Names().Of(g.respondent).Name + ": " + strings.Join(answer.Notes, "; "))
	}
}
