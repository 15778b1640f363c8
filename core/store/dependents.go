package store

import (
	"maps"
	"slices"
)

// Dependents is all that would go to the trash with some things.
type Dependents struct {
	// Subjects has the figures, and the pictures of the questions.
	Subjects           map[Thing]bool
	Figures, Questions int
	// Answers has their ids, and AnswerItems the ids of their items.
	Answers, AnswerItems map[string]bool
	// Runs are the ids of the other runs that call for any of the answers.
	Runs []string
	// Replies counts the paid replies of the answers and the removed runs, and Cost is theirs in US dollars.
	Replies int
	Cost    float64
}

// replyKey is the key of the stored reply that an event has, or null.
const replyKey = `iif(json_valid(data), data ->> '$.reply.key', NULL)`

// Dependents works out what removing some things would take along. It changes nothing.
func (s *Store) Dependents(things ...Thing) (Dependents, error) {
	c, err := s.Catalogue()
	if err != nil {
		return Dependents{}, err
	}
	chosen := map[Thing]bool{}
	for _, t := range things {
		chosen[c.identified(t)] = true
	}

	d := Dependents{Subjects: map[Thing]bool{}, Answers: map[string]bool{}, AnswerItems: map[string]bool{}}
	if err := d.findMembers(s.db, c, chosen); err != nil {
		return Dependents{}, err
	}
	if err := d.findAnswers(s.db, c, things); err != nil {
		return Dependents{}, err
	}

	answers := slices.AppendSeq([]string{}, maps.Keys(d.Answers))
	runs, err := runsCalling(s.db, answers)
	if err != nil {
		return Dependents{}, err
	}
	d.Runs = slices.DeleteFunc(runs, func(id string) bool {
		return chosen[Thing{RunKind, id}] || c.InTrash(Thing{RunKind, id})
	})

	removedRuns := idsOfKind(things, RunKind)
	err = s.db.QueryRow(`SELECT count(*), total(cost) FROM replies WHERE run IN (SELECT value FROM json_each(?))
		OR key IN (SELECT `+replyKey+` FROM events WHERE answer IN (SELECT value FROM json_each(?)))`,
		asJSON(&removedRuns), asJSON(&answers)).Scan(&d.Replies, &d.Cost)
	return d, explained(err)
}

func idsOfKind(things []Thing, kind Kind) []string {
	ids := []string{}
	for _, t := range things {
		if t.Kind == kind {
			ids = append(ids, t.ID)
		}
	}
	return ids
}

func (d *Dependents) findMembers(q queryer, c *Catalogue, chosen map[Thing]bool) error {
	members, err := membersIn(q)
	if err != nil {
		return err
	}

	for _, m := range members {
		isChosen := chosen[m.Thing] || chosen[Thing{SetKind, c.Holder(m.Thing)}]
		if !isChosen || c.InTrash(m.Thing) {
			continue
		}
		d.Subjects[m.Thing] = true
		d.Questions += m.questions
		if m.Kind == FigureKind {
			d.Figures++
		}
	}
	return nil
}

func (d *Dependents) findAnswers(q queryer, c *Catalogue, things []Thing) error {
	ids, err := c.answersOnlyOf(q, idsOfKind(things, RunKind))
	if err != nil {
		return err
	}
	ids = append(ids, idsOfKind(things, AnswerKind)...)
	for subject := range d.Subjects {
		about, err := answersAbout(q, subject)
		if err != nil {
			return err
		}
		ids = append(ids, about...)
	}

	isRemoved, err := c.removedAnswers(q)
	if err != nil {
		return err
	}
	ids = slices.DeleteFunc(ids, func(id string) bool { return isRemoved[id] })
	for _, id := range ids {
		d.Answers[id] = true
	}

	items := each(q, scanText, `SELECT DISTINCT item FROM answers WHERE id IN (SELECT value FROM json_each(?))`,
		asJSON(&ids))
	return forEach(items, func(id string) error {
		d.AnswerItems[id] = true
		return nil
	})
}

// runsCalling returns the ids of the runs whose plans have any of some answers.
func runsCalling(q queryer, answers []string) ([]string, error) {
	if len(answers) == 0 {
		return nil, nil
	}
	return all(each(q, scanText, `SELECT id FROM runs WHERE EXISTS (
		SELECT 1 FROM plans WHERE run = runs.id AND answer IN (SELECT value FROM json_each(?))) ORDER BY at`,
		asJSON(&answers)))
}
