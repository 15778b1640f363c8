package runs

import (
	"io"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/panels/form"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/formats"
)

// Where the workspace remembers the editor's text, and the one that a preset or a file last took the place of.
const (
	draftKey        = "runs.draft"
	earlierDraftKey = "runs.draft.earlier"
	// pickedKey has the models that release 1 kept beside the text.
	pickedKey = "runs.models"
)

// editor is where an experiment is written, as a form or as YAML. It is checked and costed as it changes.
type editor struct {
	*ui.Host
	draft   *form.Editor
	screen  *Screen
	content fyne.CanvasObject
	pages   *pages
	costs   *costPane
	// replacement is the text that last took the draft's place. Unless it is edited, it is not worth keeping.
	replacement string

	picker *panels.ModelPicker
	// picked is the picker's choice before its latest change.
	picked []string
}

func newEditor(s *Screen) *editor {
	e := &editor{Host: s.Host, screen: s}
	e.picker = panels.NewModelPicker(e.Host, "", "", baselineNames())
	e.picker.OnChanged = e.modelsPicked
	e.picker.OnRenamed = e.modelsPicked

	sections := func(f *form.Form) []form.Section {
		e.pages = &pages{Form: f, editor: e}
		return e.pages.sections()
	}
	presets := form.QuietButton("Presets…", theme.GridIcon(), e.choosePreset)
	e.draft = form.NewEditor(e.Window, experiment.Defaults(), sections, e.edited, presets)
	e.costs = newCostPane(e)
	e.content = container.NewBorder(nil, nil, nil, e.costs.content, e.draft.Content)

	firstDraft, _ := experiment.Preset("table1")
	e.draft.Load(withRelease1Models(e.Host, ui.RecallDraft(e.Host, draftKey, firstDraft)))
	if earlier := ui.RecallDraft(e.Host, earlierDraftKey, ""); earlier != "" {
		e.draft.KeepBehind(earlier)
	}
	return e
}

// withRelease1Models moves the models that were picked beside a draft into it, once.
func withRelease1Models(host *ui.Host, draft string) string {
	picked := ui.Recall[[]string](host, pickedKey, nil)
	d, err := files.ParseDocument(draft)
	if len(picked) == 0 || err != nil {
		return draft
	}
	d, err = d.Set(modelPath, files.TextList(picked...))
	if err != nil {
		return draft
	}

	ui.Remember(host, draftKey, d.String())
	ui.Remember(host, pickedKey, []string{})
	return d.String()
}

// enter reads again what the form offers.
func (e *editor) enter() {
	stock, err := readStock(e.Store)
	if !e.Failed(err) {
		e.pages.stock = stock
	}
	e.picker.Refresh()
	e.pages.Rebuild()
	e.check()
}

func (e *editor) edited(text string) {
	ui.Remember(e.Host, draftKey, text)
	e.check()
}

// check shows the text's first mistake, or else has its cost worked out.
func (e *editor) check() {
	parsed, err := experiment.Parse(e.draft.Text)
	e.draft.ShowFault(err)
	if err != nil {
		e.costs.showFault()
		return
	}
	e.costs.workOut(parsed)
}

// replaceDraft brings the editor to the front with a text. Undo leads back to the draft, also after a restart.
func (e *editor) replaceDraft(text string) {
	if !ui.FitsEditor(text) {
		e.Tell("This experiment is too long for the window", "The command  tangram runs NAME  prints it.")
		return
	}
	if e.draft.Text != text && e.draft.Text != e.replacement {
		ui.Remember(e.Host, earlierDraftKey, e.draft.Text)
	}
	e.replacement = text

	e.draft.Replace(text)
	e.pages.Open(0)
	e.screen.showEditor()
	e.Hint("Change what you like, and press Run. Undo brings back your earlier draft.")
}

// startFrom is replaceDraft for a preset, which says what to ask and how. Whom to ask, and the caps, stay.
func (e *editor) startFrom(preset string) {
	d, err := files.ParseDocument(preset)
	draft := e.pages.Document()
	if err != nil || draft == nil {
		e.replaceDraft(preset)
		return
	}

	for _, path := range []files.Path{modelPath, {"cap"}, {"providers"}} {
		value, has := draft.ValueAt(path)
		if !has {
			continue
		}
		if d, err = d.Set(path, value); e.Failed(err) {
			return
		}
	}
	e.replaceDraft(d.String())
}

func (e *editor) writeOutPrompts() {
	parsed, err := experiment.Parse(e.draft.Text)
	if e.Failed(err) {
		return
	}
	without, err := e.pages.Document().Remove(promptPath)
	if e.Failed(err) {
		return
	}
	above := strings.TrimRight(without.String(), "\r\n") + "\n"
	text := above + parsed.PromptsInFull()
	if _, err := experiment.Parse(text); e.Failed(err) {
		return
	}

	e.draft.Replace(text)
	e.draft.GoToLine(strings.Count(above, "\n") + 1)
}

func (e *editor) commands() []ui.Command {
	isOnShow := func() bool { return e.screen.openKey == editorKey }
	asYAML := func() {
		e.screen.showEditor()
		e.draft.ShowYAML(!e.draft.YAML.Visible())
	}

	return []ui.Command{
		{Menu: "Run", Group: "new", Label: "Start from a preset…", Run: e.choosePreset},
		{Menu: "Run", Group: "file", Label: "Open an experiment…", Run: e.askForFile},
		{Menu: "Run", Group: "file", Label: "Export the experiment…", Run: e.saveFile, Enabled: isOnShow},
		{Menu: "Edit", Group: "undo", Label: "Undo", Key: fyne.KeyZ, Ctrl: true, Run: e.draft.Undo, Enabled: isOnShow},
		{Menu: "Edit", Group: "undo", Label: "Redo", Key: fyne.KeyY, Ctrl: true, Run: e.draft.Redo, Enabled: isOnShow},
		{Menu: "View", Group: "yaml", Label: "The experiment as YAML", Run: asYAML, Ticked: e.draft.YAML.Visible},
		{Menu: "Models", Label: "Model settings…", Key: fyne.KeyM, Ctrl: true, Run: e.editModels},
	}
}

func (e *editor) askForFile() {
	path := widget.NewEntry()
	fields := []*widget.FormItem{{Text: "File", Widget: e.FileField(path, ".yaml", ".yml")}}
	e.Form("Open an experiment", "Open", nil, fields, func() error { return e.openFile(ui.PathOf(path)) })
}

func (e *editor) openFile(path string) error {
	data, err := formats.ReadFile(path)
	if err != nil {
		return err
	}
	text := formats.Text(data)
	if err := ui.CheckDraft(path, text); err != nil {
		return err
	}

	e.replaceDraft(text)
	return nil
}

func (e *editor) saveFile() {
	text := e.draft.Text
	e.SaveFile("Export the experiment", "experiment.yaml", nil, func(w io.Writer, _ string) error {
		_, err := io.WriteString(w, text)
		return err
	})
}
