package annotate

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/store"
	"tangram-workbench/widgets"
)

// tightenIcon is two arrows that close on a line.
var tightenIcon = theme.NewThemedResource(fyne.NewStaticResource("tighten.svg", []byte(
	`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">`+
		`<path d="M11 4h2v16h-2zM1 11h4V8l5 4-5 4v-3H1zM23 11h-4V8l-5 4 5 4v-3h4z"/></svg>`)))

// figurePage is the board with what stands over it and beside it. It gives way to a message while no figure is open.
type figurePage struct {
	middle, side *fyne.Container

	noFigure       *noMatchPage
	board, details *fyne.Container
	findings       *fyne.Container // the part of the details that scrolls
	flags          *flagList
	name, tags     *widget.Label
	readout        *widgets.Readout
	note           *widget.Entry
}

func newFigurePage(s *Screen) *figurePage {
	p := &figurePage{name: ui.Heading(""), tags: ui.OneLine(""), readout: widgets.NewReadout()}

	toolbar := ui.Toolbar(
		ui.Stretch(180, p.name),
		s.Button("Tighten", tightenIcon, s.preview.proposeOrApply),
		s.Button("History", theme.HistoryIcon(), s.showHistory),
		s.MenuButton("More", nil, s.moreCommands),
	)
	overBoard := container.NewVBox(toolbar, s.source.row, s.preview.bar)
	p.board = container.NewBorder(overBoard, s.board.Row, nil, nil, s.board.Board)
	p.noFigure = newNoMatchPage(s)
	p.middle = container.NewStack(p.board, p.noFigure.content)

	p.note = widget.NewEntry()
	verdicts := newVerdictBox(s.Host, p.note, s.finishEditing, s.judge)
	p.details = container.NewBorder(nil, verdicts, nil, nil, container.NewVScroll(p.newFindings(s)))
	p.side = container.NewStack(p.details)
	return p
}

func (p *figurePage) newFindings(s *Screen) *fyne.Container {
	p.flags = newFlagList(func() { p.findings.Refresh() })

	editTags := s.Button("Edit tags…", nil, s.askTags)
	editTags.Importance = widget.LowImportance

	p.findings = container.NewVBox(
		p.readout, s.board.Legend,
		widget.NewSeparator(), s.inspector.content,
		p.flags.content, // below the fields, which must not move when a correction clears a flag
		widget.NewSeparator(), container.NewBorder(nil, nil, nil, editTags, p.tags),
	)
	return p.findings
}

// newVerdictBox puts a field for a note over the verdicts' buttons. Enter in the field calls saveNote.
func newVerdictBox(host *ui.Host, note *widget.Entry, saveNote func(), judge func(store.Status)) *fyne.Container {
	note.PlaceHolder = "Write a note (N)"
	note.OnSubmitted = func(string) {
		saveNote()
		host.Refocus()
	}

	accept, reject, unsure := newVerdictButtons(host, judge)
	return container.NewVBox(widget.NewSeparator(), note, container.NewGridWithRows(1, reject, unsure, accept))
}

// newVerdictButtons gives each the icon that its verdict has in the queue.
func newVerdictButtons(host *ui.Host, judge func(store.Status)) (accept, reject, unsure *widget.Button) {
	accept = ui.Primary(host.Button("Accept", theme.ConfirmIcon(), func() { judge(store.Accepted) }))
	reject = host.Button("Reject", theme.CancelIcon(), func() { judge(store.Rejected) })
	unsure = host.Button("Unsure", theme.QuestionIcon(), func() { judge(store.Flagged) })
	return accept, reject, unsure
}

func newMessagePage(heading, text string, buttons ...fyne.CanvasObject) *fyne.Container {
	return container.NewCenter(container.NewVBox(
		widget.NewLabelWithStyle(heading, fyne.TextAlignCenter, fyne.TextStyle{Bold: true}),
		widget.NewLabelWithStyle(text, fyne.TextAlignCenter, fyne.TextStyle{}),
		container.NewCenter(container.NewHBox(buttons...)),
	))
}

func (p *figurePage) showFigure(open bool, tags string) {
	ui.SetVisible(p.board, open)
	ui.SetVisible(p.details, open)
	p.noFigure.show(!open)

	if tags == "" {
		p.tags.SetText("No tags")
	} else {
		p.tags.SetText("Tags: " + strings.Join(strings.Fields(tags), ", "))
	}
}
