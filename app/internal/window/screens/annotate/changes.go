package annotate

import (
	"bytes"
	"encoding/json"
	"slices"
	"time"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

// mostChanges bounds the memory that Undo takes. The newest step is kept whatever its size.
const mostChanges = 30_000

// change is a figure before and after something was done to it.
type change struct{ before, after store.Revision }

// step is what one Undo takes back. It changes each of its figures once.
type step struct {
	// what is in the past tense, as in "Accepted 3 figures".
	what    string
	changes []change
}

// reversed returns the step that leads back.
func (s step) reversed() step {
	back := step{what: s.what, changes: make([]change, len(s.changes))}
	for i, c := range s.changes {
		back.changes[i] = change{before: c.after, after: c.before}
	}
	return back
}

// undoLog has the steps that can be undone and redone, the next of each last.
type undoLog struct{ done, undone []step }

func (l *undoLog) record(s step) {
	if len(s.changes) == 0 {
		return
	}
	l.done = append(l.done, s)
	l.undone = nil

	held := 0
	for i, earlier := range slices.Backward(l.done) {
		held += len(earlier.changes)
		if held > mostChanges {
			l.done = slices.Delete(l.done, 0, min(i+1, len(l.done)-1))
			return
		}
	}
}

func idOf(r store.Revision) string { return r.Truth().ID() }

// storedAlike compares two values as the workspace keeps them, since a revision in memory meets its stored copy.
func storedAlike[T any](a, b T) bool {
	first, firstErr := json.Marshal(a)
	second, secondErr := json.Marshal(b)
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}

func samePieces(a, b []tangram.Piece) bool { return slices.Equal(a, b) || storedAlike(a, b) }

func sameSource(a, b store.Revision) bool { return storedAlike(a.Source, b.Source) }

func sameFigure(a, b store.Revision) bool { return samePieces(a.Pieces, b.Pieces) && sameSource(a, b) }

// sameState reports whether two revisions differ only in who made them, when and how.
func sameState(a, b store.Revision) bool {
	return a.Status == b.Status && a.Automatic == b.Automatic && a.Note == b.Note && sameFigure(a, b)
}

// saveRevisions stores revisions, all or none, and their sources if any of the changes that they make moves one.
func saveRevisions(db *store.Store, revisions []store.Revision, changes []change) error {
	if slices.ContainsFunc(changes, func(c change) bool { return !sameSource(c.before, c.after) }) {
		return db.ReviseWithSource(revisions...)
	}
	return db.Revise(revisions...)
}

// saveAll stores revisions, of which a figure may have several, and returns what they changed.
func saveAll(db *store.Store, revisions []store.Revision) ([]change, error) {
	var changes []change
	places := map[string]int{}
	for _, r := range revisions {
		if i, seen := places[idOf(r)]; seen {
			changes[i].after = r
			continue
		}

		before, err := db.Current(r.Set, r.Name)
		if err != nil {
			return nil, err
		}
		places[idOf(r)] = len(changes)
		changes = append(changes, change{before, r})
	}
	return changes, saveRevisions(db, revisions, changes)
}

// replay makes changes again as new revisions, and returns those that it made. It leaves out a figure that is no
// longer as the change found it, because another's work would be lost.
func replay(db *store.Store, changes []change, action, author string) ([]change, error) {
	var made []change
	var revisions []store.Revision
	for _, c := range changes {
		current, err := db.Current(c.before.Set, c.before.Name)
		if err != nil {
			return nil, err
		}
		if !sameState(current, c.before) {
			continue
		}

		r := c.after
		r.Number = current.Number + 1
		r.Action = action
		r.Author = author
		r.At = time.Now()
		revisions = append(revisions, r)
		made = append(made, change{current, r})
	}
	return made, saveRevisions(db, revisions, made)
}

// lastStoredChange returns the newest change in a figure's history that has not been undone. It looks no further
// back than the last import.
func lastStoredChange(history []store.Revision) (change, bool) {
	var states []store.Revision
	for _, r := range history {
		switch r.Action {
		case store.ImportAction:
			states = nil
		case edit.Undo:
			states = states[:undoneTo(states, r)]
		}
		if len(states) == 0 || !sameState(states[len(states)-1], r) {
			states = append(states, r)
		}
	}

	if len(states) < 2 {
		return change{}, false
	}
	return change{before: states[len(states)-2], after: states[len(states)-1]}, true
}

// undoneTo returns the index of the state that an undo went back to, or the number of states if there is none.
// Release 1 put back only the pieces.
func undoneTo(states []store.Revision, undo store.Revision) int {
	for _, same := range []func(a, b store.Revision) bool{sameState, sameFigure} {
		for i, state := range slices.Backward(states) {
			if same(state, undo) {
				return i
			}
		}
	}
	return len(states)
}
