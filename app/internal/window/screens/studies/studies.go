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

const (
	draftKey, openKey, rangeKey = "study.draft", "study.open", "study.range"
	draftTitle                  = "Draft"
)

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
	open    *study.Study
	loading bool
}

// New returns the screen.
func New(d *ui.Host) *Screen {
	s := &Screen{Host: d, picker: &widget.Select{}, editor: widget.NewMultiLineEntry(), verdict: ui.Note("")}
	s.editor.TextStyle, s.editor.Wrapping, s.editor.OnChanged = fyne.TextStyle{Monospace: true}, fyne.TextWrapOff, s.edited
	line := widget.NewLabel("")
	s.editor.OnCursorChanged = func() { line.SetText(fmt.Sprintf("line %d", s.editor.CursorRow+1)) }
	s.picker.OnChanged = func(string) {
		id := ""
		if i := s.picker.SelectedIndex(); i > 0 {
			id = s.stored[i-1].ID
		}
		ui.Remember(d, openKey, id)
		s.reload()
	}
	s.people = newPeople(s)
	protocol := container.NewBorder(nil, nil, nil, ui.AtLeast(320, container.NewBorder(nil, line, nil, nil, container.NewVScroll(s.verdict))), s.editor)
	s.tabs = container.NewAppTabs(container.NewTabItem("Protocol", protocol), container.NewTabItem("Participants", s.people.table), container.NewTabItem("Summary", s.people.summary))
	side := container.NewVBox(s.picker)
	for _, stage := range s.stages() {
		side.Add(ui.Heading(stage.title))
		for i, c := range stage.commands {
			button := widget.NewButton(c.Label, c.Run)
			if side.Add(button); i == 0 && stage.main {
				button.Importance = widget.HighImportance
			}
		}
	}
	s.content = container.NewBorder(nil, nil, container.NewHBox(ui.AtLeast(216, side), widget.NewSeparator()), nil, s.tabs)
	return s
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
func (s *Screen) Commands() (all []ui.Command) {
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
	title    string
	main     bool
	commands []ui.Command
}

func (s *Screen) stages() []stage {
	return []stage{
		{"Prepare", false, []ui.Command{
			{Label: "Preview", Run: s.with(func(st *study.Study) { run(s.Host, study.Record{Study: st, Trials: st.Plan(1)}, true) })},
			{Label: "Rehearse with scripts…", Run: s.with(s.rehearse)},
			{Label: "Open a protocol or pack…", Run: s.openFile},
			{Label: "Save the protocol…", Run: s.saveProtocol},
			{Label: "Pack for other laptops…", Run: s.with(s.pack)},
		}},
		{"Run", true, []ui.Command{{Label: "Start a participant…", Run: s.with(s.start)}, {Label: "Withdraw by code…", Run: s.withdraw}}},
		{"Afterwards", false, []ui.Command{{Label: "Merge a workspace…", Run: s.Merge}, {Label: "Export data…", Run: s.with(s.export)}}},
	}
}

// with runs an action on the study on show, once the draft has been checked and its items drawn.
func (s *Screen) with(action func(*study.Study)) func() {
	return func() {
		st, err := s.open, error(nil)
		if st == nil {
			st, err = study.Freeze(s.Store, s.editor.Text)
		}
		if s.EnsureSaved() && !s.Failed(err) {
			action(st)
		}
	}
}

func (s *Screen) reload() {
	if s.EnsureSaved() {
		s.Enter("", "")
	}
}

// Enter implements ui.Screen. It goes straight back to a participant whose session was cut short.
func (s *Screen) Enter(string, string) {
	var err error
	if s.stored, err = study.Stored(s.Store); s.Failed(err) {
		return
	}
	id, text := ui.Recall(s.Host, openKey, ""), ui.Recall(s.Host, draftKey, assets.Protocol)
	s.open, s.picker.Selected, s.picker.Options = nil, draftTitle, []string{draftTitle}
	for _, st := range s.stored {
		label := fmt.Sprintf("%s (%.4s)", st.Title(), st.ID)
		if s.picker.Options = append(s.picker.Options, label); st.ID == id {
			s.open, s.picker.Selected, text = st, label, st.Text
		}
	}
	s.picker.Refresh()
	s.loading = true
	s.editor.SetText(text)
	s.loading = false
	s.check()
	s.people.load()
	s.Hint("Edit and preview the protocol, then start a participant. In the participant view, Ctrl+Q lets you leave.")
	if running := ui.Recall(s.Host, runningKey, ""); running != "" && s.open != nil && s.Started {
		all, err := s.Store.Participants(s.open.ID)
		if i := slices.IndexFunc(all, func(p store.Participant) bool { return p.ID == running }); !s.Failed(err) && i >= 0 {
			s.resume(all[i])
		}
	}
}

func (s *Screen) resume(p store.Participant) {
	if r, err := s.open.Record(s.Store, p); !s.Failed(err) {
		run(s.Host, r, false)
	}
}

// edited turns a frozen study into a draft, which becomes a new version when it is run.
func (s *Screen) edited(text string) {
	if s.loading {
		return
	}
	if ui.Remember(s.Host, draftKey, text); s.open != nil {
		s.open, s.picker.Selected = nil, draftTitle
		ui.Remember(s.Host, openKey, "")
		s.picker.Refresh()
		s.people.load()
	}
	s.check()
}

// check shows the protocol's first mistake, or else what it comes to.
func (s *Screen) check() {
	p, err := study.Parse(s.editor.Text)
	if err != nil {
		s.verdict.Importance = widget.DangerImportance
		s.verdict.SetText(err.Error())
		return
	}
	lines := []string{"This draft reads well. Its items are drawn when you preview or run it, and it is frozen by its first participant or pack."}
	if s.open != nil {
		lines[0] = fmt.Sprintf("%s is frozen, with the id %s. Editing it starts a new version. %d rejected or flagged figures were left out.", s.open.Title(), s.open.ID, s.open.LeftOut)
	}
	lines = append(lines, "", fmt.Sprintf("Conditions, %s participants: %s", p.Design, strings.ReplaceAll(strings.Trim(fmt.Sprint(p.Conditions), "[]"), " ", ", ")),
		fmt.Sprintf("Practice trials: %d. Attention checks: %d. Blocks:", p.Practice.Count, p.Attention.Count))
	for _, b := range p.Blocks {
		lines = append(lines, fmt.Sprintf("   %d × %s", b.Count, b.Task.Label()))
	}
	lines = append(lines, "", fmt.Sprintf("Each run of %d participant numbers covers every item in every condition once.", len(p.Conditions)*p.Lists))
	s.verdict.Importance = widget.MediumImportance
	s.verdict.SetText(strings.Join(lines, "\n"))
}
