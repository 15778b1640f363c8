package store

import (
	"cmp"
	"fmt"
	"strings"

	"tangram-workbench/core/task"
)

// QuestionKey is the same for one question in every workspace, whatever name it has there and whatever its
// right answer. It differs as soon as the question shows anything else.
func QuestionKey(it task.Item) string {
	it.ID = cmp.Or(it.Quiz.FirstID, it.ID)
	return it.Edition()
}

// nameInSet names a question, or an image.
type nameInSet struct{ set, name string }

// questionNames finds each question a name under which nothing else has been shown.
type questionNames struct {
	byName map[nameInSet]Question
	byKey  map[string]Question
	// pictures has the ids of those that go by an image's name.
	pictures map[nameInSet]map[string]bool
	// read has the images whose namesakes have been read.
	read map[nameInSet]bool
}

func newQuestionNames(held []Question) *questionNames {
	n := &questionNames{
		byName:   map[nameInSet]Question{},
		byKey:    map[string]Question{},
		pictures: map[nameInSet]map[string]bool{},
		read:     map[nameInSet]bool{},
	}
	for _, q := range held {
		n.add(q)
	}
	return n
}

// readNamesakes adds the stored questions about q's image, under its first name and under any that it may have been
// given since. A set can be too large to read for each batch.
func (n *questionNames) readNamesakes(w writer, q Question) error {
	image, _, _ := strings.Cut(q.imageName().name, "~")
	if n.read[nameInSet{q.Set, image}] {
		return nil
	}
	n.read[nameInSet{q.Set, image}] = true

	// "0" follows "/", and the character 127 follows "~".
	statement, err := w.prepare(`
		SELECT name, data FROM questions WHERE set_name = ?1 AND name = ?2 UNION ALL
		SELECT name, data FROM questions WHERE set_name = ?1 AND name >= ?2 || '/' AND name < ?2 || '0' UNION ALL
		SELECT name, data FROM questions WHERE set_name = ?1 AND name >= ?2 || '~' AND name < ?2 || char(127)`)
	if err != nil {
		return err
	}
	rows, err := statement.Query(q.Set, image)
	if err != nil {
		return err
	}
	defer rows.Close()

	for rows.Next() {
		held := Question{Set: q.Set}
		if err := rows.Scan(&held.Name, asJSON(&held.Quiz)); err != nil {
			return err
		}
		n.add(held)
	}
	return rows.Err()
}

func (q Question) key() string { return QuestionKey(q.Item()) }

func (q Question) fullName() nameInSet { return nameInSet{q.Set, q.Name} }

func (q Question) imageName() nameInSet { return nameInSet{q.Set, q.Item().Figure.Name} }

func (n *questionNames) add(q Question) {
	q.Image = nil
	n.byName[q.fullName()] = q
	n.byKey[q.key()] = q

	image := q.imageName()
	if n.pictures[image] == nil {
		n.pictures[image] = map[string]bool{}
	}
	n.pictures[image][q.Picture] = true
}

func (n *questionNames) isTaken(q Question) bool {
	_, taken := n.byName[q.fullName()]
	return taken
}

// isFree reports whether a question's name is unused, and its image's name stands for no other picture. Results are
// clustered by the image's name.
func (n *questionNames) isFree(q Question) bool {
	pictures := n.pictures[q.imageName()]
	return !n.isTaken(q) && (len(pictures) == 0 || pictures[q.Picture])
}

// renamed returns the question with "~2", "~3" or the like after its image's name.
func (n *questionNames) renamed(q Question) Question {
	image, question, _ := strings.Cut(q.Name, "/")
	q.FirstID = cmp.Or(q.FirstID, q.Item().ID)
	for suffix := 2; ; suffix++ {
		q.Name = fmt.Sprintf("%s~%d/%s", image, suffix, question)
		if n.isFree(q) {
			return q
		}
	}
}
