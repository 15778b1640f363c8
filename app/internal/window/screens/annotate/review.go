package annotate

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

const everyField = tangram.Pos | tangram.Angle | tangram.Size | tangram.Flip

func (s *Screen) hasFigure() bool { return s.figure.Name != "" }

// entry returns the open figure's entry, which is empty if none is open.
func (s *Screen) entry() store.Entry {
	if e := s.queue.byID[idOf(s.figure)]; e != nil {
		return *e
	}
	return store.Entry{}
}

func (s *Screen) title() string { return s.entry().Title }

// open shows a figure on the board, and reports whether it could.
func (s *Screen) open(e store.Entry) bool {
	if !s.EnsureSaved() {
		return false
	}
	current, err := s.Store.Current(e.Set, e.Name)
	if s.Failed(err) {
		return false
	}

	s.show(current)
	ui.Remember(s.Host, placeKey, place{e.Set, e.Name})
	return true
}

// closeFigure empties the board.
func (s *Screen) closeFigure() {
	s.finishEditing()
	s.show(store.Revision{})
}

func (s *Screen) show(r store.Revision) {
	before := s.figure
	s.figure = r
	s.page.note.SetText(r.Note)
	s.page.showFigure(s.hasFigure(), s.entry().Tags)
	s.showOnBoard(before)
	s.showName()
}

// showOnBoard keeps the zoom and the selection if only the pieces differ from what was there before.
func (s *Screen) showOnBoard(before store.Revision) {
	s.preview.discard()
	if s.hasFigure() && idOf(before) == idOf(s.figure) && sameSource(before, s.figure) {
		s.replacePieces(s.figure.Action, s.figure.Pieces)
		return
	}

	s.board.Open(widgets.Puzzle{
		Editor: edit.New(edit.NewBoard(s.figure.Pieces), everyField),
		Target: s.figure.Source.Region(),
		Seams:  s.figure.Source.Shapes,
	})
	s.source.show()
}

func (s *Screen) showName() {
	status := strings.ToLower(statusWords(s.figure.Status, s.figure.Automatic))
	s.page.name.SetText(fmt.Sprintf("%s · revision %d · %s", s.title(), s.figure.Number, status))
}

// onBoard returns the figure as it lies on the board.
func (s *Screen) onBoard() fit.Figure {
	return fit.Figure{Pieces: s.board.Editor().Board().Placed(), Source: s.figure.Source}
}

// showFit runs for every mouse event of a drag.
func (s *Screen) showFit() {
	figure := s.onBoard()
	selection := s.board.Editor().Selection()
	report := figure.Check()
	s.page.readout.ShowFit(figure, report, s.board.Editor().Selected())
	s.page.readout.Highlight(selection)
	s.page.flags.show(report.Flags, crackRemarks(s.figure.Pieces)...)
	s.inspector.show()

	switch {
	case !s.hasFigure():
		s.Hint("")
	case len(figure.Pieces) == 0:
		s.Hint("Press I to add the seven pieces, or add them one by one on the right. Then drag them into place.")
	case len(selection) == 0 && figure.Source.ByHand:
		s.Hint("Drag each piece onto the picture, and set their size with Piece size. " +
			"V hides the pieces. T closes the gaps, and A accepts.")
	case len(selection) == 0 && len(report.Flags) > 0:
		s.Hint("Click a piece to correct it, or press T to tighten. " +
			"A accepts and U marks as unsure. R rejects, as for a drawing that is no tangram.")
	case len(selection) == 0:
		s.Hint("Click a piece to correct it, or press T to tighten the figure. " +
			"A accepts, R rejects, U marks it as unsure, and the next one opens.")
	case len(selection) > 1:
		s.Hint("Drag, turn or flip these pieces together. C refits them to the source, and Delete removes them.")
	default:
		s.Hint("Drag the piece or its handles, or type exact numbers on the right and press Enter. " +
			"C refits it to the source, and Delete removes it.")
	}
	s.source.changed()
}

// byPerson returns the revision as a person's action, made now.
func byPerson(r store.Revision, action, author string) store.Revision {
	r.Action = action
	r.Author = author
	r.At = time.Now()
	r.Automatic = false
	return r
}

// withPieces takes an accepted figure back into review: what was accepted is no longer what is there.
func withPieces(r store.Revision, pieces []tangram.Piece) store.Revision {
	r.Pieces = pieces
	if r.Status == store.Accepted {
		r.Status = store.Unreviewed
	}
	return r
}

func (s *Screen) saveGesture(g edit.Gesture) {
	pieces := g.Board.Placed()
	if slices.Equal(pieces, s.figure.Pieces) { // the board has caught up with a revision
		return
	}

	s.preview.discard()
	s.revise(withPieces(s.figure, pieces), g.Action)
}

// finishEditing saves a gesture, a typed number or a note that is in progress.
func (s *Screen) finishEditing() {
	s.board.Finish()
	s.inspector.applyTyped()
	if !s.hasFigure() || s.typedNote() == strings.TrimSpace(s.figure.Note) {
		return
	}

	noted := byPerson(s.figure, noteAction, workspace.Author())
	noted.Note = s.typedNote()
	noted.Automatic = s.figure.Automatic // a note is no verdict
	s.saveRevision(noted)
}

func (s *Screen) typedNote() string { return strings.TrimSpace(s.page.note.Text) }

// judge gives a verdict on the open figure, or on those selected in the grid.
func (s *Screen) judge(verdict store.Status) {
	if s.onGrid {
		s.grid.judge(verdict)
	} else if s.hasFigure() {
		s.judgeOpenFigure(verdict)
	}
}

func (s *Screen) judgeOpenFigure(verdict store.Status) {
	s.board.Finish()
	s.Refocus()
	if !s.inspector.applyTyped() {
		return
	}
	if verdict == store.Accepted && len(s.figure.Pieces) == 0 {
		s.Hint("A figure without pieces cannot be accepted.")
		return
	}

	reviewed := s.figure
	reviewed.Status = verdict
	reviewed.Note = s.typedNote()
	s.revise(reviewed, string(verdict))

	done := fmt.Sprintf("%s: %s.%s", actionWords(string(verdict)), s.title(), undoHint)
	if s.queue.current == len(s.queue.shown)-1 {
		s.Hint(done + " That was the last in this queue. Under Whole set you can accept the rest or export.")
	} else if s.queue.step(1) {
		s.Hint(done)
	}
}
