package store

import (
	"database/sql"
	"encoding/json"
	"iter"
	"time"

	"github.com/google/uuid"

	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// FreePlay is the origin of an answer given on the Solve screen, under no protocol.
const FreePlay = "free-play"

// Answer is one respondent's answer to one item. Its score is not stored: it
// is worked out from Truth and Pieces, so a corrected scorer corrects every result.
type Answer struct {
	ID   string
	Item string
	Task task.Task
	// Set, Figure and Revision name the figure as the respondent was given it.
	Set, Figure string
	Revision    int
	// Respondent is a model's name, "baseline:NAME", "pasted:NAME" or "person:NAME".
	Respondent string
	Origin     string
	At         time.Time
	Outcome    score.Outcome
	Truth      []tangram.Piece
	Pieces     []tangram.Piece
	Notes      []string
	// Aids names the help that a person had, such as "snapping".
	Aids []string
	// Condition is the settings under which a model was asked.
	Condition json.RawMessage
	// Outdated is set, on reading, if the figure's pieces have changed since.
	Outdated bool
}

// NewAnswer starts an answer to an item.
func NewAnswer(item task.Item, respondent, origin string, at time.Time) Answer {
	return Answer{
		ID: uuid.NewString(), Item: item.ID, Task: item.Task, Set: item.Figure.Set, Figure: item.Figure.Name, Revision: item.Figure.Revision,
		Respondent: respondent, Origin: origin, At: at, Outcome: score.Unparseable, Truth: item.Truth,
	}
}

// Event is a step towards an answer: a person's gesture, a model's round or a move of the search.
type Event struct {
	At     time.Time
	Action string
	Data   json.RawMessage
}

// SaveAnswer stores an answer, or its new state, together with the events that led there.
func (s *Store) SaveAnswer(a Answer, events ...Event) error {
	return s.write(func(tx *sql.Tx) error { return saveAnswer(tx, a, events) })
}

func saveAnswer(tx *sql.Tx, a Answer, events []Event) error {
	_, err := tx.Exec(`INSERT INTO answers VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)
			ON CONFLICT DO UPDATE SET outcome = ?10, pieces = ?12, notes = ?13, aids = ?14, condition = ?15`,
		a.ID, a.Item, a.Task, a.Set, a.Figure, a.Revision, a.Respondent, a.Origin, a.At.UnixMilli(), a.Outcome,
		asJSON(&a.Truth), asJSON(&a.Pieces), asJSON(&a.Notes), asJSON(&a.Aids), asJSON(&a.Condition))
	for i := 0; i < len(events) && err == nil; i++ {
		_, err = tx.Exec(`INSERT INTO events (answer, at, action, data) VALUES (?, ?, ?, ?)`,
			a.ID, events[i].At.UnixMilli(), events[i].Action, string(events[i].Data))
	}
	return err
}

const selectAnswers = `SELECT a.id, a.item, a.task, a.set_name, a.name, a.revision, a.respondent, a.origin, a.at, a.outcome,
		a.truth, a.pieces, a.notes, a.aids, a.condition, given.pieces != newest.pieces
	FROM answers a
	CROSS JOIN figures f USING (set_name, name)
	CROSS JOIN revisions given ON (given.set_name, given.name, given.number) = (a.set_name, a.name, a.revision)
	CROSS JOIN revisions newest ON (newest.set_name, newest.name, newest.number) = (a.set_name, a.name, f.revision) `

func scanAnswer(rows *sql.Rows, a *Answer) error {
	return rows.Scan(&a.ID, &a.Item, &a.Task, &a.Set, &a.Figure, &a.Revision, &a.Respondent, &a.Origin, (*millis)(&a.At), &a.Outcome,
		asJSON(&a.Truth), asJSON(&a.Pieces), asJSON(&a.Notes), asJSON(&a.Aids), asJSON(&a.Condition), &a.Outdated)
}

// Answers yields every answer, the oldest first.
func (s *Store) Answers() iter.Seq2[Answer, error] {
	return each(s.db, scanAnswer, selectAnswers+`ORDER BY a.rowid`)
}

// AnswersTo returns the answers to an item, the oldest first.
func (s *Store) AnswersTo(item string) ([]Answer, error) {
	return all(each(s.db, scanAnswer, selectAnswers+`WHERE a.item = ? ORDER BY a.rowid`, item))
}

// Events returns an answer's events, in order.
func (s *Store) Events(answer string) ([]Event, error) {
	return all(each(s.db, func(rows *sql.Rows, e *Event) error {
		return rows.Scan((*millis)(&e.At), &e.Action, asJSON(&e.Data))
	}, `SELECT at, action, data FROM events WHERE answer = ? ORDER BY id`, answer))
}
