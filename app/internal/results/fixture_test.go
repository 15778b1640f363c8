package results_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func newWorkspace(t *testing.T) *store.Store {
	db := must(workspace.Open(t.TempDir()))
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func load(t *testing.T, db *store.Store) *results.Set {
	return must(results.Load(t.Context(), db, nil))
}

// squareAt is a square of side 2. Shifted by d along an axis, it has an IoU of (2-d)/(2+d) with itself.
func squareAt(x float64) []tangram.Piece {
	return []tangram.Piece{{Kind: tangram.Square, Pos: geom.Pt(x, 5), Size: 2}}
}

// squareItem shows squareAt(5).
func squareItem(figure string) task.Item {
	return task.SinglePos.Items(tangram.Figure{Set: "made", Name: figure, Revision: 1, Pieces: squareAt(5)})[0]
}

func replyAt(x float64) model.Reply { return model.Reply{Text: task.SinglePos.Format(squareAt(x))} }

// commit stores an answer as a run does.
func commit(t *testing.T, db *store.Store, s answers.Setting, item task.Item, failure error, steps ...refine.Step) {
	t.Helper()
	a := answers.New(item, s.Respondent, answers.InRun, noon)
	a.Setting = s.ID()
	a.ID = answers.ID(a.Setting, item, 0)

	whole := must(answers.WithSteps(answers.Conclude(a, steps, failure), steps))
	check(t, db.SaveConditions(map[string]json.RawMessage{s.ID(): s.JSON()}))
	check(t, db.Commit(nil, []store.Whole{whole}))
}

// reply stores a respondent's one reply to an item.
func reply(t *testing.T, db *store.Store, by answers.Respondent, item task.Item, r model.Reply) {
	t.Helper()
	commit(t, db, answers.SingleReply(by), item, nil, refine.Read(item, r, refine.Options{}))
}

func addQuestion(db *store.Store, name string, quiz task.Quiz) store.Question {
	q := store.Question{Set: "made", Name: name, Quiz: quiz}
	must(db.AddQuestions([]store.Question{q}))
	return q
}

var threeOptions = task.Quiz{Form: task.Letter, Text: "Which?", Options: []string{"cat", "dog", "fox"}, Right: "B"}

// record is a line of an export, by column. A JSON field holds its JSON.
type record map[string]string

func (r record) number(name string) float64 {
	v, err := strconv.ParseFloat(r[name], 64)
	if err != nil {
		return math.NaN()
	}
	return v
}

func csvRecords(text string) []record {
	lines := must(csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "\ufeff"))).ReadAll())
	records := make([]record, len(lines)-1)
	for i, line := range lines[1:] {
		records[i] = record{}
		for k, name := range lines[0] {
			records[i][name] = line[k]
		}
	}
	return records
}

func csvFile(path string) []record { return csvRecords(string(must(os.ReadFile(path)))) }

func jsonRecord(t *testing.T, object []byte) record {
	t.Helper()
	var fields map[string]json.RawMessage
	check(t, json.Unmarshal(object, &fields))

	r := record{}
	for name, data := range fields {
		r[name] = string(data)
	}
	return r
}

func exportJSON(t *testing.T, db *store.Store) []record {
	t.Helper()
	var out bytes.Buffer
	check(t, results.WriteJSON(&out, db, 1))

	var records []record
	for line := range bytes.Lines(out.Bytes()) {
		records = append(records, jsonRecord(t, line))
	}
	return records
}

func exportCSV(t *testing.T, db *store.Store) []record {
	t.Helper()
	var out strings.Builder
	check(t, results.WriteCSV(&out, db, 1))
	return csvRecords(out.String())
}

// expect checks some fields of a record.
func expect(t *testing.T, got, want record) {
	t.Helper()
	for name, value := range want {
		if own, has := got[name]; !has || own != value {
			t.Errorf("%s is %q, want %q", name, own, value)
		}
	}
}

func ignore(int, int) {}
