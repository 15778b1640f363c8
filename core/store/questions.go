package store

import (
	"cmp"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"tangram-workbench/core/task"
)

// Question is a quiz in a set.
type Question struct {
	// Name is "IMAGE/QUESTION".
	Set, Name string
	// Quiz has the right answer as it stands. Imported is the one that its file gave.
	task.Quiz
	Imported string
	// Dropped takes the question out of runs, studies and reports.
	Dropped bool
}

// Item returns the question as an item, without its image.
func (q Question) Item() task.Item { return q.Quiz.Item(q.Set, q.Name, 1) }

// PictureID returns the name under which an image's file is kept.
func PictureID(image []byte) string { return fmt.Sprintf("%x", sha256.Sum256(image)) }

// AddQuestions stores questions with their images, all or none, and counts the new ones. One that is there already
// takes the new labels, but a person's ruling on it stands. One that shows something else under a taken name gets
// "~2", "~3" or the like after its image's name, since the answers so far belong to the other. One that was in
// the trash is restored, and counts as new.
func (s *Store) AddQuestions(questions []Question) (added int, err error) {
	err = s.write(func(tx *sql.Tx) error {
		return withMarker(tx, time.Now(), func(m *marker) error {
			added, err = m.addQuestions(questions)
			return err
		})
	})
	if err != nil {
		return 0, err
	}
	return added, nil
}

func (m *marker) addQuestions(questions []Question) (added int, err error) {
	names := newQuestionNames(nil)
	for _, q := range questions {
		q.Set = m.SetID(q.Set)
		placed, isNew, err := m.placeQuestion(names, q)
		if err != nil {
			return 0, err
		}
		if err := m.saveQuestion(placed); err != nil {
			return 0, fmt.Errorf("question %s: %w", q.Name, err)
		}

		subject := SubjectOf(placed.Item())
		if isNew || m.InTrash(subject) {
			added++
		}
		if err := m.admit(subject); err != nil {
			return 0, err
		}
	}
	return added, nil
}

// placeQuestion returns a question under the name at which it is to be stored.
func (w writer) placeQuestion(names *questionNames, q Question) (placed Question, isNew bool, err error) {
	if err := names.readNamesakes(w, q); err != nil {
		return Question{}, false, err
	}

	if held, known := names.byKey[q.key()]; known {
		q.Name = held.Name
		q.FirstID = held.FirstID
		return q, false, nil
	}
	if names.isTaken(q) {
		q = names.renamed(q)
	}
	names.add(q)
	return q, true, nil
}

func (w writer) saveQuestion(q Question) error {
	if err := CheckSet(q.Set); err != nil {
		return err
	}
	if err := q.Validate(); err != nil {
		return err
	}

	if q.Image != nil {
		if err := w.savePicture(q.Picture, q.Image); err != nil {
			return err
		}
	}
	return w.exec(`INSERT INTO questions VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET data = ?3`,
		q.Set, q.Name, asJSON(&q.Quiz))
}

func (w writer) savePicture(id string, image []byte) error {
	return w.exec(`INSERT OR IGNORE INTO pictures VALUES (?, ?)`, id, image)
}

// Questions lists the questions of a set, or of all sets for "", in the order in which they came.
// It leaves out those in the trash.
func (s *Store) Questions(set string) ([]Question, error) {
	c, err := s.Catalogue()
	if err != nil {
		return nil, err
	}
	questions, err := questionsOf(s.db, c.SetID(set))
	return slices.DeleteFunc(questions, func(q Question) bool { return c.InTrash(SubjectOf(q.Item())) }), err
}

// AllQuestions lists the questions of all sets, with those in the trash.
func (s *Store) AllQuestions() ([]Question, error) { return questionsOf(s.db, "") }

func questionsOf(db queryer, set string) ([]Question, error) {
	scan := func(rows *sql.Rows, q *Question) error {
		var ruled string
		if err := rows.Scan(&q.Set, &q.Name, asJSON(&q.Quiz), &ruled, &q.Dropped); err != nil {
			return err
		}

		q.Imported = q.Right
		q.Right = cmp.Or(ruled, q.Imported)
		return nil
	}
	return all(each(db, scan, `SELECT q.set_name, q.name, q.data, coalesce(r.answer, ''), coalesce(r.dropped, 0)
		FROM questions q LEFT JOIN rulings r ON r.rowid = (
			SELECT rowid FROM rulings WHERE set_name = q.set_name AND name = q.name
			ORDER BY at DESC, rowid DESC LIMIT 1)
		WHERE ?1 IN ('', q.set_name) ORDER BY q.set_name, q.rowid`, set))
}

// QuestionSets returns the present names of the sets that have questions outside the trash.
func (s *Store) QuestionSets() ([]string, error) {
	c, err := s.Catalogue()
	if err != nil {
		return nil, err
	}
	pictures, err := all(each(s.db, scanMember, selectPictures))
	if err != nil {
		return nil, err
	}

	var sets []string
	for _, picture := range pictures {
		if !c.InTrash(picture.Thing) {
			sets = append(sets, c.SetName(picture.key().set))
		}
	}
	slices.Sort(sets)
	return slices.Compact(sets), nil
}

// Rule stores a person's word on a question: its right answer, and whether it is dropped. The latest stands.
func (s *Store) Rule(q Question, author string, at time.Time) error {
	if err := q.Validate(); err != nil {
		return err
	}

	_, err := s.db.Exec(`INSERT OR REPLACE INTO rulings VALUES (?, ?, ?, ?, ?, ?)`,
		q.Set, q.Name, at.UnixMilli(), author, q.Right, q.Dropped)
	return explained(err)
}

// Picture returns an image's file, or nil for the id "".
func (s *Store) Picture(id string) ([]byte, error) {
	if id == "" {
		return nil, nil
	}

	image, err := one[[]byte](s.db, `SELECT data FROM pictures WHERE id = ?`, id)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, fmt.Errorf("the picture %.12s is %w", id, errNotFound)
	}
	return image, err
}

// WithImage returns the item with its quiz's image fetched. Any other item needs none.
func (s *Store) WithImage(it task.Item) (task.Item, error) {
	if it.Quiz == nil || it.Quiz.Image != nil {
		return it, nil
	}

	image, err := s.Picture(it.Quiz.Picture)
	if err != nil {
		return it, err
	}

	quiz := *it.Quiz // the caller's is left as it is
	quiz.Image = image
	it.Quiz = &quiz
	return it, nil
}
