package store

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"tangram-workbench/core/score"
)

// Merged counts what a merge added.
type Merged struct {
	Participants int `json:"participants"`
	Answers      int `json:"answers"`
	Figures      int `json:"figures"`
	// Conflicts are the figures that the two workspaces corrected or judged differently. They are flagged.
	Conflicts []string `json:"conflicts"`
}

// Merge adds another workspace's figures, answers and studies, all or none,
// and honours the withdrawals of both. Merging again adds nothing.
func (s *Store) Merge(path, author string, at time.Time) (Merged, error) {
	if filepath.Base(path) == fileName {
		path = filepath.Dir(path)
	}
	theirs, err := os.Stat(filepath.Join(path, fileName))
	if err != nil {
		return Merged{}, fmt.Errorf("%s is not a workspace: it has no %s", path, fileName)
	}
	if ours, err := os.Stat(filepath.Join(s.dir, fileName)); err == nil && os.SameFile(ours, theirs) {
		return Merged{}, fmt.Errorf("%s is this workspace itself", path)
	}
	other, done, err := borrow(path)
	if err != nil {
		return Merged{}, err
	}
	defer done()
	m := merger{other: other, author: author, at: at, numbers: map[[2]string][]int{}, Merged: Merged{Conflicts: []string{}}}
	err = s.write(func(tx *sql.Tx) error {
		m.writer = newWriter(tx)
		for _, part := range []func() error{m.figures, m.questions, m.runs, m.answers, m.withdrawals, m.studies} {
			if err := part(); err != nil {
				return fmt.Errorf("merging %s: %w", path, err)
			}
		}
		return nil
	})
	if err == nil && m.erased {
		err = s.scrub()
	}
	return m.Merged, err
}

// borrow opens a workspace without changing it: one of an older format is migrated as a copy.
func borrow(dir string) (s *Store, done func(), err error) {
	if s, err = connect(dir); err != nil {
		return nil, nil, err
	}
	v, err := version(s.db)
	if err == nil && v == len(migrations) {
		return s, func() { _ = s.Close() }, nil
	}
	defer s.Close()
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", dir, err)
	}
	temporary, err := os.MkdirTemp("", "tangram-merge")
	if err != nil {
		return nil, nil, err
	}
	var migrated *Store
	if err = s.Backup(temporary); err == nil {
		migrated, err = Open(temporary)
	}
	if err != nil {
		return nil, nil, errors.Join(err, os.RemoveAll(temporary))
	}
	return migrated, func() { _ = errors.Join(migrated.Close(), os.RemoveAll(temporary)) }, nil
}

type merger struct {
	Merged
	writer
	other  *Store
	author string
	at     time.Time
	// numbers gives, for a figure, our number for each of their revisions.
	numbers map[[2]string][]int
	erased  bool
}

func (m *merger) figures() error {
	for row, err := range each(m.other.db, func(rows *sql.Rows, r *[5]string) error { return rows.Scan(&r[0], &r[1], &r[2], &r[3], &r[4]) },
		`SELECT set_name, name, tags, origin, digest FROM figures`) {
		if err != nil {
			return err
		}
		ours, err := historyOf(m.tx, row[0], row[1])
		if errors.Is(err, errNotFound) {
			_, err = m.tx.Exec(`INSERT INTO figures VALUES (?, ?, ?, ?, ?, 0, '', 0, 0, '', '')`, row[0], row[1], row[2], row[3], row[4])
		}
		theirs, theirErr := m.other.History(row[0], row[1])
		if err = errors.Join(err, theirErr); err == nil {
			err = m.figure(ours, theirs)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// same reports whether two revisions are one change. Importing one file on two laptops is one change.
func (r Revision) same(o Revision) bool {
	return r.Action == o.Action && slices.Equal(r.Pieces, o.Pieces) &&
		(r.Action == ImportAction || r.Author == o.Author && r.At.Equal(o.At) && r.Status == o.Status)
}

// figure appends the revisions that only they have, and then one that settles the result if both sides have worked.
func (m *merger) figure(ours, theirs []Revision) error {
	id, count := [2]string{theirs[0].Set, theirs[0].Name}, len(ours)
	var common, newest Revision
	for _, r := range theirs {
		if i := slices.IndexFunc(ours, r.same); i >= 0 {
			common, m.numbers[id] = r, append(m.numbers[id], i+1)
			continue
		}
		if err := addRevision(m.tx, r, r.Check(), &r.Source); err != nil {
			return err
		}
		count++
		newest, m.numbers[id] = r, append(m.numbers[id], count)
	}
	if count == len(ours) {
		return nil
	}
	m.Figures++
	result := theirs[len(theirs)-1]
	if len(ours) > 0 && !slices.ContainsFunc(theirs, ours[len(ours)-1].same) {
		result = m.settle(ours[len(ours)-1], result, common)
	}
	if result.same(newest) {
		return nil
	}
	result.Action, result.Author, result.At = "merge", m.author, m.at
	return addRevision(m.tx, result, result.Check(), &result.Source)
}

// doubted reports whether a person has rejected or flagged the figure. Another's correction must not clear that unseen.
func (r Revision) doubted() bool { return r.Status == Rejected || r.Status == Flagged }

// judged reports whether a person has given a verdict.
func (r Revision) judged() bool { return r.Status != Unreviewed && !r.Automatic }

// settle chooses between two lines of work that began at a common revision.
func (m *merger) settle(ours, theirs, common Revision) Revision {
	weMoved, theyMoved := !slices.Equal(ours.Pieces, common.Pieces), !slices.Equal(theirs.Pieces, common.Pieces)
	switch agree := slices.Equal(ours.Pieces, theirs.Pieces); {
	case !agree && (ours.doubted() || theirs.doubted() || weMoved && theyMoved), ours.judged() && theirs.judged() && (ours.Status != theirs.Status || !agree):
		m.Conflicts = append(m.Conflicts, ours.Truth().ID())
		ours.Status, ours.Automatic = Flagged, false
		ours.Note = fmt.Sprintf("%s and %s corrected or judged this differently; Undo shows the other version", ours.Author, theirs.Author)
		return ours
	case theyMoved && !agree, agree && !ours.judged():
		return theirs
	}
	return ours
}

// answers takes those that we lack, and those that have gone further there.
func (m *merger) answers() error {
	return copyRows(m, selectAnswers+`ORDER BY a.rowid`, scanAnswer, func(a Answer) error {
		held, err := m.outcome(a.ID)
		if err != nil || a.Setting != "" && held != "" && (held != score.Failed || a.Outcome == score.Failed) {
			return err // where both have run one condition, our result stands
		}
		events, err := m.other.Events(a.ID)
		if err != nil {
			return err
		}
		if numbers := m.numbers[[2]string{a.Set, a.Figure}]; !a.Task.IsQuiz() && a.Revision >= 1 && a.Revision <= len(numbers) {
			a.Revision = numbers[a.Revision-1]
		}
		if a.Setting != "" || held == "" {
			m.Answers++
			return m.replace(Whole{a, events})
		}
		return m.extend(a, events, held)
	})
}

// extend adds the events of an answer that both have, if theirs has gone further.
func (m *merger) extend(a Answer, events []Event, held score.Outcome) error {
	var have int
	err := m.tx.QueryRow(`SELECT count(*) FROM events WHERE answer = ?`, a.ID).Scan(&have)
	if err == nil && (len(events) > have || len(events) == have && held == score.Failed && a.Outcome != score.Failed) {
		m.Answers++
		err = m.answer(a, events[have:])
	}
	return err
}

func (m *merger) withdrawals() error {
	for id, err := range each(m.other.db, func(rows *sql.Rows, id *string) error { return rows.Scan(id) }, `SELECT participant FROM withdrawals`) {
		if m.erased = true; err == nil {
			err = withdraw(m.tx, id)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *merger) studies() error {
	count := func(n *int) error { return m.tx.QueryRow(`SELECT count(*) FROM participants`).Scan(n) }
	var before, after int
	studies, err := m.other.Studies()
	if err = errors.Join(err, count(&before)); err != nil {
		return err
	}
	for _, study := range studies {
		participants, err := m.other.Participants(study.ID)
		if err = errors.Join(err, addStudy(m.tx, study)); err != nil {
			return err
		}
		for _, p := range participants {
			events, err := m.other.ParticipantEvents(p.ID)
			if err = errors.Join(err, saveParticipant(m.tx, p, 0, events)); err != nil {
				return err
			}
		}
	}
	err = count(&after)
	m.Participants = after - before
	return err
}
