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

// draftKey is where the workspace remembers the editor's text.
const draftKey = "runs.draft"

const gridAdvice = "Every report adds the baselines on the same items.\n\n" +
	"Any setting may be a list, such as shots: [0, 15] or frame: [canvas, pixels], and every combination is run. " +
	"Help has a page on them."

// editor is where an experiment is written. It is checked as it is typed.
type editor struct {
	*ui.Host
	screen  *Screen
	content fyne.CanvasObject
	draft   *widget.Entry
	verdict *widget.Label
	picker  *panels.ModelPicker
}

func newEditor(s *Screen) *editor {
	e := &editor{Host: s.Host, screen: s, verdict: ui.Note("")}
	e.draft = e.newDraft()
	e.picker = panels.NewModelPicker(e.Host, "runs.models", "Models: as in the text", baselineNames())
	e.picker.OnChanged = e.check

	lineNumber := widget.NewLabel("")
	e.draft.OnCursorChanged = func() { lineNumber.SetText(fmt.Sprintf("line %d", e.draft.CursorRow+1)) }
	side := container.NewBorder(nil, lineNumber, nil, nil, container.NewVScroll(e.verdict))
	e.content = container.NewBorder(e.newToolbar(), nil, nil, ui.AtLeast(300, side), e.draft)
	return e
}

func (e *editor) newDraft() *widget.Entry {
	firstDraft, _ := experiment.Preset("table1")
	draft := widget.NewMultiLineEntry()
	draft.TextStyle = fyne.TextStyle{Monospace: true}
	draft.Wrapping = fyne.TextWrapOff
	draft.Text = ui.RecallDraft(e.Host, draftKey, firstDraft)
	draft.OnChanged = func(text string) {
		ui.Remember(e.Host, draftKey, text)
		e.check()
	}
	return draft
}

func (e *editor) newToolbar() fyne.CanvasObject {
	presets := &widget.Select{Options: experiment.Presets(), PlaceHolder: "Start from a preset"}
	presets.OnChanged = func(name string) {
		if text, ok := experiment.Preset(name); ok {
			presets.ClearSelected()
			e.replaceDraft(text)
		}
	}

	writeOut := e.Button("Write out the prompts", nil, e.writeOutPrompts)
	start := e.Button("Start…", theme.MediaPlayIcon(), e.screen.startOrResume)
	start.Importance = widget.HighImportance
	return container.NewHBox(presets, e.picker.Button, writeOut, layout.NewSpacer(), start)
}

func baselineNames() []string {
	var names []string
	for _, baseline := range answers.AllBaselines() {
		names = append(names, baseline.String())
	}
	return names
}

// replaceDraft brings the editor to the front with a text. It asks first if the user's own writing would be lost.
func (e *editor) replaceDraft(text string) {
	replace := func() {
		e.draft.SetText(text)
		e.screen.showEditor()
	}
	if !e.hasUnsavedWriting() {
		replace()
		return
	}

	note := ui.Note("You have changed the experiment in the editor.")
	e.Ask("Replace your draft?", "Replace", note, fyne.NewSize(440, 0), func() error {
		replace()
		return nil
	})
}

// hasUnsavedWriting is false for a draft that is blank, or can be had again from a preset, a run or a study.
func (e *editor) hasUnsavedWriting() bool {
	draft := e.draft.Text
	if strings.TrimSpace(draft) == "" {
		return false
	}

	for _, name := range experiment.Presets() {
		if preset, _ := experiment.Preset(name); preset == draft {
			return false
		}
	}
	hasThisText := func(s source) bool {
		return s.run != nil && s.run.Text == draft || s.study != nil && experiment.MatchedTo(s.study) == draft
	}
	return !slices.ContainsFunc(e.screen.sources, hasThisText)
}

// experiment reads the draft. The models that are picked take the place of its own.
func (e *editor) experiment() (*experiment.Experiment, error) {
	parsed, err := experiment.Parse(e.draft.Text)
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
	if err != nil {
		e.verdict.Importance = widget.DangerImportance
		e.verdict.SetText(err.Error())
		return
	}

	if warnings := parsed.Warnings(); len(warnings) > 0 {
		e.verdict.Importance = widget.WarningImportance
		e.verdict.SetText(strings.Join(warnings, "\n\n"))
		return
	}

	asked := strings.Join(parsed.Respondents(), "\n   ")
	e.verdict.Importance = widget.MediumImportance
	e.verdict.SetText("This experiment reads well.\n\nIt asks:\n   " + asked + "\n\n" + gridAdvice)
}

func (e *editor) writeOutPrompts() {
	parsed, err := experiment.Parse(e.draft.Text)
	if e.Failed(err) {
		return
	}
	e.draft.SetText(parsed.Text())
}

func (e *editor) askForFile() {
	path := widget.NewEntry()
	browse := e.BrowseFile(path.SetText, ".yaml", ".yml")
	fields := []*widget.FormItem{{Text: "File", Widget: container.NewBorder(nil, nil, nil, browse, path)}}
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
	e.SaveFile("Save the experiment", "experiment.yaml", nil, func(w io.Writer, _ string) error {
		_, err := io.WriteString(w, text)
		return err
	})
}
