package runs

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
)

var modelPath = files.Path{"model"}

// modelAt reads a model's name, which is written bare or with the model's settings.
func modelAt(d *files.Document, path files.Path) string {
	return cmp.Or(d.Text(path), d.Text(path.Key("name")))
}

// modelsIn takes nil for a text that cannot be read.
func modelsIn(d *files.Document) []string {
	if d == nil {
		return nil
	}

	var names []string
	for _, path := range d.Each(modelPath) {
		names = append(names, modelAt(d, path))
	}
	return names
}

func baselineNames() []string {
	var names []string
	for _, baseline := range answers.AllBaselines() {
		names = append(names, baseline.String())
	}
	return names
}

func (p *pages) whomPage() []fyne.CanvasObject {
	help := "Each gets the same items. Every report adds the baselines, whether you choose them or not."
	if n := p.variantsWith("model"); n > 0 {
		help += " " + overriddenBy(n)
	}
	page := []fyne.CanvasObject{form.Tight(ui.Heading("Models and baselines"), form.HelpLine(help))}

	settings, _ := workspace.LoadSettings(p.editor.Store.Dir()) // the table of costs says what is wrong with them
	for _, path := range p.Document().Each(modelPath) {
		page = append(page, p.respondentRow(path, settings))
	}
	if len(p.Document().Each(modelPath)) == 0 {
		page = append(page, ui.Note("Nobody is chosen, so only baselines run. They need no key and no network."))
	}

	const adding = "Add a model at a provider, or on any OpenAI-compatible server, such as llama.cpp or vLLM."
	return append(page,
		p.Slot(modelPath),
		ui.Toolbar(
			widget.NewButtonWithIcon("Choose whom to ask…", theme.AccountIcon(), p.editor.pickModels),
			widget.NewButtonWithIcon("Add or edit models…", theme.SettingsIcon(), p.editor.editModels)),
		form.HelpLine(adding),
	)
}

func (p *pages) respondentRow(path files.Path, settings workspace.Settings) fyne.CanvasObject {
	d := p.Document()
	m := settings.Fill(workspace.Model{Name: modelAt(d, path), BaseURL: d.Text(path.Key("base_url"))})
	who := answers.Respondent(m.Name)
	look := p.editor.picker.Names().Of(who)

	where := "A fixed rule, which costs nothing"
	if !who.IsBaseline() {
		where = strings.TrimSpace(m.Name + "   " + m.BaseURL)
	}
	remove := form.QuietButton("Remove", theme.DeleteIcon(), func() {
		p.Changed(func(d *files.Document) (*files.Document, error) {
			return d.Exclude(modelPath, func(other files.Path) bool { return slices.Equal(other, path) })
		})
	})

	words := twoLines(ui.OneLine(look.Name), ui.Small(ui.OneLine(where)))
	return container.NewBorder(nil, nil, panels.NewSwatch(look.Colour.NRGBA()).Content, container.NewCenter(remove), words)
}

func (e *editor) pickModels() {
	e.followModels()
	e.picker.Pick()
}

func (e *editor) editModels() {
	e.followModels()
	e.picker.EditModels()
}

func (e *editor) followModels() {
	e.picker.Follow(modelsIn(e.pages.Document()))
	e.picked = e.picker.Chosen()
}

// modelsPicked writes only what has changed in the picker, so a model keeps the settings that the text gives it.
func (e *editor) modelsPicked() {
	before, now := e.picked, e.picker.Chosen()
	e.picked = now
	if e.pages.Document() == nil {
		e.Hint("The form cannot show this YAML, so name the models in its text.")
		return
	}

	var edits []form.Edit
	for _, name := range now {
		if !slices.Contains(modelsIn(e.pages.Document()), name) {
			edits = append(edits, form.Including(modelPath, files.TextValue(name)))
		}
	}
	edits = append(edits, func(d *files.Document) (*files.Document, error) {
		if len(d.Each(modelPath)) == 0 {
			return d, nil
		}
		return d.Exclude(modelPath, func(path files.Path) bool {
			return slices.Contains(before, modelAt(d, path)) && !slices.Contains(now, modelAt(d, path))
		})
	})

	e.pages.Changed(form.InTurn(edits...))
	e.check() // a model's price or address may have changed, though the text has not
}
