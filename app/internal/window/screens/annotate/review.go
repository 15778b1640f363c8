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

// open shows a figure, and reports whether it could. Its corrections since the last import can still be undone.
func (s *Screen) open(set, name string) bool {
	if !s.EnsureSaved() {
		return false
	}
	history, err := s.Store.History(set, name)
	if s.Failed(err) {
		return false
	}

	firstFit, corrections := sinceLastImport(history)
	s.firstFit = firstFit
	s.figure = history[len(history)-1]
	s.note.SetText(s.figure.Note)
	s.preview.discard()

	s.board.Open(widgets.Puzzle{
		Editor: edit.New(edit.NewBoard(firstFit), everyField, corrections...),
		Target: s.figure.Source.Region(),
		Seams:  s.figure.Source.Shapes,
	})
	s.source.show()
	s.showName()
	ui.Remember(s.Host, placeKey, place{set, name})
	return true
}

// sinceLastImport returns the pieces as they were last imported, and the revisions that moved them since.
// Every history starts with an import.
func sinceLastImport(history []store.Revision) (imported []tangram.Piece, corrections []edit.Gesture) {
	for i, r := range history {
		switch {
		case r.Action == store.ImportAction:
			imported = r.Pieces
			corrections = nil
		case !slices.Equal(r.Pieces, history[i-1].Pieces):
			corrections = append(corrections, edit.Gesture{Action: r.Action, Board: edit.NewBoard(r.Pieces)})
		}
	}
	return imported, corrections
}

func (s *Screen) showName() {
	status := string(s.figure.Status)
	if s.figure.Automatic && s.figure.Status == store.Accepted {
		status = "accepted automatically"
	}
	s.name.SetText(fmt.Sprintf("%s · revision %d · %s", s.figure.Name, s.figure.Number, status))
}

// onBoard returns the figure as it lies on the board.
func (s *Screen) onBoard() fit.Figure {
	return fit.Figure{Pieces: s.board.Editor().Board().Placed(), Source: s.figure.Source}
}

// showFit runs for every mouse event of a drag.
func (s *Screen) showFit() {
	figure := s.onBoard()
	selected := s.board.Editor().Selected()
	report := figure.Check()
	s.readout.ShowFit(figure, report, selected)
	s.showFlags(report.Flags)
	s.inspector.show()

	switch {
	case len(figure.Pieces) == 0:
		s.Hint("Add pieces with the list on the right, then drag them into place.")
	case selected < 0:
		s.Hint("Click a piece to correct it, or press T to tighten the figure. " +
			"A accepts, R rejects and G flags it, and the next one opens.")
	default:
		s.Hint("Drag the piece or its handles, or type exact numbers on the right and press Enter. " +
			"C refits it to its source, and Delete removes it.")
	}
}

// showFlags lays the side out again only if they have changed.
func (s *Screen) showFlags(flags []fit.Flag) {
	lines := make([]string, len(flags))
	for i, flag := range flags {
		lines[i] = string(flag)
	}
	text := strings.Join(lines, "\n")
	visible := text != ""
	if visible {
		text += "\n\nIf the drawing itself is no tangram, no correction will clear this: reject it (R)."
	}
	if text == s.flags.Text && visible == s.flags.Visible() {
		return
	}

	s.flags.SetText(text)
	ui.SetVisible(s.flags, visible)
	s.side.Refresh()
}

// byHand returns the revision as a person's action, made now.
func byHand(r store.Revision, action, author string) store.Revision {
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

// revise saves a changed copy of the open figure as its next revision.
func (s *Screen) revise(changed store.Revision, action string) {
	r := byHand(changed, action, workspace.Author())
	r.Number++
	s.Save("your change to "+r.Name, func() error { return s.Store.Revise(r) })

	s.figure = r
	s.queue.update(r)
	s.showName()
}

// reviseAll saves many revisions, all or none, and then shows the queue anew.
func (s *Screen) reviseAll(revisions []store.Revision, hint string) {
	s.Wait("Saving", func() error { return s.Store.Revise(revisions...) }, func(err error) {
		if s.Failed(err) {
			return
		}
		s.reload(s.queue.set(), "")
		s.Hint(hint)
	})
}

func (s *Screen) saveGesture(g edit.Gesture) {
	s.preview.discard()
	s.revise(withPieces(s.figure, g.Board.Placed()), g.Action)
}

func (s *Screen) accept() { s.review(store.Accepted) }
func (s *Screen) reject() { s.review(store.Rejected) }
func (s *Screen) flag()   { s.review(store.Flagged) }

func (s *Screen) review(verdict store.Status) {
	s.board.Finish()
	s.Refocus()
	if verdict == store.Accepted && len(s.figure.Pieces) == 0 {
		s.Hint("A figure without pieces cannot be accepted.")
		return
	}

	reviewed := s.figure
	reviewed.Status = verdict
	reviewed.Note = strings.TrimSpace(s.note.Text)
	s.revise(reviewed, string(verdict))

	if moved := s.queue.step(1); !moved {
		s.Hint("That was the last in this queue. Accept the unflagged figures in one go, or export the data set.")
	}
}

func (s *Screen) showHistory() {
	if !s.EnsureSaved() {
		return
	}
	history, err := s.Store.History(s.figure.Set, s.figure.Name)
	if s.Failed(err) {
		return
	}

	var lines []string
	for _, r := range slices.Backward(history) {
		lines = append(lines, historyLine(r))
	}
	s.Tell("History of "+s.figure.Name, strings.Join(lines, "\n"))
}

func historyLine(r store.Revision) string {
	action := r.Action
	if r.Automatic {
		action += " (automatic)"
	}

	line := fmt.Sprintf("%d.  %s by %s, %s", r.Number, action, r.Author, r.At.Local().Format(time.DateTime))
	if r.Note != "" {
		line += ": " + r.Note
	}
	return line
}
