package panels

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
)

// modelDialog adds, changes and removes models.
type modelDialog struct {
	host     *ui.Host
	picker   *ModelPicker
	ctx      context.Context // ends with the dialog
	settings workspace.Settings
	offered  []string // the models that the provider last listed
	// details has the further settings of the model in the fields, once they have been set or loaded.
	details *workspace.Model
	// editing is set if the fields were filled from a stored model, so that emptying one takes its value away.
	editing bool

	provider                *widget.Select
	address, key            *widget.Entry
	name                    *widget.SelectEntry
	inputPrice, outputPrice *widget.Entry
	status                  *widget.Label
	added                   *fyne.Container
	submit                  *widget.Button
}

// EditModels opens the dialog that adds, changes and removes models.
func (p *ModelPicker) EditModels() {
	settings, err := workspace.LoadSettings(p.host.Store.Dir())
	if p.host.Failed(err) {
		return
	}

	ctx, cancel := context.WithCancel(p.host.Context)
	d := &modelDialog{host: p.host, picker: p, ctx: ctx, settings: settings}
	d.makeFields()
	d.listAdded()

	box := dialog.NewCustom("Model settings", "Close", p.host.Scrolling(d.content()), p.host.Window)
	box.SetOnClosed(cancel)
	p.host.Show(box, fyne.NewSize(640, 500))
}

func (d *modelDialog) makeFields() {
	d.address = widget.NewEntry()
	d.key = widget.NewPasswordEntry()
	d.name = widget.NewSelectEntry(nil)
	d.inputPrice = &widget.Entry{PlaceHolder: "sent (optional)"}
	d.outputPrice = &widget.Entry{PlaceHolder: "received (optional)"}
	d.status = ui.Note("")
	d.added = container.NewVBox()
	d.submit = ui.Primary(widget.NewButton("Add model", d.add))

	d.provider = &widget.Select{OnChanged: func(string) { d.providerChanged() }}
	for _, provider := range model.Providers() {
		d.provider.Options = append(d.provider.Options, provider.Label())
	}
	d.provider.SetSelectedIndex(0)

	d.name.PlaceHolder = "type a name, or list the models and pick one"
	d.name.OnChanged = func(typed string) {
		d.offerMatches(typed)
		d.labelSubmit()
	}
	d.name.OnSubmitted = func(string) { d.add() }
}

func (d *modelDialog) content() fyne.CanvasObject {
	form := widget.NewForm(
		widget.NewFormItem("Provider", ui.Outlined(d.provider)),
		widget.NewFormItem("Address", d.address),
		widget.NewFormItem("API key", d.key),
		widget.NewFormItem("Model", d.name),
		widget.NewFormItem("$ per million tokens", container.NewGridWithRows(1, d.inputPrice, d.outputPrice)),
	)
	buttons := container.NewGridWithRows(1,
		widget.NewButton("Test and list models", d.testConnection),
		widget.NewButton("More settings…", d.editDetails),
		d.submit,
	)
	top := container.NewVBox(form, buttons, d.status, widget.NewSeparator(), ui.Heading("Your models"))
	return container.NewBorder(top, nil, nil, nil, container.NewVScroll(d.added))
}

func (d *modelDialog) chosenProvider() model.Provider {
	return model.Providers()[d.provider.SelectedIndex()]
}

func (d *modelDialog) baseURL() string { return strings.TrimSpace(d.address.Text) }

func (d *modelDialog) providerChanged() {
	provider := d.chosenProvider()
	d.address.SetPlaceHolder(cmp.Or(provider.Address(), "http://localhost:8080/v1"))
	if variables := provider.KeyVariables(); len(variables) > 0 {
		d.key.SetPlaceHolder("leave empty to use " + variables[0] + " or a stored key")
	} else {
		d.key.SetPlaceHolder("only if the server wants one")
	}

	// One provider's key must not go to the next.
	d.offered = nil
	d.details = nil
	d.editing = false
	for _, field := range []*widget.Entry{d.address, d.key, &d.name.Entry, d.inputPrice, d.outputPrice} {
		field.SetText("")
	}
	d.report("Nothing is sent until you test or ask. Keys are never written to the workspace.", nil)
}

// report shows the error if there is one, and otherwise the text.
func (d *modelDialog) report(text string, err error) {
	d.status.Importance = widget.MediumImportance
	if err != nil {
		d.status.Importance = widget.DangerImportance
		text = err.Error()
	}
	d.status.SetText(text)
}

// offerMatches offers the listed models that match what has been typed, or all once that is a whole name.
func (d *modelDialog) offerMatches(typed string) {
	whole := slices.Contains(d.offered, typed)
	var matches []string
	for _, name := range d.offered {
		if whole || strings.Contains(strings.ToLower(name), strings.ToLower(typed)) {
			matches = append(matches, name)
		}
	}
	d.name.SetOptions(matches)
}

func (d *modelDialog) testConnection() {
	provider := d.chosenProvider()
	m := d.draft()
	typedKey := d.key.Text
	settings := d.settings
	settings.Models = d.modelsWithout(m.Name)
	d.report("Connecting…", nil)

	var names []string
	list := func() (err error) {
		connection := model.Connection{BaseURL: m.BaseURL, Key: typedKey, Timeout: settings.Timeout(), Extras: m.Extras}
		if typedKey == "" {
			connection = d.host.Keys.Connection(settings, m)
		}
		names, err = model.List(d.ctx, provider, connection)
		return err
	}

	d.host.Go(list, func(err error) {
		if provider != d.chosenProvider() {
			return
		}

		d.offered = names
		d.offerMatches(d.name.Text)
		if len(names) == 1 && d.name.Text == "" {
			d.name.SetText(names[0])
		}
		d.report(fmt.Sprintf("Connected. Models on offer: %d. Pick one and press Add model.", len(names)), err)
	})
}

func (d *modelDialog) typedName() string {
	return string(d.chosenProvider()) + ":" + strings.TrimSpace(d.name.Text)
}

// labelSubmit says whether the button would replace a model.
func (d *modelDialog) labelSubmit() {
	label := "Add model"
	if len(d.modelsWithout(d.typedName())) < len(d.settings.Models) {
		label = "Save model"
	}
	d.submit.SetText(label)
}

// draft returns the model that the fields describe, unchecked and without the typed prices.
func (d *modelDialog) draft() workspace.Model {
	m := workspace.Model{Name: d.typedName(), BaseURL: d.baseURL()}
	if !d.editing {
		m = d.settings.Fill(m)
	}
	if d.details != nil {
		m.Server = d.details.Server
		m.Upstream = d.details.Upstream
		m.Context = d.details.Context
		m.KeyEnv = d.details.KeyEnv
		m.Extras = d.details.Extras
	}
	return m
}

func (d *modelDialog) editDetails() {
	editDetails(d.host, d.draft(), func(m workspace.Model) {
		d.details = &m
		d.report("Press "+d.submit.Text+" to store these settings.", nil)
	})
}

// load fills the fields from a stored model.
func (d *modelDialog) load(m workspace.Model) {
	provider, name := model.Split(m.Name)
	d.provider.SetSelected(provider.Label()) // which empties the fields
	d.address.SetText(m.BaseURL)
	d.name.SetText(name)
	if m.Price != nil {
		d.inputPrice.SetText(fmt.Sprint(m.Price.Input))
		d.outputPrice.SetText(fmt.Sprint(m.Price.Output))
	}

	d.details = &m
	d.editing = true
	d.report("Change "+m.Name+" and save it. Under another name it is added as a copy.", nil)
}

// typedModel returns the model that the fields describe, or all that is wrong with them.
func (d *modelDialog) typedModel() (workspace.Model, error) {
	if strings.TrimSpace(d.name.Text) == "" {
		return workspace.Model{}, errors.New("type or pick the model's name")
	}

	m := d.draft()
	problems := []error{model.CheckURL(cmp.Or(m.BaseURL, m.Provider().Address()))}
	if m.KeyEnv != "" && strings.TrimSpace(d.key.Text) != "" {
		problems = append(problems, fmt.Errorf("the key comes from %s, so leave the API key empty", m.KeyEnv))
	}
	if d.inputPrice.Text != "" || d.outputPrice.Text != "" {
		m.Price = &model.Price{}
		problems = append(problems,
			ui.Number("the input price", d.inputPrice, &m.Price.Input),
			ui.Number("the output price", d.outputPrice, &m.Price.Output),
		)
	}
	return m, errors.Join(problems...)
}

func (d *modelDialog) add() {
	m, err := d.typedModel()
	if err != nil {
		d.report("", err)
		return
	}

	err = d.save(append(d.modelsWithout(m.Name), m))
	d.report("Saved "+m.Name+", and chose it.", err)
	if err != nil {
		return
	}
	d.details = nil // the next model starts without this one's
	d.editing = false

	otherModels := slices.DeleteFunc(d.picker.Chosen(), func(name string) bool {
		return name == m.Name || answers.Respondent(name).IsBaseline()
	})
	d.picker.choose(append(otherModels, m.Name))

	if key := strings.TrimSpace(d.key.Text); key != "" {
		d.keepKey(m, key)
	}
}

// keepKey works off the UI thread, since a keyring may ask for its password.
func (d *modelDialog) keepKey(m workspace.Model, key string) {
	provider := d.chosenProvider()
	where := "No system keyring took the key, so it is held in memory until you quit."
	keep := func() error {
		if d.host.Keys.Keep(provider, m.BaseURL, key) {
			where = "The key is in the system keyring."
		}
		return nil
	}
	d.host.Go(keep, func(err error) { d.report("Saved "+m.Name+". "+where, err) })
}

func (d *modelDialog) remove(name string) {
	err := d.save(d.modelsWithout(name))
	d.report("Removed "+name+". Its answers stay in the workspace.", err)
	d.picker.choose(slices.DeleteFunc(d.picker.Chosen(), func(chosen string) bool { return chosen == name }))
}

func (d *modelDialog) modelsWithout(name string) []workspace.Model {
	return slices.DeleteFunc(slices.Clone(d.settings.Models), func(m workspace.Model) bool { return m.Name == name })
}

func (d *modelDialog) save(models []workspace.Model) error {
	changed := d.settings
	changed.Models = models
	if err := changed.Save(d.host.Store.Dir()); err != nil {
		return err
	}
	for _, m := range models { // so that the colour in the list is the one that its answers will have
		if err := d.host.Store.AddRespondent(m.Name); err != nil {
			return err
		}
	}

	d.settings = changed
	d.listAdded()
	d.labelSubmit()
	return nil
}

func (d *modelDialog) rename(who answers.Respondent) {
	EditLook(d.host, d.picker.names, who, func(choice results.Look) error {
		if err := results.SaveLook(d.host.Store, who, choice, time.Now()); err != nil {
			return err
		}

		d.listAdded()
		if d.picker.OnRenamed != nil {
			d.picker.OnRenamed()
		}
		return nil
	})
}

func (d *modelDialog) listAdded() {
	d.picker.Refresh()
	d.added.RemoveAll()
	for _, m := range d.settings.Models {
		remove := widget.NewButtonWithIcon("Remove", theme.DeleteIcon(), func() { d.remove(m.Name) })
		edit := widget.NewButtonWithIcon("Edit", theme.DocumentCreateIcon(), func() { d.load(m) })
		rename := widget.NewButtonWithIcon("Name…", theme.ColorPaletteIcon(), func() { d.rename(answers.Respondent(m.Name)) })

		look := d.picker.lookOf(m.Name)
		id := ui.Small(ui.OneLine(m.Name + "   " + m.BaseURL))
		words := container.New(layout.NewCustomPaddedVBoxLayout(-14), ui.OneLine(look.Name), id)
		buttons := container.NewCenter(container.NewHBox(rename, edit, remove))
		d.added.Add(container.NewBorder(nil, nil, NewSwatch(look.Colour.NRGBA()).Content, buttons, words))
	}
	if len(d.settings.Models) == 0 {
		d.added.Add(ui.Note("None yet. Choose a provider above to add the first."))
	}
}
