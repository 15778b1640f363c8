package report_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/report"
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

func ignore(int, int) {}

// bench is a workspace in which a test stores made-up replies.
type bench struct {
	*testing.T
	db *store.Store
}

func newBench(t *testing.T) bench {
	db := must(workspace.Open(t.TempDir()))
	t.Cleanup(func() { _ = db.Close() })
	return bench{t, db}
}

// squareAt is a square of side 2.
func squareAt(x float64) []tangram.Piece {
	return []tangram.Piece{{Kind: tangram.Square, Pos: geom.Pt(x, 5), Size: 2}}
}

// squareItem shows squareAt(5).
func squareItem(figure string) task.Item {
	return task.SinglePos.Items(tangram.Figure{Set: "made", Name: figure, Revision: 1, Pieces: squareAt(5)})[0]
}

// scoring returns a reply to a squareItem with this IoU. Shifted by d, the square has an IoU of (2-d)/(2+d).
// The IoUs 1, 0.6, 0.25 and 0 come out exactly.
func scoring(iou float64) string { return task.SinglePos.Format(squareAt(5 + 2*(1-iou)/(1+iou))) }

// store keeps an answer as a run does, with a round for each reply.
func (b bench) store(s answers.Setting, item task.Item, failure error, replies ...string) {
	b.Helper()
	var steps []refine.Step
	for i, text := range replies {
		reply := model.Reply{Text: text, InputTokens: 100, OutputTokens: 10, Key: fmt.Sprint(s.ID(), item.ID, i)}
		step := refine.Read(item, reply, s.Options)
		step.Round = i + 1
		steps = append(steps, step)
	}

	a := answers.New(item, s.Respondent, answers.InRun, noon)
	a.Setting = s.ID()
	a.ID = answers.ID(a.Setting, item, 0)
	whole := must(answers.WithSteps(answers.Conclude(a, steps, failure), steps))
	check(b.T, b.db.SaveConditions(map[string]json.RawMessage{s.ID(): s.JSON()}))
	check(b.T, b.db.Commit(nil, []store.Whole{whole}))
}

func (b bench) reply(by answers.Respondent, item task.Item, text string) {
	b.Helper()
	b.store(answers.SingleReply(by), item, nil, text)
}

// scores gives a respondent these IoUs on the figures "a", "b" and so on.
func (b bench) scores(by answers.Respondent, ious ...float64) {
	b.Helper()
	for i, iou := range ious {
		b.reply(by, squareItem(string(rune('a'+i))), scoring(iou))
	}
}

func (b bench) question(name, right string, options ...string) task.Item {
	quiz := task.Quiz{Form: task.Letter, Text: "Which is " + name + "?", Options: options, Right: right}
	q := store.Question{Set: "made", Name: name, Quiz: quiz}
	must(b.db.AddQuestions([]store.Question{q}))
	return q.Item()
}

func (b bench) report() reading {
	b.Helper()
	set := must(results.Load(b.Context(), b.db, nil))
	return reading{b.T, must(report.Build(b.Context(), set, "", ignore))}
}

// reading looks things up in a report.
type reading struct {
	*testing.T
	*report.Report
}

// cell finds a cell by the starts of its table's title and its column's head, and by its row's keys.
func (r reading) cell(table, row, column string) report.Cell {
	r.Helper()
	c, found := r.find(table, row, column)
	if !found {
		r.Fatalf("no cell at %q, %q, %q in\n%s", table, row, column, r.as("text"))
	}
	return c
}

func (r reading) find(table, row, column string) (report.Cell, bool) {
	for _, t := range r.Tables {
		for _, cells := range t.Rows {
			var keys []string
			for _, key := range cells[:t.Keys] {
				keys = append(keys, key.Text)
			}
			if !strings.HasPrefix(t.Title, table) || strings.Join(keys, " | ") != row {
				continue
			}
			for i, head := range t.Head {
				if strings.HasPrefix(head, column) {
					return cells[i], true
				}
			}
		}
	}
	return report.Cell{}, false
}

func (r reading) expect(table, row, column string, want float64) {
	r.Helper()
	c := r.cell(table, row, column)
	if c.Value == nil || math.Abs(*c.Value-want) > 1e-9 {
		r.Errorf("%s, %s, %s is %s, want %.4f", table, row, column, c, want)
	}
}

func (r reading) as(format string) string {
	var out strings.Builder
	check(r.T, r.Write(&out, format))
	return out.String()
}
