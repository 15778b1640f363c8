package panels

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
)

// ModelPicker is a button that shows and changes a remembered choice of respondents.
type ModelPicker struct {
	Button *widget.Button
	// OnChanged, if it is set, follows each change.
	OnChanged func()
	// OnRenamed, if it is set, follows each change of a name or a colour.
	OnRenamed func()

	host        *ui.Host
	key         string
	placeholder string
	baselines   []string
	chosen      []string
	names       results.Names
}

// NewModelPicker returns a picker that offers the user's models and these baselines, and remembers its choice under
// the key. The placeholder is its label while nothing is chosen.
func NewModelPicker(host *ui.Host, key, placeholder string, baselines []string, defaults ...string) *ModelPicker {
	p := &ModelPicker{host: host, key: key, placeholder: placeholder, baselines: baselines}
	p.chosen = ui.Recall(host, key, defaults)

	p.Button = widget.NewButtonWithIcon("", theme.MenuDropDownIcon(), p.Pick)
	p.Button.Alignment = widget.ButtonAlignLeading
	p.Button.IconPlacement = widget.ButtonIconTrailingText
	p.Refresh()
	return p
}

// Refresh reads the respondents' names again. If it cannot they stay as they were, and asking then says why.
func (p *ModelPicker) Refresh() {
	if names, err := results.LoadEveryName(p.host.Store); err == nil {
		p.names = names
	}
	p.Button.SetText(p.label())
}

// Names returns the names as they were at the last Refresh.
func (p *ModelPicker) Names() results.Names { return p.names }

func (p *ModelPicker) lookOf(id string) results.Look { return p.names.Of(answers.Respondent(id)) }

// Chosen returns the names that are picked.
func (p *ModelPicker) Chosen() []string { return slices.Clone(p.chosen) }

func (p *ModelPicker) choose(names []string) {
	p.chosen = names
	if p.key != "" {
		ui.Remember(p.host, p.key, append([]string{}, names...)) // never nil, which would be recalled as the defaults
	}

	p.Refresh()
	if p.OnChanged != nil {
		p.OnChanged()
	}
}

func (p *ModelPicker) label() string {
	switch len(p.chosen) {
	case 0:
		return p.placeholder
	case 1:
		return fmt.Sprintf("%.36s", p.lookOf(p.chosen[0]).Name)
	}
	return fmt.Sprintf("%.25s and %d more", p.lookOf(p.chosen[0]).Name, len(p.chosen)-1)
}

// Pick opens the list.
func (p *ModelPicker) Pick() {
	settings, err := workspace.LoadSettings(p.host.Store.Dir())
	if p.host.Failed(err) {
		return
	}

	var offered []string
	for _, m := range settings.Models {
		offered = append(offered, m.Name)
	}
	offered = append(offered, p.baselines...)

	p.Refresh()
	list := &widget.CheckGroup{Options: p.namesOf(offered), Selected: p.namesOf(p.chosen)}
	list.OnChanged = func(ticked []string) {
		unticked := func(id string) bool { return !slices.Contains(ticked, p.lookOf(id).Name) }
		p.choose(slices.DeleteFunc(slices.Clone(offered), unticked)) // in the list's order, not that of the clicks
	}

	content := container.NewBorder(nil, ui.Note(p.explanation()), nil, nil, container.NewVScroll(list))
	if len(offered) == 0 {
		content = container.NewStack(ui.Note("You have no models yet. Add one, and it is listed here."))
	}

	box := dialog.NewCustomWithoutButtons("Whom to ask", content, p.host.Window)
	addModel := widget.NewButton("Add a model…", func() {
		box.Hide()
		p.EditModels()
	})
	box.SetButtons([]fyne.CanvasObject{addModel, ui.Primary(widget.NewButton("Done", box.Hide))})
	p.host.Show(box, fyne.NewSize(460, min(560, 210+30*float32(len(offered)))))
}

func (p *ModelPicker) namesOf(ids []string) []string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = p.lookOf(id).Name
	}
	return names
}

func (p *ModelPicker) explanation() string {
	if len(p.baselines) == 0 {
		return "Tick the models to ask, or add one."
	}
	return "Baselines are fixed rules, not models. Centre, random, constant and blind never see the image. " +
		"Moments measures its pixels, and the solver searches for a tiling."
}
