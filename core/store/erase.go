package store

import (
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"
)

// Erasure counts what emptying the trash erases, and what it leaves there.
type Erasure struct {
	Figures   int `json:"figures"`
	Questions int `json:"questions"`
	Runs      int `json:"runs"`
	Answers   int `json:"answers"`
	// Replies were paid for, at a Cost in US dollars.
	Replies int     `json:"replies"`
	Cost    float64 `json:"cost"`

	// KeptFigures and KeptQuestions stay in the trash, since a study or the runs with the ids KeptFor need them.
	KeptFigures   int      `json:"kept_figures"`
	KeptQuestions int      `json:"kept_questions"`
	KeptFor       []string `json:"-"`
}

var errOnlyRehearsed = errors.New("nothing was to be erased")

// EmptyTrash erases what is in the trash for good, all or none. It keeps the figures and pictures that are needed, and
// those of any answer that a remaining run calls for. It refuses while any run is going on.
func (s *Store) EmptyTrash(needed map[Thing]bool) (Erasure, error) {
	var done Erasure
	err := s.write(func(tx *sql.Tx) error { return s.emptyTrash(tx, needed, &done) })
	return done, err
}

// RehearseEmptying returns what EmptyTrash would, and changes nothing.
func (s *Store) RehearseEmptying(needed map[Thing]bool) (Erasure, error) {
	var done Erasure
	err := s.write(func(tx *sql.Tx) error {
		if err := s.emptyTrash(tx, needed, &done); err != nil {
			return err
		}
		return errOnlyRehearsed
	})
	if errors.Is(err, errOnlyRehearsed) {
		return done, nil
	}
	return Erasure{}, err
}

func (s *Store) emptyTrash(tx *sql.Tx, needed map[Thing]bool, done *Erasure) error {
	// A run may be about to answer a figure in the trash, or to reuse a reply.
	for id, err := range each(tx, scanText, `SELECT id FROM runs`) {
		if err != nil {
			return err
		}
		if s.IsRunning(id) {
			return fmt.Errorf("the run %s is going on; empty the trash when it has ended", id)
		}
	}

	return withMarker(tx, time.Time{}, func(m *marker) error {
		e := eraser{marker: m, Erasure: done, needed: needed}
		for _, step := range []func() error{e.removedAnswersAndRuns, e.members, e.pictureFiles, e.replies} {
			if err := step(); err != nil {
				return err
			}
		}
		return nil
	})
}

// eraser is one emptying under way.
type eraser struct {
	*marker
	*Erasure
	needed map[Thing]bool
}

func (e eraser) removedAnswersAndRuns() error {
	answers, err := e.removedAnswers(e.tx)
	if err != nil {
		return err
	}
	if err := e.answers(slices.Collect(maps.Keys(answers))); err != nil {
		return err
	}

	for _, id := range e.removedOfKind(RunKind) {
		if err := e.run(id); err != nil {
			return err
		}
	}
	return nil
}

// deleted runs a statement, and counts the rows that it deletes.
func (e eraser) deleted(statement string, args ...any) (int, error) {
	if err := e.exec(statement, args...); err != nil {
		return 0, err
	}

	count, err := one[int](e.tx, `SELECT changes()`)
	e.changed = e.changed || count > 0
	return count, err
}

func (e eraser) answers(ids []string) error {
	if len(ids) == 0 {
		return nil
	}

	const listed = ` IN (SELECT value FROM json_each(?1))`
	if err := e.exec(`DELETE FROM events WHERE answer`+listed, asJSON(&ids)); err != nil {
		return err
	}
	err := e.exec(`DELETE FROM marks WHERE kind = ?2 AND field != ?3 AND id`+listed,
		asJSON(&ids), string(AnswerKind), string(stateField))
	if err != nil {
		return err
	}

	count, err := e.deleted(`DELETE FROM answers WHERE id`+listed, asJSON(&ids))
	e.Answers += count
	return err
}

func (e eraser) run(id string) error {
	count, err := e.deleted(`DELETE FROM runs WHERE id = ?`, id)
	if err != nil || count == 0 {
		return err
	}
	e.Runs++

	for _, table := range []string{"plans", "past_plans", "charges"} {
		if err := e.exec(`DELETE FROM `+table+` WHERE run = ?`, id); err != nil {
			return err
		}
	}
	return e.forget(Thing{RunKind, id})
}

// members erases figures and questions, and frees the names of the sets that are left without any.
func (e eraser) members() error {
	members, err := membersIn(e.tx)
	if err != nil {
		return err
	}

	remains := map[string]bool{}
	for _, m := range members {
		isErased, err := e.member(m)
		if err != nil {
			return err
		}
		for _, set := range []string{e.Holder(m.Thing), m.key().set} {
			remains[set] = remains[set] || !isErased
		}
	}

	for set, hasMembers := range remains {
		if hasMembers {
			continue
		}
		if err := e.forget(Thing{SetKind, set}); err != nil {
			return err
		}
	}
	return nil
}

func (e eraser) member(m member) (isErased bool, err error) {
	removal, isRemoved := e.removalOf(m.Thing)
	if !isRemoved {
		return false, nil
	}
	answers, err := answersAbout(e.tx, m.Thing)
	if err != nil {
		return false, err
	}
	runs, err := runsCalling(e.tx, answers)
	if err != nil {
		return false, err
	}
	if len(runs) > 0 || e.needed[m.Thing] {
		e.keep(m, runs)
		return false, nil
	}

	if err := e.answers(answers); err != nil {
		return false, err
	}
	if removal.of != m.Thing {
		tombstone := dated{at: removal.at, value: erasedWithSet}
		if err := e.add(mark{Thing: m.Thing, field: stateField, dated: tombstone}); err != nil {
			return false, err
		}
	}
	if m.Kind == pictureKind {
		return true, e.picture(m)
	}
	return true, e.figure(m.Thing)
}

func (e eraser) keep(m member, runs []string) {
	e.KeptQuestions += m.questions
	if m.Kind == FigureKind {
		e.KeptFigures++
	}
	for _, id := range runs {
		if !slices.Contains(e.KeptFor, id) {
			e.KeptFor = append(e.KeptFor, id)
		}
	}
}

func (e eraser) figure(t Thing) error {
	key := t.key()
	if err := eraseOriginal(e.writer, key); err != nil {
		return err
	}
	if err := eraseSecondPasses(e.writer, key); err != nil {
		return err
	}

	for _, table := range []string{"revisions", "figures"} {
		if err := e.exec(`DELETE FROM `+table+` WHERE set_name = ? AND name = ?`, key.set, key.name); err != nil {
			return err
		}
	}
	e.Figures++
	return e.forget(t)
}

// picture erases the questions about a picture.
func (e eraser) picture(m member) error {
	const aboutIt = ` WHERE set_name = ?1 AND (name = ?2 OR name >= ?2 || '/' AND name < ?2 || '0')`
	key := m.key()
	if err := e.exec(`DELETE FROM rulings`+aboutIt, key.set, key.name); err != nil {
		return err
	}

	count, err := e.deleted(`DELETE FROM questions`+aboutIt, key.set, key.name)
	e.Questions += count
	return err
}

// pictureFiles erases those that no question shows any more.
func (e eraser) pictureFiles() error {
	if e.Questions == 0 {
		return nil
	}
	return e.exec(`DELETE FROM pictures WHERE id NOT IN (SELECT coalesce(data ->> 'picture', '') FROM questions)`)
}

// replies erases those that removed runs paid for, unless a remaining answer has them.
func (e eraser) replies() error {
	runs := e.removedOfKind(RunKind)
	if len(runs) == 0 {
		return nil
	}
	scan := func(rows *sql.Rows, cost *float64) error { return rows.Scan(cost) }
	costs := each(e.tx, scan, `DELETE FROM replies WHERE run IN (SELECT value FROM json_each(?))
		AND key NOT IN (SELECT coalesce(`+replyKey+`, '') FROM events) RETURNING cost`, asJSON(&runs))
	return forEach(costs, func(cost float64) error {
		e.Replies++
		e.Cost += cost
		return nil
	})
}
