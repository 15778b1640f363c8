// Package studies is the screen on which an experimenter prepares, runs and
// exports a study, and the view that its participants see.
package studies

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/window/panels/form"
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

// The places of the first tabs. Summary and Online follow.
const (
	protocolTab = iota
	participantsTab
)

// Screen is the Study screen.
type Screen struct {
	*ui.Host
	// columns has the actions beside the tabs, and protocol the notes beside the editor.
	columns, protocol *ui.SideColumns
	picker            *widget.Select
	editor            *form.Editor
	people            *people
	sharing           *sharing
	online            *online
	tabs              *container.AppTabs

	// These stand beside the editor.
	problem, warnings, state *widget.Label
	showProblem              *widget.Button
	problemBar               *fyne.Container
	precision                *precision
	notes                    *container.Scroll

	stored []*study.Study
	// open is the frozen study on show, or nil for the draft.
	open *study.Study
}

// New returns the screen.
func New(host *ui.Host) *Screen {
	s := &Screen{Host: host, picker: &widget.Select{}}
	s.editor = newProtocolEditor(host.Window, s.edited)
	s.picker.OnChanged = func(string) { s.picked() }
	s.people = newPeople(s)
	s.sharing = newSharing(s)
	s.online = newOnline(s)

	s.tabs = container.NewAppTabs(
		container.NewTabItem("Protocol", s.newProtocolTab()),
		container.NewTabItem("Participants", s.people.table),
		container.NewTabItem("Summary", container.NewVScroll(s.people.summary)),
		s.online.tab,
	)
	s.tabs.OnSelected = func(*container.TabItem) {
		s.online.tabChosen()
		s.RefreshCommands()
	}
	s.columns = host.NewColumns("study", ui.Side{Name: "Actions", Content: s.sidebar(), Width: 216}, s.tabs, ui.Side{})
	return s
}

func (s *Screen) newProtocolTab() fyne.CanvasObject {
	s.problem = ui.Problem("")
	s.showProblem = widget.NewButtonWithIcon("Show the mistake", theme.SearchIcon(), s.editor.GoToFault)
	s.warnings = ui.Warning("")
	s.state = ui.Small(ui.Note(""))
	s.precision = newPrecision(s)

	// A mistake stands under the editor, where it is seen while the notes are folded away.
	s.problemBar = container.NewBorder(widget.NewSeparator(), nil, nil, container.NewCenter(s.showProblem), s.problem)
	editor := container.NewBorder(nil, s.problemBar, nil, nil, s.editor.Content)
	s.notes = container.NewVScroll(container.NewVBox(s.warnings, s.precision.content, s.state))
	s.protocol = s.NewColumns("study.protocol", ui.Side{}, editor, ui.Side{Name: "Notes", Content: s.notes, Width: 272})
	return s.protocol.Content
}

// Title implements ui.Screen.
func (s *Screen) Title() string { return "Study" }

// Content implements ui.Screen.
func (s *Screen) Content() fyne.CanvasObject { return s.columns.Content }

// Leave implements ui.Screen.
func (s *Screen) Leave() {}

// Focus implements ui.Screen.
func (s *Screen) Focus() {}

// ItemsOnShow implements ui.ShowsItems. A draft has none until its items are drawn.
func (s *Screen) ItemsOnShow() ui.Items { return ui.Items{Study: s.open} }

// Commands implements ui.Screen.
func (s *Screen) Commands() []ui.Command {
	all := ui.HistoryCommands(s.onProtocolTab(s.editor.Undo), s.onProtocolTab(s.editor.Redo))
	for _, stage := range s.stages() {
		for _, a := range stage.actions {
			all = append(all, ui.Command{Menu: "Study", Group: stage.title, Label: a.label, Run: a.run})
		}
	}

	all = append(all, s.columns.Commands()...)
	switch {
	case s.showsProtocol():
		all = append(all, s.protocol.Commands()...)
	case s.tabs.Selected() == s.online.tab:
		all = append(all, s.online.beside.Commands()...)
	}
	return all
}

func (s *Screen) showsProtocol() bool { return s.tabs.SelectedIndex() == protocolTab }

// onProtocolTab keeps a key from editing a protocol that is out of sight.
func (s *Screen) onProtocolTab(run func()) func() {
	return func() {
		if s.showsProtocol() {
			run()
		}
	}
}

// withStudy runs an action on the study on show, once the draft has been checked and its items drawn.
func (s *Screen) withStudy(action func(*study.Study)) func() {
	return func() {
		switch {
		case !s.EnsureSaved():
		case s.open == nil:
			s.withDraft(action)
		case !s.Failed(s.open.Validate()):
			action(s.open)
		}
	}
}

func (s *Screen) withDraft(action func(*study.Study)) {
	text := s.editor.Text
	var frozen *study.Study
	s.Wait("Drawing the items", func() (err error) {
		frozen, err = study.Freeze(s.Store, text)
		return err
	}, func(err error) {
		if !s.Failed(err) {
			action(frozen)
		}
	})
}

// checkAndAskStart first makes sure that this program draws the items as they were frozen.
func (s *Screen) checkAndAskStart(st *study.Study) {
	s.Wait("Checking the items", st.CheckImages, func(err error) {
		if !s.Failed(err) {
			s.askStart(st)
		}
	})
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

	switch {
	case s.open == nil:
		s.editor.Load(s.draft())
	case ui.FitsEditor(s.open.Text):
		s.editor.Load(s.open.Text)
	default:
		s.editor.LoadNothing("this study's protocol is too long to show; its exported codebook has it")
	}

	s.check()
	s.people.load()
	s.online.refresh()
	s.Hint("Edit and preview the protocol, then start a participant or share a link. " +
		"In the participant view, Ctrl+Q lets you leave.")
	s.resumeInterrupted()
}

func (s *Screen) draft() string { return ui.RecallDraft(s.Host, draftKey, assets.Protocol) }

// protocolText returns the text on show, or the whole of a frozen one that is too long to show.
func (s *Screen) protocolText() string {
	if s.open != nil {
		return s.open.Text
	}
	return s.editor.Text
}

// pick opens the stored study with this id, or else the draft.
func (s *Screen) pick(id string) {
	s.open = nil
	s.picker.Selected = draftTitle
	s.picker.Options = []string{draftTitle}
	for _, st := range s.stored {
		label := ui.StudyTitle(st, s.stored)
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
	if s.open != nil {
		s.editor.KeepBehind(s.draft())
		ui.Remember(s.Host, openKey, "")
		s.Hint(s.open.Title() + " stays as it was, and this is now the draft. Undo leads back to your earlier draft.")
		s.pick("")
		s.people.load()
	}
	ui.Remember(s.Host, draftKey, text)
	s.check()
}
