package store

import (
	"database/sql"
	"errors"
	"fmt"
	"slices"
)

type figureKey struct{ set, name string }

// figures takes the figures that we lack, and the revisions that we lack of the others.
func (m *merger) figures() error {
	scan := func(rows *sql.Rows, f *figureRow) error {
		return rows.Scan(&f.set, &f.name, &f.tags, &f.origin, &f.digest)
	}
	return forEach(each(m.other.db, scan, `SELECT set_name, name, tags, origin, digest FROM figures`), m.figure)
}

func (m *merger) figure(f figureRow) error {
	theirs, err := m.other.History(f.set, f.name)
	if err != nil {
		return err
	}

	ours, err := historyOf(m.tx, f.set, f.name)
	if errors.Is(err, errNotFound) {
		err = saveFigureRow(m.tx, f)
	}
	if err != nil {
		return err
	}
	return m.histories(ours, theirs)
}

// histories appends the revisions that only they have, and then one that settles the result if both sides have worked.
func (m *merger) histories(ours, theirs []Revision) error {
	key := figureKey{theirs[0].Set, theirs[0].Name}
	added := 0
	var lastCommon, lastAdded Revision
	for _, r := range theirs {
		if i := slices.IndexFunc(ours, r.same); i >= 0 {
			lastCommon = r
			m.ourNumbers[key] = append(m.ourNumbers[key], i+1)
			continue
		}

		if err := addRevision(m.tx, r, r.Check(), &r.Source); err != nil {
			return err
		}
		added++
		lastAdded = r
		m.ourNumbers[key] = append(m.ourNumbers[key], len(ours)+added)
	}
	if added == 0 {
		return nil
	}
	m.Figures++

	result := theirs[len(theirs)-1]
	weHaveWorked := len(ours) > 0 && !slices.ContainsFunc(theirs, ours[len(ours)-1].same)
	if weHaveWorked {
		result = m.settle(ours[len(ours)-1], result, lastCommon)
	}
	if result.same(lastAdded) {
		return nil
	}

	result.Action = "merge"
	result.Author = m.author
	result.At = m.at
	return addRevision(m.tx, result, result.Check(), &result.Source)
}

// settle chooses between two lines of work that began at a common revision.
func (m *merger) settle(ours, theirs, common Revision) Revision {
	if conflict(ours, theirs, common) {
		m.Conflicts = append(m.Conflicts, ours.Truth().ID())
		ours.Status = Flagged
		ours.Automatic = false
		ours.Note = fmt.Sprintf("%s and %s corrected or judged this differently; History shows the other version",
			ours.Author, theirs.Author)
		return ours
	}

	agree := ours.samePieces(theirs)
	switch {
	case agree && !ours.judged(): // any verdict is theirs
		return theirs
	case !agree && !theirs.samePieces(common): // the correction is theirs
		return theirs
	default:
		return ours
	}
}

// conflict reports whether a person must choose between two lines of work.
func conflict(ours, theirs, common Revision) bool {
	bothJudged := ours.judged() && theirs.judged()
	if ours.samePieces(theirs) {
		return bothJudged && ours.Status != theirs.Status
	}

	bothMoved := !ours.samePieces(common) && !theirs.samePieces(common)
	return bothMoved || bothJudged || ours.doubted() || theirs.doubted()
}

// same reports whether two revisions are one change. Importing one file on two laptops is one change.
func (r Revision) same(o Revision) bool {
	if r.Action != o.Action || !r.samePieces(o) {
		return false
	}
	if r.Source.ByHand && r.Source.File != o.Source.File { // all such figures start with the same pieces
		return false
	}
	if r.Action == ImportAction {
		return true
	}
	return r.Author == o.Author && r.At.Equal(o.At) && r.Status == o.Status
}

func (r Revision) samePieces(o Revision) bool { return slices.Equal(r.Pieces, o.Pieces) }

// doubted reports whether a person has rejected or flagged the figure. Another's correction must not clear that unseen.
func (r Revision) doubted() bool { return r.Status == Rejected || r.Status == Flagged }

// judged reports whether a person has given a verdict.
func (r Revision) judged() bool { return r.Status != Unreviewed && !r.Automatic }
