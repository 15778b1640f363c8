package store

import (
	"database/sql"
	"encoding/json"
	"iter"
	"strings"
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
	// Said is the answer to a quiz, which has no Truth or Pieces.
	Said  string
	Notes []string
	// Aids names the help that a person had, such as "snapping".
	Aids []string
	// Condition is the settings under which a model was asked.
	Condition json.RawMessage
	// Setting is the id of the stored condition that a run's answers share, and Repeat counts its repeats from 0.
	Setting string
	Repeat  int
	// Outdated is set, on reading, if the figure's pieces have changed since.
	Outdated bool
}

// NewAnswer starts an answer to an item.
func NewAnswer(item task.Item, respondent, origin string, at time.Time) Answer {
	return Answer{
		ID:         uuid.NewString(),
		Item:       item.ID,
		Task:       item.Task,
		Set:        item.Figure.Set,
		Figure:     item.Figure.Name,
		Revision:   item.Figure.Revision,
		Respondent: respondent,
		Origin:     origin,
		At:         at,
		Outcome:    score.Unparseable,
		Truth:      item.Truth,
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
	return s.write(func(tx *sql.Tx) error { return newWriter(tx).saveAnswer(a, events) })
}

func (w writer) saveAnswer(a Answer, events []Event) error {
	err := w.exec(`INSERT INTO answers
		VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18)
		ON CONFLICT DO UPDATE
		SET at = ?9, outcome = ?10, said = ?13, pieces = ?15, notes = ?16, aids = ?17, condition = ?18`,
		a.ID, a.Item, string(a.Task), a.Set, a.Figure, a.Revision,
		a.Respondent, a.Origin, a.At.UnixMilli(), string(a.Outcome), a.Setting, a.Repeat, a.Said,
		asJSON(&a.Truth), asJSON(&a.Pieces), asJSON(&a.Notes), asJSON(&a.Aids), asJSON(&a.Condition))
	if err != nil {
		return err
	}

	for _, e := range events {
		err := w.exec(`INSERT INTO events (answer, at, action, data) VALUES (?, ?, ?, ?)`,
			a.ID, e.At.UnixMilli(), e.Action, string(e.Data))
		if err != nil {
			return err
		}
	}
	return nil
}

const (
	// isOutdated is true of an answer a if its figure's newest revision has other pieces than the one it was given.
	isOutdated = `coalesce((
		SELECT f.revision != a.revision AND (
			SELECT count(DISTINCT pieces) > 1 FROM revisions
			WHERE set_name = f.set_name AND name = f.name AND number IN (a.revision, f.revision))
		FROM figures f WHERE f.set_name = a.set_name AND f.name = a.name AND a.truth != 'null'), 0)`

	// answerColumns are those that scanAnswerWith reads before its last.
	answerColumns = `a.id, a.item, a.task, a.set_name, a.name, a.revision,
		a.respondent, a.origin, a.at, a.outcome, a.setting, a.repeat, a.said,
		a.truth, a.pieces, a.notes, a.aids, ` + isOutdated

	selectAnswers = `SELECT ` + answerColumns + `, a.condition FROM answers a `

	// selectTrails ends in one column of two lines: the condition, and the events' data parted by commas.
	selectTrails = `SELECT ` + answerColumns + `,
		iif(a.setting = '', a.condition, 'null') || char(10) ||
		coalesce((SELECT group_concat(data) FROM (SELECT data FROM events WHERE answer = a.id ORDER BY id)), '')
		FROM answers a `
)

// scanAnswerWith reads a last column of the caller's choice.
func scanAnswerWith(rows *sql.Rows, a *Answer, last sql.Scanner) error {
	return rows.Scan(&a.ID, &a.Item, (*string)(&a.Task), &a.Set, &a.Figure, &a.Revision,
		&a.Respondent, &a.Origin, (*millis)(&a.At), (*string)(&a.Outcome), &a.Setting, &a.Repeat, &a.Said,
		asJSON(&a.Truth), asJSON(&a.Pieces), asJSON(&a.Notes), asJSON(&a.Aids), &a.Outdated, last)
}

func scanAnswer(rows *sql.Rows, a *Answer) error {
	return scanAnswerWith(rows, a, asJSON(&a.Condition))
}

// Trail is an answer with the data of its events, as one JSON array. A run's has no Condition of its own.
type Trail struct {
	Answer
	Data json.RawMessage
}

func scanTrail(rows *sql.Rows, t *Trail) error {
	var lines sql.NullString
	if err := scanAnswerWith(rows, &t.Answer, &lines); err != nil {
		return err
	}

	condition, data, _ := strings.Cut(lines.String, "\n") // compact JSON has no line breaks
	t.Condition = json.RawMessage(condition)
	t.Data = json.RawMessage("[" + data + "]")
	return nil
}

// Trails yields the answers of a run, or all for "", the oldest first. It is the quick way to read many.
func (s *Store) Trails(run string) iter.Seq2[Trail, error] {
	return each(s.db, scanTrail, selectTrails+`
		WHERE ?1 = '' OR EXISTS (SELECT 1 FROM plans WHERE run = ?1 AND answer = a.id) ORDER BY a.rowid`, run)
}

// Trail returns the answer with an id as Trails yields it.
func (s *Store) Trail(id string) (Trail, error) {
	return firstRow("the answer", each(s.db, scanTrail, selectTrails+`WHERE a.id = ?`, id))
}

// Answer returns the answer with an id.
func (s *Store) Answer(id string) (Answer, error) {
	return firstRow("the answer", each(s.db, scanAnswer, selectAnswers+`WHERE a.id = ?`, id))
}

// Answers yields every answer, the oldest first. Like Trails, it yields those in the trash too.
func (s *Store) Answers() iter.Seq2[Answer, error] {
	return each(s.db, scanAnswer, selectAnswers+`ORDER BY a.rowid`)
}

// AnswersTo returns the answers to an item that are not in the trash, the oldest first.
func (s *Store) AnswersTo(item string) ([]Answer, error) {
	answers, err := all(each(s.db, scanAnswer, selectAnswers+`WHERE a.item = ? ORDER BY a.rowid`, item))
	if err != nil {
		return nil, err
	}
	return s.withoutRemoved(answers)
}

// underSetting picks the answers with a setting, and reads no others.
const underSetting = `WHERE a.rowid IN (SELECT rowid FROM answers INDEXED BY answers_outcomes WHERE setting = ?1) `

// FreeAnswers returns the answers under no stored setting that are not in the trash, the oldest first.
func (s *Store) FreeAnswers() ([]Answer, error) {
	answers, err := all(each(s.db, scanAnswer, selectAnswers+underSetting+`ORDER BY a.rowid`, ""))
	if err != nil {
		return nil, err
	}
	return s.withoutRemoved(answers)
}

// Progress counts the answers under a condition: those with a result, and the rest.
type Progress struct {
	Begun        time.Time
	Done, Failed int
}

// ProgressUnder counts a condition's answers, whether or not a run calls for them.
func (s *Store) ProgressUnder(condition string) (Progress, error) {
	var p Progress
	err := s.db.QueryRow(`SELECT min(at), count(*) FILTER (WHERE outcome != ?2), count(*) FILTER (WHERE outcome = ?2)
		FROM answers a `+underSetting, condition, score.Failed).Scan((*millis)(&p.Begun), &p.Done, &p.Failed)
	return p, explained(err)
}

// Events returns an answer's events, in order.
func (s *Store) Events(answer string) ([]Event, error) {
	scan := func(rows *sql.Rows, e *Event) error { return rows.Scan((*millis)(&e.At), &e.Action, asJSON(&e.Data)) }
	return all(each(s.db, scan, `SELECT at, action, data FROM events WHERE answer = ? ORDER BY id`, answer))
}
