package runs

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/formats"
)

const draftKey = "runs.draft"

// editor is where an experiment is written. It is checked as it is typed.
type editor struct {
	*Screen
	content fyne.CanvasObject
	text    *widget.Entry
	verdict *widget.Label
	picker  *panels.ModelPicker
}

func newEditor(s *Screen) *editor {
	first, _ := experiment.Preset("table1")
	e := &editor{Screen: s, text: widget.NewMultiLineEntry(), verdict: ui.Note("")}
	e.text.TextStyle, e.text.Wrapping, e.text.Text = fyne.TextStyle{Monospace: true}, fyne.TextWrapOff, ui.Recall(s.Host, draftKey, first)
	e.text.OnChanged = func(text string) {
		ui.Remember(s.Host, draftKey, text)
		e.check()
	}
	line := widget.NewLabel("")
	e.text.OnCursorChanged = func() { line.SetText(fmt.Sprintf("line %d", e.text.CursorRow+1)) }
	presets := &widget.Select{Options: experiment.Presets(), PlaceHolder: "Start from a preset"}
	presets.OnChanged = func(name string) {
		if text, ok := experiment.Preset(name); ok {
			presets.ClearSelected()
			e.replace(text)
		}
	}
	e.picker = panels.NewModelPicker(s.Host, "runs.models", "Models: as in the text", baselineNames())
	e.picker.OnChanged = e.check
	start := s.Button("Start…", theme.MediaPlayIcon(), s.startShown)
	start.Importance = widget.HighImportance
	top := container.NewHBox(presets, e.picker.Button, s.Button("Write out the prompts", nil, e.spellOut), layout.NewSpacer(), start)
	e.content = container.NewBorder(top, nil, nil, ui.AtLeast(300, container.NewBorder(nil, line, nil, nil, container.NewVScroll(e.verdict))), e.text)
	return e
}

// replace asks first if the draft is the user's own writing.
func (e *editor) replace(text string) {
	do := func() error {
		e.text.SetText(text)
		e.show("")
		return nil
	}
	if strings.TrimSpace(e.text.Text) == "" || slices.ContainsFunc(experiment.Presets(), func(name string) bool {
		preset, _ := experiment.Preset(name)
		return preset == e.text.Text
	}) || slices.ContainsFunc(e.sources, func(s source) bool { return s.run != nil && s.run.Text == e.text.Text }) {
		_ = do()
		return
	}
	e.Ask("Replace your draft?", "Replace", ui.Note("You have changed the experiment in the editor."), fyne.NewSize(440, 0), do)
}

// experiment reads the text. The models that are picked take the place of its own.
func (e *editor) experiment() (*experiment.Experiment, error) {
	parsed, err := experiment.Parse(e.text.Text)
	if err != nil {
		return nil, err
	}
	var picked experiment.Grid
	for _, name := range e.picker.Chosen() {
		picked.Model = append(picked.Model, workspace.Model{Name: name})
	}
	parsed.Override(picked)
	return parsed, parsed.Validate()
}

func (e *editor) check() {
	parsed, err := e.experiment()
	if e.verdict.Importance = widget.MediumImportance; err != nil {
		e.verdict.Importance = widget.DangerImportance
		e.verdict.SetText(err.Error())
		return
	}
	e.verdict.SetText("This experiment reads well.\n\nIt asks:\n   " + strings.Join(parsed.Respondents(), "\n   ") +
		"\n\nEvery report adds the baselines on the same items.\n\nAny of model, task, set, piece, shots, loops, threshold, temperature, lambda, search, polish, image and vary may be a list. " +
		"Help has a page on the rest.")
}

func (e *editor) spellOut() {
	if parsed, err := experiment.Parse(e.text.Text); !e.Failed(err) {
		e.text.SetText(parsed.Text())
	}
}

func (e *editor) openFile() {
	path := widget.NewEntry()
	e.Form("Open an experiment", "Open", nil, []*widget.FormItem{{Text: "File", Widget: container.NewBorder(nil, nil, nil, e.BrowseFile(path.SetText, ".yaml", ".yml"), path)}}, func() error {
		return e.read(ui.PathOf(path))
	})
}

func (e *editor) read(path string) error {
	data, err := formats.ReadFile(path)
	if len(data) > 1<<20 {
		return fmt.Errorf("%s is larger than the limit of 1 MiB", path)
	} else if err == nil {
		e.replace(formats.Text(data))
	}
	return err
}

func (e *editor) saveFile() {
	text := e.text.Text
	e.SaveFile("Save the experiment", "experiment.yaml", nil, func(w io.Writer, _ string) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

func baselineNames() []string {
	var names []string
	for _, b := range answers.AllBaselines() {
		names = append(names, string(b))
	}
	return names
}
