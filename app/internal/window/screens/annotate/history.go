package annotate

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

var historySize = fyne.NewSize(900, 520)

// readHistory returns the open figure's revisions, the newest first.
func (s *Screen) readHistory() (history []store.Revision, ok bool) {
	if !s.EnsureSaved() {
		return nil, false
	}
	history, err := s.Store.History(s.figure.Set, s.figure.Name)
	if s.Failed(err) {
		return nil, false
	}

	slices.Reverse(history)
	return history, true
}

// restore gives the open figure the pieces and the source of an earlier revision, and reports whether they differ.
func (s *Screen) restore(earlier store.Revision, action string) bool {
	if sameFigure(earlier, s.figure) {
		return false
	}

	restored := withPieces(s.figure, earlier.Pieces)
	restored.Source = earlier.Source
	s.reviseWhole(restored, action)
	return true
}

// revert goes back to the figure as it was last imported.
func (s *Screen) revert() {
	history, ok := s.readHistory()
	if !ok {
		return
	}

	i := slices.IndexFunc(history, func(r store.Revision) bool { return r.Action == store.ImportAction })
	if i < 0 || !s.restore(history[i], revertAction) {
		s.Hint("The figure is as it was imported.")
	}
}

// historyView lists a figure's revisions, and shows the chosen one beside the current one.
type historyView struct {
	*Screen
	// all are the revisions, and history has the newest of each row's. Both have the newest first.
	all, history []store.Revision
	chosen       int

	list             *revisionList
	then, now        *fitPicture
	heading, caption *widget.Label
}

// revisionList shows a revision as soon as an arrow key reaches it, where Fyne's list would wait for Space.
type revisionList struct {
	widget.List
	chosen  *int
	confirm *widget.Button
}

// TypedKey implements fyne.Focusable.
func (l *revisionList) TypedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeyUp:
		l.Select(*l.chosen - 1)
	case fyne.KeyDown:
		l.Select(*l.chosen + 1)
	case fyne.KeyReturn, fyne.KeyEnter:
		ui.Press(l.confirm)
	}
}

func (s *Screen) showHistory() {
	history, ok := s.readHistory()
	if !ok {
		return
	}

	v := &historyView{Screen: s, all: history, history: lastOfRuns(history), heading: ui.Heading(""), caption: ui.Note("")}
	content := v.newContent()
	v.list.confirm = s.Ask("History of "+s.title(), "Restore this revision", content, historySize, v.restoreChosen)

	v.draw(v.now, 0, func() bool { return true })
	lastOther := slices.IndexFunc(v.history, func(r store.Revision) bool { return !sameFigure(r, history[0]) })
	v.list.Select(max(0, lastOther))
	s.Window.Canvas().Focus(v.list)
}

// lastOfRuns keeps the last of each run of like gestures that one author made within a minute of one another.
func lastOfRuns(newestFirst []store.Revision) []store.Revision {
	var kept []store.Revision
	for i, r := range newestFirst {
		if i == 0 || !continues(r, newestFirst[i-1]) {
			kept = append(kept, r)
		}
	}
	return kept
}

func continues(earlier, later store.Revision) bool {
	isGesture := slices.Contains([]string{"move", "rotate", "flip", "resize", resizeAction}, later.Action)
	isAlike := earlier.Action == later.Action && earlier.Author == later.Author
	return isGesture && isAlike && later.At.Sub(earlier.At).Abs() <= time.Minute
}

// listEvery gives each revision a row, or each run, and chooses the row that holds the chosen revision.
func (v *historyView) listEvery(every bool) {
	number := v.history[v.chosen].Number
	v.history = v.all
	if !every {
		v.history = lastOfRuns(v.all)
	}

	row := 0
	for i, r := range v.history {
		if r.Number >= number {
			row = i
		}
	}
	v.list.UnselectAll()
	v.list.Refresh()
	v.list.Select(row)
	v.Window.Canvas().Focus(v.list)
}

// rowTitle gives the numbers of a row's revisions, and what they did.
func (v *historyView) rowTitle(i int) string {
	r := v.history[i]
	first := v.all[len(v.all)-1].Number
	if i+1 < len(v.history) {
		first = v.history[i+1].Number + 1
	}

	if first == r.Number {
		return fmt.Sprintf("%d. %s", r.Number, revisionWords(r))
	}
	return fmt.Sprintf("%d–%d. %s", first, r.Number, revisionWords(r))
}

func (v *historyView) newContent() fyne.CanvasObject {
	v.list = &revisionList{chosen: &v.chosen}
	v.list.Length = func() int { return len(v.history) }
	v.list.CreateItem = newHistoryRow
	v.list.UpdateItem = v.fillRow
	v.list.ExtendBaseWidget(v.list)
	v.list.OnSelected = v.choose

	v.then = newFitPicture(fyne.NewSquareSize(200))
	v.now = newFitPicture(fyne.NewSquareSize(200))
	nowHeading := ui.Heading("Now")
	v.heading.Alignment = fyne.TextAlignCenter
	nowHeading.Alignment = fyne.TextAlignCenter

	pictures := container.NewGridWithRows(1,
		container.NewBorder(v.heading, nil, nil, nil, v.then),
		container.NewBorder(nowHeading, nil, nil, nil, v.now),
	)
	every := widget.NewCheck("List every revision", v.listEvery)
	ui.SetVisible(every, len(v.history) < len(v.all))
	rows := container.NewBorder(nil, every, nil, nil, v.list)
	return container.NewBorder(nil, nil, ui.AtLeast(250, rows), nil,
		container.NewBorder(nil, v.caption, nil, nil, pictures))
}

func newHistoryRow() fyne.CanvasObject {
	const closer = -11
	return container.New(layout.NewCustomPaddedVBoxLayout(closer), ui.OneLine(""), ui.Small(ui.OneLine("")))
}

func (v *historyView) fillRow(i int, row fyne.CanvasObject) {
	r := v.history[i]
	lines := row.(*fyne.Container).Objects
	lines[0].(*widget.Label).SetText(v.rowTitle(i))
	lines[1].(*widget.Label).SetText(r.Author + ", " + r.At.Local().Format("2 Jan 2006, 15:04"))
}

func revisionWords(r store.Revision) string {
	if r.Action == string(store.Accepted) {
		return statusWords(store.Accepted, r.Automatic)
	}
	return actionWords(r.Action)
}

func (v *historyView) choose(i int) {
	v.chosen = i
	v.list.Highlight(i)
	v.heading.SetText(fmt.Sprintf("Revision %d", v.history[i].Number))
	v.caption.SetText(describeRevision(v.history[i], v.history[0]))
	number := v.history[i].Number
	v.draw(v.then, i, func() bool { return v.history[v.chosen].Number == number })
}

// draw shows a revision once its source has been read, if it is still wanted then.
func (v *historyView) draw(picture *fitPicture, i int, wanted func() bool) {
	r, current := v.history[i], v.history[0]
	var d *drawing
	read := func() error {
		d = readDrawing(v.Store, r.Figure)
		if sameSource(r, current) {
			d.against = movedSince(r, current)
		}
		return nil
	}

	v.Go(read, func(error) {
		if wanted() {
			picture.show(d)
		}
	})
}

// movedSince returns the current pieces that an earlier revision does not have in the same place.
func movedSince(earlier, current store.Revision) []tangram.Piece {
	unmoved := func(p tangram.Piece) bool { return slices.Contains(earlier.Pieces, p) }
	return slices.DeleteFunc(slices.Clone(current.Pieces), unmoved)
}

func describeRevision(r, current store.Revision) string {
	facts := []string{statusWords(r.Status, r.Automatic)}
	if report := r.Check(); report.Measured {
		facts = append(facts, "IoU "+score.Decimals(report.IoU)+" with the source")
	}
	if r.Note != "" {
		facts = append(facts, "Note: "+r.Note)
	}

	comparison := "A dashed outline is a piece as it lies now."
	switch {
	case sameFigure(r, current):
		comparison = "The pieces lie as they do now."
	case !sameSource(r, current):
		comparison = "The source has been moved or replaced since. Restoring brings it back too."
	case len(movedSince(r, current)) == 0:
		comparison = "The pieces that are left lie as they did then."
	}
	return strings.Join(facts, " · ") + "\n" + comparison
}

func (v *historyView) restoreChosen() error {
	r := v.history[v.chosen]
	if !v.restore(r, restoreAction) {
		return errors.New("this revision's pieces lie as they do now, so there is nothing to restore")
	}

	v.Hint(fmt.Sprintf("Restored revision %d as revision %d.%s", r.Number, v.figure.Number, undoHint))
	return nil
}
