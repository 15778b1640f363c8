package solve

import (
	"slices"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
	"tangram-workbench/widgets"
)

// The gestures by which a person is helped.
const (
	adoptAction    = "adopt"
	hintAction     = "hint"
	solutionAction = "solution"
)

func freshAttempt(item task.Item) store.Answer {
	return answers.New(item, answers.Person(workspace.Author()), store.FreePlay, time.Now())
}

// lastAttempt returns the user's latest attempt at the item as it now stands, to go on with, or a fresh one.
func (s *Screen) lastAttempt(item task.Item) (store.Answer, []edit.Gesture, error) {
	fresh := freshAttempt(item)
	if s.SecondWindow {
		return fresh, nil, nil
	}
	stored, err := s.Store.AnswersTo(item.ID)
	if err != nil {
		return store.Answer{}, nil, err
	}

	for _, a := range slices.Backward(stored) {
		if a.Respondent != fresh.Respondent || a.Origin != store.FreePlay || a.Outdated {
			continue
		}
		if a.ID == ui.Recall(s.Host, closedKey(item), "") {
			break
		}
		history, err := answers.Gestures(s.Store, a)
		return a, history, err
	}
	return fresh, nil, nil
}

// closedKey remembers the attempt that "New attempt" put away, until there is a newer one.
func closedKey(item task.Item) string { return "solve.closed " + item.ID }

func startingBoard(item task.Item) edit.Board {
	return edit.Start(item.Given(), item.Task.Asked(), item.ID)
}

func (s *Screen) startAttempt(attempt store.Answer, history []edit.Gesture) {
	item := s.item()
	free := item.Task.Asked()
	editor := edit.New(startingBoard(item), free, history...)
	if len(item.Truth) == 1 {
		editor.Select(0)
	}

	s.attempt = attempt
	s.attemptTitle = s.titleOf(attempt)
	s.showHelp()
	s.board.Open(widgets.Puzzle{Editor: editor, Target: tangram.Region(item.Truth), Tray: free.Has(tangram.Pos)})
	s.banner.clear()
	s.judgeAttempt()
}

func (s *Screen) titleOf(attempt store.Answer) string {
	catalogue, err := s.Store.Catalogue()
	if s.Failed(err) {
		return ""
	}
	return catalogue.Title(store.Thing{Kind: store.AnswerKind, ID: attempt.ID})
}

// attemptHasBegun reports whether the attempt has had a gesture, and so is in the workspace.
func (s *Screen) attemptHasBegun() bool { return s.attempt.Aids != nil }

// ownCommands rename, tag or remove the attempt.
func (s *Screen) ownCommands() []ui.Command {
	if !s.attemptHasBegun() || !s.EnsureSaved() {
		return nil
	}
	return panels.AnswerCommands(s.Host, s.attempt.ID)
}

// newAttempt leaves the last attempt in the workspace as it is.
func (s *Screen) newAttempt() {
	s.board.Finish()
	if s.attemptHasBegun() {
		ui.Remember(s.Host, closedKey(s.item()), s.attempt.ID)
	}

	s.startAttempt(freshAttempt(s.item()), nil)
	s.ghosts.draw()
}

// saveGesture also records each aid that is on. An aid stays recorded after it is turned off.
func (s *Screen) saveGesture(g edit.Gesture) {
	used := slices.Concat(s.attempt.Aids, s.aidsOf(g))
	slices.Sort(used)
	s.attempt.Aids = slices.Compact(used)
	s.showHelp()

	attempt, now := s.attempt, time.Now()
	s.Save("your attempt at "+attempt.Item, func() error { return answers.SaveGesture(s.Store, attempt, g, now) })

	before := s.banner.mark
	mark := s.judgeAttempt()
	if mark == before {
		return
	}

	s.progress.note(s.Context, s.item(), attempt.ID, mark)
	s.library.RefreshMark()
	if mark == panels.Solved && g.Action != edit.Undo && g.Action != edit.Redo {
		s.banner.throwConfetti()
	}
}

// aidsOf names the help with which a gesture was made. The names are stored and exported.
func (s *Screen) aidsOf(g edit.Gesture) []string {
	names := append(s.board.AidNames(), "readout")
	if g.Action == adoptAction {
		names = append(names, results.AidAdopted)
	}
	return append(names, s.seenAids...)
}

// noteSeen makes every gesture from now on a helped one, whatever is undone, hidden or begun anew.
func (s *Screen) noteSeen(aid string) {
	if !slices.Contains(s.seenAids, aid) {
		s.seenAids = append(s.seenAids, aid)
		s.seen.Note(s.item(), aid)
		s.showHelp()
	}
}

// showHelp says what has helped the attempt, or will help one that has not begun.
func (s *Screen) showHelp() {
	aids := s.attempt.Aids
	if aids == nil {
		aids = s.seenAids
	}

	if text := results.DescribeHelp(results.HelpIn(aids)); text != s.helped.Text {
		s.helped.SetText(text)
		s.side.content.Refresh()
	}
}

// sameGivenFields reports whether two pieces differ only in what the task asks for, so one can stand for the other.
func sameGivenFields(a, b tangram.Piece, t task.Task) bool { return a.With(t.Asked(), b) == b }
