package solve

import (
	"fmt"
	"slices"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
	"tangram-workbench/widgets"
)

const adoptAction = "adopt"

func freshAttempt(item task.Item) store.Answer {
	return answers.New(item, answers.Person(workspace.Author()), store.FreePlay, time.Now())
}

// lastAttempt returns the user's latest attempt at the item as it now stands, or a fresh one.
func (s *Screen) lastAttempt(item task.Item, all []store.Answer) (store.Answer, []edit.Gesture, error) {
	fresh := freshAttempt(item)
	for _, a := range slices.Backward(all) {
		if a.Respondent == fresh.Respondent && a.Origin == store.FreePlay && !a.Outdated && !s.SecondWindow {
			if a.ID == ui.Recall(s.Host, closedKey(item), "") {
				break
			}
			history, err := answers.Gestures(s.Store, a)
			return a, history, err
		}
	}
	return fresh, nil, nil
}

// closedKey remembers the attempt that "New attempt" put away, until there is a newer one.
func closedKey(item task.Item) string { return "solve.closed " + item.ID }

func (s *Screen) start(attempt store.Answer, history []edit.Gesture) {
	item := s.item()
	free := item.Task.Asked()
	editor := edit.New(edit.Start(item.Given(), free, item.ID), free, history...)
	if len(item.Truth) == 1 {
		editor.Select(0)
	}
	s.attempt = attempt
	s.board.Open(widgets.Puzzle{Editor: editor, Target: tangram.Region(item.Truth), Tray: free.Has(tangram.Pos)})
}

// newAttempt leaves the last attempt in the workspace as it is.
func (s *Screen) newAttempt() {
	s.board.Finish()
	if s.attempt.Aids != nil { // it has had a gesture
		ui.Remember(s.Host, closedKey(s.item()), s.attempt.ID)
	}
	s.start(freshAttempt(s.item()), nil)
	s.ghosts.draw()
}

// saveGesture also notes each aid that is on, for good.
func (s *Screen) saveGesture(g edit.Gesture) {
	aids, used := s.board.Aids(), slices.Clone(s.attempt.Aids)
	for aid, on := range map[string]bool{
		"readout": true, "snapping": aids.Snap, "shading": aids.Shade, fmt.Sprintf("%g° steps", aids.Step): aids.Step > 0,
		"ghosts": len(s.ghosts.visible()) > 0, "adopted a ghost": g.Action == adoptAction, "hint": g.Action == hintAction, "solution": g.Action == solutionAction,
	} {
		if on {
			used = append(used, aid)
		}
	}
	slices.Sort(used)
	s.attempt.Aids = slices.Compact(used)
	attempt, now := s.attempt, time.Now()
	s.Save("your attempt at "+attempt.Item, func() error { return answers.SaveGesture(s.Store, attempt, g, now) })
}

// adopt puts an answer's pieces on the board. A piece that it leaves out goes to the tray.
func (s *Screen) adopt(pieces []tangram.Piece) {
	item, next := s.item(), 0
	board := edit.Start(item.Given(), item.Task.Asked(), item.ID)
	for i := range board {
		// Only asked-for fields differ between a slot and the piece that answers it.
		if next < len(pieces) && pieces[next].With(item.Task.Asked(), board[i].Piece) == board[i].Piece {
			board[i] = edit.Slot{Piece: pieces[next]}
			next++
		}
	}
	s.board.Replace(adoptAction, board)
}
