package store

import (
	"cmp"
	"database/sql"
	"maps"
	"slices"
	"time"

	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// member is a figure, or a picture with the number of its questions.
type member struct {
	Thing
	questions int
}

const selectPictures = `SELECT '` + string(pictureKind) + `',
	set_name || '/' || substr(name, 1, instr(name || '/', '/') - 1), count(*) FROM questions GROUP BY 2`

func scanMember(rows *sql.Rows, m *member) error {
	return rows.Scan((*string)(&m.Kind), &m.ID, &m.questions)
}

// membersIn returns the members of every set, in the trash or not.
func membersIn(q queryer) ([]member, error) {
	return all(each(q, scanMember, `SELECT ?, set_name || '/' || name, 0 FROM figures UNION ALL `+selectPictures,
		string(FigureKind)))
}

// subject returns the figure or the picture that an answer is about.
func (a Answer) subject() Thing {
	return SubjectOf(task.Item{Task: a.Task, Figure: tangram.Figure{Set: a.Set, Name: a.Figure}})
}

const selectSubjects = `SELECT id, task, set_name, name FROM answers `

func scanSubject(rows *sql.Rows, a *Answer) error {
	return rows.Scan(&a.ID, (*string)(&a.Task), &a.Set, &a.Figure)
}

// answersAbout returns the ids of the answers to a figure, or to the questions about a picture.
func answersAbout(q queryer, subject Thing) ([]string, error) {
	var ids []string
	// An item's id starts with that of its subject, and "0" follows "/".
	found := each(q, scanSubject, selectSubjects+`WHERE item >= ?1 || '/' AND item < ?1 || '0'`, subject.ID)
	err := forEach(found, func(a Answer) error {
		if a.subject() == subject {
			ids = append(ids, a.ID)
		}
		return nil
	})
	return ids, err
}

// answersOnlyOf returns the ids of the stored answers that some runs have got, and no run but those in the trash.
func (c *Catalogue) answersOnlyOf(q queryer, runs []string) ([]string, error) {
	if len(runs) == 0 {
		return nil, nil
	}

	leaving := slices.Concat(runs, c.removedOfKind(RunKind))
	return all(each(q, scanText, `SELECT id FROM answers WHERE id IN (
		SELECT answer FROM all_plans WHERE run IN (SELECT value FROM json_each(?)) EXCEPT
		SELECT answer FROM all_plans WHERE run IN (SELECT id FROM runs EXCEPT SELECT value FROM json_each(?)))`,
		asJSON(&runs), asJSON(&leaving)))
}

// RemovedAnswers returns the ids of the answers that were removed by themselves or with all their runs.
// Those to a figure or a question that is in the trash are told by the Catalogue.
func (s *Store) RemovedAnswers() (map[string]bool, error) {
	c, err := s.Catalogue()
	if err != nil {
		return nil, err
	}
	return c.removedAnswers(s.db)
}

func (c *Catalogue) removedAnswers(q queryer) (map[string]bool, error) {
	removedRuns := c.removedOfKind(RunKind)
	runs, err := all(each(q, scanText, `SELECT id FROM runs WHERE id IN (SELECT value FROM json_each(?))`,
		asJSON(&removedRuns)))
	if err != nil {
		return nil, err
	}
	ofRuns, err := c.answersOnlyOf(q, runs)
	if err != nil {
		return nil, err
	}

	ids := map[string]bool{}
	for _, id := range slices.Concat(ofRuns, c.removedOfKind(AnswerKind)) {
		ids[id] = true
	}
	return ids, nil
}

// withoutRemoved leaves out the answers that are in the trash for any reason. It makes a query for each, so it suits
// only a few.
func (s *Store) withoutRemoved(answers []Answer) ([]Answer, error) {
	c, err := s.Catalogue()
	if err != nil || len(c.records) == 0 {
		return answers, err
	}

	var kept []Answer
	isInUse := func(run string) bool { return !c.InTrash(Thing{RunKind, run}) }
	for _, a := range answers {
		if c.InTrash(Thing{AnswerKind, a.ID}) || c.InTrash(a.subject()) {
			continue
		}
		runs, err := all(each(s.db, scanText, `SELECT id FROM runs
			WHERE EXISTS (SELECT 1 FROM plans WHERE run = runs.id AND answer = ?1)
			OR EXISTS (SELECT 1 FROM past_plans WHERE run = runs.id AND answer = ?1)`, a.ID))
		if err != nil {
			return nil, err
		}
		if len(runs) == 0 || slices.ContainsFunc(runs, isInUse) {
			kept = append(kept, a)
		}
	}
	return kept, nil
}

// CountAnswers counts the answers that are not in the trash, by the id of the set that holds their item.
func (s *Store) CountAnswers() (map[string]int, error) {
	c, err := s.Catalogue()
	if err != nil {
		return nil, err
	}
	isRemoved, err := c.removedAnswers(s.db)
	if err != nil {
		return nil, err
	}

	counts := map[string]int{}
	err = forEach(each(s.db, scanSubject, selectSubjects), func(a Answer) error {
		if subject := a.subject(); !isRemoved[a.ID] && !c.InTrash(subject) {
			counts[c.Holder(subject)]++
		}
		return nil
	})
	return counts, err
}

// Trashed is a thing in the trash, with counts of what was removed with it.
type Trashed struct {
	Thing
	At                          time.Time
	Figures, Questions, Answers int
}

// Trash lists what has been removed and is not yet erased, the last removed first.
func (s *Store) Trash() ([]Trashed, error) {
	c, err := s.Catalogue()
	if err != nil {
		return nil, err
	}
	return c.trash(s.db)
}

func (c *Catalogue) trash(q queryer) ([]Trashed, error) {
	if len(c.records) == 0 {
		return nil, nil
	}

	list, err := c.trashedMembers(q)
	if err != nil {
		return nil, err
	}
	for _, kind := range []Kind{RunKind, AnswerKind} {
		for _, id := range c.removedOfKind(kind) {
			t := Thing{kind, id}
			answers, isStored, err := c.answersOf(q, t)
			if err != nil {
				return nil, err
			}
			if isStored {
				list = append(list, Trashed{Thing: t, At: time.UnixMilli(c.records[t].state.at), Answers: len(answers)})
			}
		}
	}

	slices.SortFunc(list, func(a, b Trashed) int {
		return cmp.Or(b.At.Compare(a.At), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.ID, b.ID))
	})
	return list, nil
}

// trashedMembers lists the figures that were removed by themselves, and the sets of the other members in the trash.
func (c *Catalogue) trashedMembers(q queryer) ([]Trashed, error) {
	members, err := membersIn(q)
	if err != nil {
		return nil, err
	}

	byThing := map[Thing]Trashed{}
	for _, m := range members {
		removal, isRemoved := c.removalOf(m.Thing)
		if !isRemoved {
			continue
		}
		answers, err := answersAbout(q, m.Thing)
		if err != nil {
			return nil, err
		}

		t := byThing[removal.of]
		t.Thing = removal.of
		t.At = time.UnixMilli(max(removal.at, t.At.UnixMilli()))
		t.Questions += m.questions
		t.Answers += len(answers)
		if m.Kind == FigureKind {
			t.Figures++
		}
		byThing[removal.of] = t
	}
	return slices.Collect(maps.Values(byThing)), nil
}

// answersOf returns the answers that go to the trash with a run, or an answer itself, and whether that is stored.
func (c *Catalogue) answersOf(q queryer, t Thing) (ids []string, isStored bool, err error) {
	if t.Kind == AnswerKind {
		ids, err = all(each(q, scanText, `SELECT id FROM answers WHERE id = ?`, t.ID))
		return ids, len(ids) > 0, err
	}

	isStored, err = hasRun(q, t.ID)
	if err != nil || !isStored {
		return nil, false, err
	}
	ids, err = c.answersOnlyOf(q, []string{t.ID})
	return ids, true, err
}
