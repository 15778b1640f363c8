package annotate

import (
	"fmt"
	"slices"

	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/store"
)

// fewFigures are changed so quickly that a dialog would only flicker, and swallow the next key.
const fewFigures = 24

const undoHint = " Ctrl+Z takes it back."

// saveFigures runs work that changes so many figures, behind a dialog unless they are few.
func (s *Screen) saveFigures(count int, work func() error, done func()) {
	finish := func(err error) {
		if !s.Failed(err) {
			done()
		}
	}

	if count <= fewFigures {
		finish(work())
		return
	}
	s.Wait("Saving", work, finish)
}

// undo takes back a renaming or removal that is on offer, or the newest step of this sitting, or else the open
// figure's newest stored change. The board's own history is not used, because it knows neither verdicts nor sources.
func (s *Screen) undo() {
	if !s.EnsureSaved() || s.RunOfferedUndo() {
		return
	}
	last, found := s.stepToUndo()
	if !found {
		s.Hint("There is nothing to undo.")
		return
	}

	s.replayStep(last.reversed(), edit.Undo, "Undone", func(made step) {
		s.log.done = s.log.done[:max(0, len(s.log.done)-1)]
		if len(made.changes) > 0 {
			s.log.undone = append(s.log.undone, made.reversed())
		}
	})
}

func (s *Screen) stepToUndo() (step, bool) {
	if n := len(s.log.done); n > 0 {
		return s.log.done[n-1], true
	}
	if !s.hasFigure() {
		return step{}, false
	}

	history, err := s.Store.History(s.figure.Set, s.figure.Name)
	if s.Failed(err) {
		return step{}, false
	}
	last, found := lastStoredChange(history)
	what := fmt.Sprintf("%s (%s, by %s)", actionWords(last.after.Action), s.title(), last.after.Author)
	return step{what, []change{last}}, found
}

func (s *Screen) redo() {
	if !s.EnsureSaved() {
		return
	}
	n := len(s.log.undone)
	if n == 0 {
		s.Hint("There is nothing to redo.")
		return
	}

	s.replayStep(s.log.undone[n-1], edit.Redo, "Redone", func(made step) {
		s.log.undone = s.log.undone[:n-1]
		if len(made.changes) > 0 {
			s.log.done = append(s.log.done, made)
		}
	})
}

// replayStep makes a step's changes as new revisions, and goes to their figures. It calls saved unless that fails.
func (s *Screen) replayStep(wanted step, action, participle string, saved func(made step)) {
	possible, err := s.withoutRemoved(wanted.changes)
	if s.Failed(err) {
		return
	}

	made := step{what: wanted.what}
	author := workspace.Author()
	work := func() (err error) {
		made.changes, err = replay(s.Store, possible, action, author)
		return err
	}

	s.saveFigures(len(possible), work, func() {
		saved(made)
		s.queue.showChanges(made.changes)
		s.queue.reveal(made.changes)
		s.Refocus()
		s.Hint(replayHint(participle, wanted, made))
	})
}

func replayHint(participle string, wanted, made step) string {
	skipped := len(wanted.changes) - len(made.changes)
	if skipped == 0 {
		return fmt.Sprintf("%s: %s.", participle, wanted.what)
	}

	leftAlone := plural.Count(skipped, "figure") + ", changed elsewhere or removed since"
	if len(made.changes) == 0 {
		return fmt.Sprintf("Skipped: %s. Left alone: %s.", wanted.what, leftAlone)
	}
	return fmt.Sprintf("%s: %s. Left alone: %s.", participle, wanted.what, leftAlone)
}

// withoutRemoved leaves out the changes to figures that have gone to the trash.
func (s *Screen) withoutRemoved(changes []change) ([]change, error) {
	elsewhere := func(c change) bool { return s.queue.byID[idOf(c.after)] == nil }
	if !slices.ContainsFunc(changes, elsewhere) {
		return changes, nil
	}

	all, err := s.Store.Entries("")
	if err != nil {
		return nil, err
	}
	present := indexByID(all)
	return slices.DeleteFunc(slices.Clone(changes), func(c change) bool { return present[idOf(c.after)] == nil }), nil
}

// record adds a step. An offer to undo a renaming or a removal goes, so that one on show is always the newest step.
func (s *Screen) record(made step) {
	s.WithdrawAction()
	s.log.record(made)
}

// revise saves a changed copy of the open figure as its next revision, which is one step to undo.
func (s *Screen) revise(changed store.Revision, action string) {
	s.saveRevision(byPerson(changed, action, workspace.Author()))
}

// reviseWhole is revise for a change that is not on the board yet. It may move the source too.
func (s *Screen) reviseWhole(changed store.Revision, action string) {
	s.board.Finish()
	before := s.figure
	s.revise(changed, action)
	s.showOnBoard(before)
}

func (s *Screen) saveRevision(r store.Revision) {
	r.Number = s.figure.Number + 1
	changes := []change{{s.figure, r}}
	s.Save("your change to "+s.title(), func() error { return saveRevisions(s.Store, []store.Revision{r}, changes) })
	s.record(step{fmt.Sprintf("%s (%s)", actionWords(r.Action), s.title()), changes})

	s.figure = r
	s.queue.showChanges(changes)
	s.showName()
}

// reviseAll saves at least one revision as one step to undo, all or none, and then shows the queue anew.
func (s *Screen) reviseAll(revisions []store.Revision, hint string) {
	s.saveStep(revisions, func(step) {
		s.reload(s.queue.set(), "")
		s.Hint(hint)
	})
}

// saveStep saves at least one revision, and names the step after the first.
func (s *Screen) saveStep(revisions []store.Revision, done func(step)) {
	var made step
	work := func() (err error) {
		made.changes, err = saveAll(s.Store, revisions)
		return err
	}

	s.saveFigures(len(revisions), work, func() {
		made.what = fmt.Sprintf("%s (%s)", actionWords(revisions[0].Action), plural.Count(len(made.changes), "figure"))
		s.record(made)
		done(made)
	})
}
