package panels

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/live"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// ModelPicker is a button that shows and changes a remembered choice of respondents.
type ModelPicker struct {
	*ui.Host
	Button *widget.Button
	// OnChanged, if it is set, follows each change.
	OnChanged func()

	key, none string
	baselines []string
	chosen    []string
}

// NewModelPicker returns a picker that offers the user's models and these baselines. None is its label while nothing is chosen.
func NewModelPicker(d *ui.Host, key, none string, baselines []string, first ...string) *ModelPicker {
	p := &ModelPicker{Host: d, key: key, none: none, baselines: baselines, chosen: ui.Recall(d, key, first)}
	p.Button = widget.NewButtonWithIcon("", theme.MenuDropDownIcon(), p.Pick)
	p.Button.Alignment, p.Button.IconPlacement = widget.ButtonAlignLeading, widget.ButtonIconTrailingText
	p.show()
	return p
}

// Chosen returns the names that are picked.
func (p *ModelPicker) Chosen() []string { return slices.Clone(p.chosen) }

func (p *ModelPicker) choose(names []string) {
	p.chosen = names
	ui.Remember(p.Host, p.key, append([]string{}, names...))
	if p.show(); p.OnChanged != nil {
		p.OnChanged()
	}
}

func (p *ModelPicker) show() {
	switch len(p.chosen) {
	case 0:
		p.Button.SetText(p.none)
	case 1:
		p.Button.SetText(fmt.Sprintf("%.36s", p.chosen[0]))
	default:
		p.Button.SetText(fmt.Sprintf("%.25s and %d more", p.chosen[0], len(p.chosen)-1))
	}
}

// Pick opens the list.
func (p *ModelPicker) Pick() {
	config, err := workspace.LoadSettings(p.Store.Dir())
	if p.Failed(err) {
		return
	}
	var names []string
	for _, m := range config.Models {
		names = append(names, m.Name)
	}
	list := &widget.CheckGroup{Options: append(names, p.baselines...), Selected: p.Chosen()}
	list.OnChanged = func(picked []string) {
		p.choose(slices.DeleteFunc(slices.Clone(list.Options), func(name string) bool { return !slices.Contains(picked, name) }))
	}
	note := "Baselines are fixed rules, not models: centre ignores the image, random is seeded, moments measures the pixels, and solver tiles them."
	if len(p.baselines) == 0 {
		note = "Tick the models to ask, or add one. The baselines are shown in any case."
	}
	box := dialog.NewCustomWithoutButtons("Whom to ask", container.NewBorder(nil, ui.Note(note), nil, nil, container.NewVScroll(list)), p.Window)
	box.SetButtons([]fyne.CanvasObject{
		widget.NewButton("Add a model…", func() {
			box.Hide()
			p.EditModels()
		}),
		&widget.Button{Text: "Done", Importance: widget.HighImportance, OnTapped: box.Hide},
	})
	p.Show(box, fyne.NewSize(460, min(560, 200+30*float32(len(list.Options)))))
}

// Ask puts an item to the chosen respondents, once each and all at once, behind a dialog that can stop them. Each answer is saved, and then handed to done.
func (p *ModelPicker) Ask(item task.Item, done func([]store.Answer, [][]refine.Step)) {
	config, err := workspace.LoadSettings(p.Store.Dir())
	if p.Failed(err) {
		return
	} else if len(p.chosen) == 0 {
		p.Pick()
		return
	}
	names := p.Chosen()
	given, steps := make([]store.Answer, len(names)), make([][]refine.Step, len(names))
	p.Work("Asking", func(ctx context.Context, _ guard.Progress) error {
		var calls sync.WaitGroup
		for i, name := range names {
			calls.Go(func() {
				request := live.New(item, answers.Respondent(name), live.OneCall(config.Refine))
				err := guard.Do(func() (err error) {
					steps[i], err = live.Asker{Store: p.Store, Keys: p.Keys, Settings: config, Save: func(write func() error) { p.Save("a reply of "+name, write) }}.Get(ctx, request, func(refine.Step) {})
					return err
				})
				given[i] = request.Conclude(steps[i], err)
				p.Save("the answer of "+name, func() error { return p.Store.SaveAnswer(given[i]) })
			})
		}
		calls.Wait()
		return nil
	}, func(err error) {
		if !p.Failed(err) {
			done(given, steps)
		}
	})
}
