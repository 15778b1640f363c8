package annotate

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/items/secondpass"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/store"
	"tangram-workbench/widgets"
)

// blindPage is where the second annotator works. It shows nothing of a figure's First opinion.
type blindPage struct {
	*secondPass
	middle, side *fyne.Container

	figure    *secondpass.Figure // nil until one is opened
	board     *ui.BoardTools
	underlay  *underlayTools
	size      *pieceSize
	inspector *inspector
	findings  *fyne.Container
	readout   *widgets.Readout
	flags     *flagList
	name      *widget.Label
	note      *widget.Entry

	// verdicts can be taken back, the last first, once the gestures made on the open figure since have been.
	verdicts []givenVerdict
	gestures int
}

// givenVerdict is a verdict of this sitting, with the status and the gestures that came before it.
type givenVerdict struct {
	figure   int
	before   store.Status
	gestures int
}

func newBlindPage(p *secondPass) *blindPage {
	b := &blindPage{secondPass: p, name: ui.Heading(""), readout: widgets.NewReadout()}
	b.board = p.NewBoardTools("annotate.aids", widgets.Aids{Snap: true, Shade: true})
	b.underlay = newUnderlayTools(p.Host, b.board)
	b.underlay.OnLayout = func() { b.middle.Refresh() }
	b.size = newPieceSize(p.Host, b.board)
	b.underlay.toolbar.Add(b.size.content)

	toolbar := ui.Toolbar(ui.Stretch(180, b.name), p.Button("Tighten", tightenIcon, b.tighten))
	b.middle = container.NewBorder(container.NewVBox(toolbar, b.underlay.row), b.board.Row, nil, nil, b.board.Board)

	relayout := func() { b.findings.Refresh() }
	b.inspector = newInspector(p.Host, b.board, b.source, relayout)
	b.flags = newFlagList(relayout)
	b.findings = container.NewVBox(b.readout, b.board.Legend, widget.NewSeparator(), b.inspector.content, b.flags.content)
	b.note = widget.NewEntry()
	verdicts := newVerdictBox(b.Host, b.note, b.finishEditing, b.judge)
	b.side = container.NewBorder(nil, verdicts, nil, nil, container.NewVScroll(b.findings))

	b.board.OnChanged = b.showFit
	b.board.OnGesture = b.saveGesture
	b.board.OnUndo = b.undo
	return b
}

func (b *blindPage) source() fit.Source {
	if b.figure == nil {
		return fit.Source{}
	}
	return b.figure.Start.Source
}

// open shows a figure as the second annotator left it. Their earlier corrections can still be undone.
func (b *blindPage) open(f *secondpass.Figure) {
	var corrections []edit.Gesture
	before := f.Start.Pieces
	for _, step := range f.Second {
		if !slices.Equal(step.Pieces, before) {
			corrections = append(corrections, edit.Gesture{Action: step.Action, Board: edit.NewBoard(step.Pieces)})
		}
		before = step.Pieces
	}

	b.figure = f
	b.gestures = 0
	b.note.SetText(f.SecondOpinion().Note)
	b.board.Open(widgets.Puzzle{
		Editor: edit.New(edit.NewBoard(f.Start.Pieces), everyField, corrections...),
		Target: f.Start.Source.Region(),
		Seams:  f.Start.Source.Shapes,
	})
	b.underlay.show(store.Revision{Figure: f.Start})
	b.underlay.setShown(b.size.content, f.Start.Source.ByHand)
	b.size.show(f.SecondOpinion().Pieces)
	b.showName()
	b.Hint(b.pass.Annotator + ", correct the pieces if they need it. " +
		"Then A accepts, R rejects and U marks the figure as unsure.")
}

func (b *blindPage) showName() {
	b.name.SetText(b.figure.Title + " · " + strings.ToLower(verdictWord(b.figure.SecondOpinion().Status)))
}

func (b *blindPage) onBoard() fit.Figure {
	return fit.Figure{Pieces: b.board.Editor().Board().Placed(), Source: b.source()}
}

// showFit runs for every mouse event of a drag.
func (b *blindPage) showFit() {
	figure := b.onBoard()
	report := figure.Check()
	b.readout.ShowFit(figure, report, b.board.Editor().Selected())
	b.readout.Highlight(b.board.Editor().Selection())
	b.flags.show(report.Flags)
	b.inspector.show()
	b.underlay.changed()
}

// save stores the second annotator's next step on the open figure.
func (b *blindPage) save(step store.Opinion, action string) {
	step.Author = b.pass.Annotator
	step.Action = action
	pass, place, at := b.pass.ID, b.figure.Place, time.Now()
	b.Save("your work on "+b.figure.Title, func() error { return b.Store.AddSecondOpinion(pass, place, step, at) })

	b.figure.Second = append(b.figure.Second, step)
	b.size.show(step.Pieces)
	b.showName()
	b.showProgress()
}

// saveGesture takes an accepted figure back into review, as on the Figures tab.
func (b *blindPage) saveGesture(g edit.Gesture) {
	if g.Action == edit.Undo {
		b.gestures--
	} else {
		b.gestures++
	}

	step := b.figure.SecondOpinion()
	step.Pieces = g.Board.Placed()
	if step.Status == store.Accepted {
		step.Status = store.Unreviewed
	}
	b.save(step, g.Action)
}

// finishEditing saves a gesture, a typed number or a note that is under way.
func (b *blindPage) finishEditing() {
	if b.figure == nil || !b.middle.Visible() {
		return
	}

	b.board.Finish()
	b.inspector.applyTyped()
	step := b.figure.SecondOpinion()
	if note := strings.TrimSpace(b.note.Text); note != step.Note {
		step.Note = note
		b.save(step, noteAction)
	}
}

func (b *blindPage) judge(verdict store.Status) {
	b.finishEditing()
	if !b.inspector.applyTyped() {
		return
	}

	step := b.figure.SecondOpinion()
	if verdict == store.Accepted && len(step.Pieces) == 0 {
		b.Hint("A figure without pieces cannot be accepted.")
		return
	}

	b.verdicts = append(b.verdicts, givenVerdict{figure: b.current, before: step.Status, gestures: b.gestures})
	b.gestures = 0
	step.Status = verdict
	b.save(step, string(verdict))
	if next := b.nextToDo(); next >= 0 {
		b.secondPass.open(next)
		return
	}
	b.columns.ShowLeft()
	b.Hint("Every figure has your verdict. You can still change any of them, until you choose Finish and compare.")
}

func (b *blindPage) undo() {
	b.finishEditing()
	if b.gestures > 0 || len(b.verdicts) == 0 {
		b.board.Undo()
		return
	}

	last := b.verdicts[len(b.verdicts)-1]
	b.verdicts = b.verdicts[:len(b.verdicts)-1]
	b.secondPass.open(last.figure)
	b.gestures = last.gestures

	step := b.figure.SecondOpinion()
	step.Status = last.before
	b.save(step, edit.Undo)
	b.Hint("Took back your verdict on " + b.figure.Title + ".")
}

func (b *blindPage) tighten() {
	b.board.Finish()
	tightened := figures.Tighten(store.Revision{Figure: b.onBoard()})
	if !tightened.Exact {
		b.Hint(tightened.Warning())
		return
	}

	b.board.Replace(figures.TightenAction, edit.NewBoard(tightened.Pieces))
	b.Hint(cmp.Or(tightened.Warning(), tightened.String()) + undoHint)
}

func (b *blindPage) focus() { b.Window.Canvas().Focus(b.board.Board) }

func (b *blindPage) commands() []ui.Command {
	writeNote := func() {
		b.columns.ShowRight()
		b.FocusSoon(b.note)
	}
	return slices.Concat(
		b.board.Commands(), b.inspector.commands(), b.underlay.commands(), verdictCommands(b.judge),
		ui.InGroup("Figure", "correct", ui.Command{Label: "Tighten", Key: fyne.KeyT, Run: b.tighten}),
		ui.InGroup("Review", "verdict", ui.Command{Label: "Write a note", Key: fyne.KeyN, Run: writeNote}),
		ui.InGroup("Review", "pass", ui.Command{Label: "Finish and compare…", Run: b.askFinish}),
	)
}
