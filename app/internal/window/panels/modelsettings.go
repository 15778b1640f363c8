package panels

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
)

// modelDialog adds and removes models.
type modelDialog struct {
	*ModelPicker
	ctx                         context.Context // ends with the dialog
	config                      workspace.Settings
	added                       *fyne.Container
	provider                    *widget.Select
	address, key, input, output *widget.Entry
	name                        *widget.SelectEntry
	status                      *widget.Label
	offered                     []string
}

// EditModels opens the dialog that adds and removes models.
func (p *ModelPicker) EditModels() {
	config, err := workspace.LoadSettings(p.Store.Dir())
	if p.Failed(err) {
		return
	}
	ctx, cancel := context.WithCancel(p.Context)
	d := &modelDialog{
		ModelPicker: p, ctx: ctx, config: config, added: container.NewVBox(), status: ui.Note(""),
		provider: &widget.Select{}, address: widget.NewEntry(), key: widget.NewPasswordEntry(), name: widget.NewSelectEntry(nil),
		input: &widget.Entry{PlaceHolder: "in, if you want costs"}, output: &widget.Entry{PlaceHolder: "out"},
	}
	for _, provider := range model.Providers() {
		d.provider.Options = append(d.provider.Options, provider.Label())
	}
	d.provider.OnChanged = func(string) { d.providerChanged() }
	d.provider.SetSelectedIndex(0)
	d.name.PlaceHolder, d.name.OnChanged = "type a name, or list the models and pick one", d.narrow
	d.name.OnSubmitted = func(string) { d.add() }
	d.listAdded()
	form := widget.NewForm(widget.NewFormItem("Provider", d.provider), widget.NewFormItem("Address", d.address),
		widget.NewFormItem("API key", d.key), widget.NewFormItem("Model", d.name), widget.NewFormItem("$ a million tokens", container.NewGridWithRows(1, d.input, d.output)))
	buttons := container.NewGridWithRows(1, widget.NewButton("Test and list models", d.test), &widget.Button{Text: "Add model", Importance: widget.HighImportance, OnTapped: d.add})
	content := container.NewBorder(container.NewVBox(form, buttons, d.status, widget.NewSeparator(), ui.Heading("Your models")), nil, nil, nil, container.NewVScroll(d.added))
	box := dialog.NewCustom("Model settings", "Close", content, p.Window)
	box.SetOnClosed(cancel)
	p.Show(box, fyne.NewSize(640, 500))
}

func (d *modelDialog) chosenProvider() model.Provider {
	return model.Providers()[d.provider.SelectedIndex()]
}

func (d *modelDialog) baseURL() string { return strings.TrimSpace(d.address.Text) }

func (d *modelDialog) providerChanged() {
	p := d.chosenProvider()
	d.address.SetPlaceHolder(cmp.Or(p.Address(), "http://localhost:8080/v1"))
	d.key.SetPlaceHolder("only if the server wants one")
	if variables := p.KeyVariables(); len(variables) > 0 {
		d.key.SetPlaceHolder("leave empty to use " + variables[0] + " or a stored key")
	}
	d.offered = nil
	for _, field := range []*widget.Entry{d.address, d.key, &d.name.Entry, d.input, d.output} { // one provider's key must not go to the next
		field.SetText("")
	}
	d.say("Nothing is sent until you test or ask. Keys are never written to the workspace.", nil)
}

func (d *modelDialog) say(text string, err error) {
	if d.status.Importance = widget.MediumImportance; err != nil {
		d.status.Importance, text = widget.DangerImportance, err.Error()
	}
	d.status.SetText(text)
}

// narrow offers the listed models that match what has been typed.
func (d *modelDialog) narrow(typed string) {
	d.name.SetOptions(slices.DeleteFunc(slices.Clone(d.offered), func(name string) bool {
		return !slices.Contains(d.offered, typed) && !strings.Contains(strings.ToLower(name), strings.ToLower(typed))
	}))
}

func (d *modelDialog) test() {
	p, c := d.chosenProvider(), model.Connection{BaseURL: d.baseURL(), Key: d.key.Text, Timeout: d.config.Timeout()}
	var names []string
	d.say("Connecting…", nil)
	d.Go(func() (err error) {
		if c.Key == "" {
			c.Key = d.Keys.Find(p, c.BaseURL)
		}
		names, err = model.List(d.ctx, p, c)
		return err
	}, func(err error) {
		if p != d.chosenProvider() {
			return
		}
		d.offered = names
		if d.narrow(d.name.Text); len(names) == 1 && d.name.Text == "" {
			d.name.SetText(names[0])
		}
		d.say(fmt.Sprintf("Connected. Models on offer: %d. Pick one and press Add model.", len(names)), err)
	})
}

func (d *modelDialog) add() {
	p, key := d.chosenProvider(), strings.TrimSpace(d.key.Text)
	m := workspace.Model{Name: string(p) + ":" + strings.TrimSpace(d.name.Text), BaseURL: d.baseURL()}
	m = d.config.Fill(m)
	err := model.CheckURL(cmp.Or(m.BaseURL, p.Address()))
	if d.input.Text+d.output.Text != "" {
		m.Price = &model.Price{}
		err = errors.Join(err, ui.Number("the input price", d.input, &m.Price.Input), ui.Number("the output price", d.output, &m.Price.Output))
	}
	if strings.TrimSpace(d.name.Text) == "" {
		err = errors.New("type or pick the model's name")
	}
	if err == nil {
		err = d.save(append(d.without(m.Name), m))
	}
	if d.say("Added "+m.Name+", and chose it.", err); err != nil {
		return
	}
	d.choose(append(slices.DeleteFunc(d.chosen, func(name string) bool { return name == m.Name || slices.Contains(model.Baselines(), name) }), m.Name))
	if key != "" {
		where := "There is no system keyring, so the key is held in memory until you quit."
		d.Go(func() error {
			if d.Keys.Keep(p, m.BaseURL, key) {
				where = "The key is in the system keyring."
			}
			return nil
		}, func(err error) { d.say("Added "+m.Name+". "+where, err) })
	}
}

func (d *modelDialog) without(name string) []workspace.Model {
	return slices.DeleteFunc(slices.Clone(d.config.Models), func(m workspace.Model) bool { return m.Name == name })
}

func (d *modelDialog) save(models []workspace.Model) error {
	config := d.config
	config.Models = models
	if err := config.Save(d.Store.Dir()); err != nil {
		return err
	}
	d.config = config
	d.listAdded()
	return nil
}

func (d *modelDialog) listAdded() {
	d.added.RemoveAll()
	for _, m := range d.config.Models {
		remove := widget.NewButtonWithIcon("Remove", theme.DeleteIcon(), func() {
			d.say("Removed "+m.Name+". Its answers stay in the workspace.", d.save(d.without(m.Name)))
			d.choose(slices.DeleteFunc(d.chosen, func(name string) bool { return name == m.Name }))
		})
		d.added.Add(container.NewBorder(nil, nil, nil, remove, &widget.Label{Text: m.Name + "   " + m.BaseURL, Truncation: fyne.TextTruncateEllipsis}))
	}
	if len(d.config.Models) == 0 {
		d.added.Add(ui.Note("None yet. Choose a provider above to add the first."))
	}
}
