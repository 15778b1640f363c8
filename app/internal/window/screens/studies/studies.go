// Package studies is the screen on which an experimenter prepares, runs and
// exports a study, and the view that its participants see.
package studies

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/assets"
	"tangram-workbench/core/store"
)

// What the workspace remembers of the screen.
const (
	draftKey = "study.draft"
	openKey  = "study.open"
	rangeKey = "study.range"
)

const draftTitle = "Draft"

// Screen is the Study screen.
type Screen struct {
	*ui.Host
	content fyne.CanvasObject
	picker  *widget.Select
	editor  *widget.Entry
	verdict *widget.Label
	people  *people
	tabs    *container.AppTabs

	stored []*study.Study
	// open is the frozen study on show, or nil for the draft.
	open *study.Study
	// loading is set while the editor's text is changed by the screen, and not by the user.
	loading bool
}

// New returns the screen.
func New(host *ui.Host) *Screen {
	s := &Screen{Host: host, picker: &widget.Select{}, editor: widget.NewMultiLineEntry(), verdict: ui.Note("")}
	s.picker.OnChanged = func(string) { s.picked() }
	s.people = newPeople(s)

	s.tabs = container.NewAppTabs(
		container.NewTabItem("Protocol", s.protocolTab()),
		container.NewTabItem("Participants", s.people.table),
		container.NewTabItem("Summary", container.NewVScroll(s.people.summary)),
	)
	side := container.NewHBox(ui.AtLeast(216, s.sidebar()), widget.NewSeparator())
	s.content = container.NewBorder(nil, nil, side, nil, s.tabs)
	return s
}

func (s *Screen) protocolTab() fyne.CanvasObject {
	line := widget.NewLabel("")
	s.editor.TextStyle = fyne.TextStyle{Monospace: true}
	s.editor.Wrapping = fyne.TextWrapOff
	s.editor.OnChanged = s.edited
	s.editor.OnCursorChanged = func() { line.SetText(fmt.Sprintf("line %d", s.editor.CursorRow+1)) }

	notes := container.NewBorder(nil, line, nil, nil, container.NewVScroll(s.verdict))
	return container.NewBorder(nil, nil, nil, ui.AtLeast(320, notes), s.editor)
}

func (s *Screen) sidebar() fyne.CanvasObject {
	side := container.NewVBox(s.picker)
	for _, stage := range s.stages() {
		side.Add(ui.Heading(stage.title))
		for i, c := range stage.commands {
			button := widget.NewButton(c.Label, c.Run)
			if i == 0 && stage.main {
				button.Importance = widget.HighImportance
			}
			side.Add(button)
		}
	}
	return side
}

// Title implements ui.Screen.
func (s *Screen) Title() string { return "Study" }

// Content implements ui.Screen.
func (s *Screen) Content() fyne.CanvasObject { return s.content }

// Leave implements ui.Screen.
func (s *Screen) Leave() {}

// Focus implements ui.Screen.
func (s *Screen) Focus() {}

// Commands implements ui.Screen.
func (s *Screen) Commands() []ui.Command {
	var all []ui.Command
	for _, stage := range s.stages() {
		for _, c := range stage.commands {
			c.Menu = "Study"
			all = append(all, c)
		}
	}
	return all
}

// stage is a group of commands, in the order in which a study needs them.
type stage struct {
	title string
	// main marks the stage whose first command is the screen's main action.
	main     bool
	commands []ui.Command
}

func (s *Screen) stages() []stage {
	return []stage{
		{title: "Prepare", commands: []ui.Command{
			{Label: "Preview", Run: s.withStudy(s.preview)},
			{Label: "Rehearse with scripts…", Run: s.withStudy(s.rehearse)},
			{Label: "Open a protocol or pack…", Run: s.askOpenFile},
			{Label: "Save the protocol…", Run: s.saveProtocol},
			{Label: "Pack for other laptops…", Run: s.withStudy(s.pack)},
		}},
		{title: "Run", main: true, commands: []ui.Command{
			{Label: "Start a participant…", Run: s.withStudy(s.askStart)},
			{Label: "Withdraw by code…", Run: s.withdraw},
		}},
		{title: "Afterwards", commands: []ui.Command{
			{Label: "Merge a workspace…", Run: s.Merge},
			{Label: "Export data…", Run: s.withStudy(s.export)},
		}},
	}
}

// withStudy runs an action on the study on show, once the draft has been checked and its items drawn.
func (s *Screen) withStudy(action func(*study.Study)) func() {
	return func() {
		if !s.EnsureSaved() {
			return
		}
		st, err := s.studyOnShow()
		if !s.Failed(err) {
			action(st)
		}
	}
}

func (s *Screen) studyOnShow() (*study.Study, error) {
	if s.open != nil {
		return s.open, s.open.Validate()
	}
	return study.Freeze(s.Store, s.editor.Text)
}

func (s *Screen) picked() {
	id := ""
	if i := s.picker.SelectedIndex(); i > 0 { // the draft comes first
		id = s.stored[i-1].ID
	}
	ui.Remember(s.Host, openKey, id)
	s.reload()
}

func (s *Screen) reload() {
	if s.EnsureSaved() {
		s.Enter("", "")
	}
}

// Enter implements ui.Screen.
func (s *Screen) Enter(string, string) {
	stored, err := study.Stored(s.Store)
	if s.Failed(err) {
		return
	}
	s.stored = stored
	s.pick(ui.Recall(s.Host, openKey, ""))

	text := ui.RecallDraft(s.Host, draftKey, assets.Protocol)
	if s.open != nil {
		text = s.open.Text
	}
	if !ui.FitsEditor(text) {
		text = "# This study's protocol is too long to show. Its exported codebook has it.\n"
	}
	s.loading = true
	s.editor.SetText(text)
	s.loading = false

	s.check()
	s.people.load()
	s.Hint("Edit and preview the protocol, then start a participant. In the participant view, Ctrl+Q lets you leave.")
	s.resumeInterrupted()
}

// pick opens the stored study with this id, or else the draft.
func (s *Screen) pick(id string) {
	s.open = nil
	s.picker.Selected = draftTitle
	s.picker.Options = []string{draftTitle}
	for _, st := range s.stored {
		label := fmt.Sprintf("%s (%.4s)", st.Title(), st.ID)
		s.picker.Options = append(s.picker.Options, label)
		if st.ID == id {
			s.open = st
			s.picker.Selected = label
		}
	}
	s.picker.Refresh()
}

// resumeInterrupted goes straight back to a participant whose session was cut short.
func (s *Screen) resumeInterrupted() {
	running := ui.Recall(s.Host, runningKey, "")
	if running == "" || s.open == nil || !s.Started {
		return
	}
	enrolled, err := s.Store.Participants(s.open.ID)
	if s.Failed(err) {
		return
	}

	if i := slices.IndexFunc(enrolled, func(p store.Participant) bool { return p.ID == running }); i >= 0 {
		s.resume(enrolled[i])
	}
}

// edited turns a frozen study into a draft, which becomes a new version when it is run.
func (s *Screen) edited(text string) {
	if s.loading {
		return
	}

	ui.Remember(s.Host, draftKey, text)
	if s.open != nil {
		ui.Remember(s.Host, openKey, "")
		s.pick("")
		s.people.load()
	}
	s.check()
}

// check shows the protocol's first mistake, or else what it comes to.
func (s *Screen) check() {
	p, err := s.protocolOnShow()
	if err != nil {
		s.verdict.Importance = widget.DangerImportance
		s.verdict.SetText(err.Error())
		return
	}

	warnings := p.Warnings()
	s.verdict.Importance = widget.MediumImportance
	if len(warnings) > 0 {
		s.verdict.Importance = widget.WarningImportance
	}
	s.verdict.SetText(strings.Join(append(warnings, describeState(s.open), describeDesign(p)), "\n\n"))
}

func (s *Screen) protocolOnShow() (*study.Protocol, error) {
	if s.open != nil {
		return s.open.Protocol, nil
	}
	return study.Parse(s.editor.Text)
}

func describeState(frozen *study.Study) string {
	if frozen == nil {
		return "This draft reads well. Its items are drawn when you preview or run it, " +
			"and it is frozen by its first participant or pack."
	}
	return fmt.Sprintf("%s is frozen, with the id %s. Editing it starts a new version. "+
		"%d rejected or flagged figures were left out.", frozen.Title(), frozen.ID, frozen.LeftOut)
}

func describeDesign(p *study.Protocol) string {
	var conditions []string
	for _, c := range p.Conditions {
		conditions = append(conditions, string(c))
	}

	lines := []string{
		fmt.Sprintf("Conditions, %s participants: %s", p.Design, strings.Join(conditions, ", ")),
		fmt.Sprintf("Practice trials: %d. Attention checks: %d. Blocks:", p.Practice.Count, p.Attention.Count),
	}
	for _, b := range p.Blocks {
		lines = append(lines, fmt.Sprintf("   %d × %s", b.Count, b.Task.Label()))
	}
	if p.Vary != "" {
		lines = append(lines, fmt.Sprintf("Variation of the pieces: %s", p.Vary))
	}

	const cover = "Each run of %d participant numbers covers every item in every condition once."
	lines = append(lines, "", fmt.Sprintf(cover, len(p.Conditions)*p.Lists))
	return strings.Join(lines, "\n")
}
