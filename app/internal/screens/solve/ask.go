package solve

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/dataset"
	"tangram-workbench/app/internal/desk"
	"tangram-workbench/app/internal/record"
	"tangram-workbench/app/internal/settings"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// asker puts the open item to the chosen respondents, all at once.
type asker struct {
	*Screen
	controls fyne.CanvasObject
	keys     settings.Keys
	chosen   []string
	running  map[string]*ghost // by answer id
	calls    context.Context
	cancel   context.CancelFunc

	who, stop, refine *widget.Button
}

func newAsker(s *Screen) *asker {
	a := &asker{Screen: s, running: map[string]*ghost{}}
	a.calls, a.cancel = context.WithCancel(s.Context)
	a.who = widget.NewButtonWithIcon("", theme.MenuDropDownIcon(), a.pick)
	a.who.Alignment, a.who.IconPlacement = widget.ButtonAlignLeading, widget.ButtonIconTrailingText
	ask := s.Button("Ask", nil, func() { a.ask(false) })
	ask.Importance = widget.HighImportance
	a.refine, a.stop = s.Button("Refine", nil, func() { a.ask(true) }), s.Button("Stop", theme.MediaStopIcon(), a.stopAll)
	a.stop.Hide()
	a.controls = container.NewVBox(a.who, container.NewGridWithRows(1, ask, a.refine, a.stop, s.Button("Chat page…", nil, a.chatPage)))
	a.chosen = desk.Recall(s.Desk, "solve.respondents", []string{"baseline:centre", "baseline:moments"})
	a.showChosen()
	return a
}

func (a *asker) commands() []desk.Command {
	return []desk.Command{
		{Menu: "Models", Label: "Ask", Key: fyne.KeyA, Run: func() { a.ask(false) }},
		{Menu: "Models", Label: "Refine", Key: fyne.KeyR, Run: func() { a.ask(true) }},
		{Menu: "Models", Label: "Stop asking", Key: fyne.KeyPeriod, Ctrl: true, Run: a.stopAll},
		{Menu: "Models", Label: "Choose whom to ask…", Key: fyne.KeyM, Run: a.pick},
		{Menu: "Models", Label: "Model settings…", Key: fyne.KeyM, Ctrl: true, Run: a.editModels},
		{Menu: "Models", Label: "Refinement settings…", Run: a.editRefinement},
		{Menu: "Models", Label: "Copy prompt", Run: a.copyPrompt},
		{Menu: "Models", Label: "Save image…", Run: a.saveImage},
		{Menu: "Models", Label: "Paste a reply…", Key: fyne.KeyP, Run: a.chatPage},
	}
}

func (a *asker) choose(names []string) {
	a.chosen = names
	desk.Remember(a.Desk, "solve.respondents", slices.Clone(names))
	a.showChosen()
}

func (a *asker) showChosen() {
	switch len(a.chosen) {
	case 0:
		a.who.SetText("Choose whom to ask")
	case 1:
		a.who.SetText(fmt.Sprintf("%.36s", a.chosen[0]))
	default:
		a.who.SetText(fmt.Sprintf("%.25s and %d more", a.chosen[0], len(a.chosen)-1))
	}
}

func (a *asker) pick() {
	config, err := settings.Load(a.Store.Dir())
	if a.Failed(err) {
		return
	}
	var names []string
	for _, m := range config.Models {
		names = append(names, m.Name)
	}
	list := &widget.CheckGroup{Options: append(names, model.Baselines()...), Selected: slices.Clone(a.chosen)}
	list.OnChanged = func(picked []string) {
		a.choose(slices.DeleteFunc(slices.Clone(list.Options), func(name string) bool { return !slices.Contains(picked, name) }))
	}
	box := dialog.NewCustomWithoutButtons("Whom to ask", container.NewBorder(nil,
		desk.Note("Baselines are fixed rules, not models: centre ignores the image, random is seeded, and moments measures the pixels."), nil, nil, container.NewVScroll(list)), a.Window)
	box.SetButtons([]fyne.CanvasObject{
		widget.NewButton("Add a model…", func() {
			box.Hide()
			a.editModels()
		}),
		&widget.Button{Text: "Done", Importance: widget.HighImportance, OnTapped: box.Hide},
	})
	a.Show(box, fyne.NewSize(460, min(560, 190+30*float32(len(list.Options)))))
}

func (a *asker) stopAll() {
	a.cancel()
	a.calls, a.cancel = context.WithCancel(a.Context)
}

func (a *asker) ask(refined bool) {
	config, err := settings.Load(a.Store.Dir())
	if a.Failed(err) {
		return
	}
	if len(a.chosen) == 0 {
		a.pick()
		return
	}
	for _, name := range a.chosen {
		o := config.Refine
		if provider, _ := model.Split(name); provider == model.Baseline { // it reads neither examples nor feedback
			o.Shots, o.Loops, o.Temperature = 0, 1, nil
		}
		if !refined {
			o.Shots, o.Loops, o.Search, o.Polish = 0, 1, false, false
		}
		if !a.asking(name, o.Refines()) {
			a.start(config, name, o)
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
	desk.SetVisible(a.stop, len(a.running) > 0)
	desk.SetVisible(a.refine, len(a.running) == 0)
	a.controls.Refresh()
}

func (a *asker) start(config settings.Settings, name string, o refine.Options) {
	item, ctx := a.item(), a.calls
	answer := store.NewAnswer(item, name, store.FreePlay, time.Now())
	g := &ghost{answer: answer, refined: o.Refines(), running: true, at: -1}
	a.running[answer.ID] = g
	a.ghosts.add(g)
	a.Go(func() error {
		return a.run(ctx, config, item, &answer, o, func(step refine.Step) {
			fyne.Do(func() {
				g.steps = append(g.steps, step)
				a.ghosts.changed(g)
			})
		})
	}, func(err error) {
		if errors.Is(err, context.Canceled) {
			err = errors.New("stopped before the answer was complete")
		}
		final := record.Conclude(answer, g.steps, err)
		a.Save(func() error { return a.Store.SaveAnswer(final) })
		delete(a.running, final.ID)
		g.answer, g.running = final, false
		a.ghosts.changed(g)
		if a.showBusy(); err != nil {
			a.Hint(name + ": " + err.Error())
		}
	})
}

// run works off the UI thread. It saves each step as it comes, under an answer
// that counts as failed until it is concluded, so a crash loses no paid reply.
func (a *asker) run(ctx context.Context, config settings.Settings, item task.Item, answer *store.Answer, o refine.Options, onStep func(refine.Step)) error {
	condition := record.Condition{Setting: record.Setting{Respondent: answer.Respondent, Options: o}, Examples: []string{}}
	var examples []task.Item
	if o.Shots > 0 {
		pool, err := dataset.Pool(a.Store, item.Figure.Set, o.Shots)
		if err != nil {
			return err
		}
		examples = refine.Examples(item, pool, o)
	}
	for _, e := range examples {
		condition.Examples = append(condition.Examples, e.ID)
	}
	condition.Prompt = o.Pose(item, examples).Prompt.String()
	var err error
	if answer.Condition, err = json.Marshal(condition); err != nil {
		return err
	}
	m, err := a.keys.Connect(config, answer.Respondent)
	if err != nil {
		return err
	}
	unfinished := record.Conclude(*answer, nil, errors.New("the program ended before the answer was complete"))
	_, err = refine.Run(ctx, m, item, examples, o, func(step refine.Step) {
		now := time.Now()
		a.Save(func() error { return record.SaveSteps(a.Store, unfinished, now, step) })
		onStep(step)
	})
	return err
}
