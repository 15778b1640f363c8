package report_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

func (b bench) freeze(protocol string) *study.Study {
	frozen := must(study.Freeze(b.db, protocol))
	check(b.T, frozen.Keep(b.db, noon))
	return frozen
}

// submitSquares stores a participant whose one trial has submissions with these IoUs.
func (b bench) submitSquares(s *study.Study, number int, ious ...float64) {
	events := []study.Event{{Kind: study.Consented}, {Kind: study.Shown, Trial: 1}}
	for _, iou := range ious {
		board := edit.NewBoard(squareAt(5 + 2*(1-iou)/(1+iou)))
		events = append(events, study.Event{Kind: study.Submitted, Trial: 1, Board: board})
	}
	events = append(events, study.Event{Kind: study.Ended, Trial: 1, Text: string(score.GaveUp)})
	who := store.Participant{ID: fmt.Sprint("p", number), Study: s.ID, Number: number, At: noon}
	check(b.T, study.Save(b.db, who, 0, events))
}

func TestPeoplesTriesAreTheirRounds(t *testing.T) {
	b := newBench(t)
	b.addFigures("made", 0, squareAt(5))
	frozen := b.freeze("name: s\nconsent: ok\nset: made\nconditions: [feedback]\nblocks: [{task: single-pos, count: 1}]")
	b.submitSquares(frozen, 1, 0.25, 0, 1)
	b.submitSquares(frozen, 2, 0.25, 0.6, 0.25)
	b.submitSquares(frozen, 3, 0.6)
	b.submitSquares(frozen, 4)

	const table = "Where the gain comes from"
	alone := b.report()
	people := alone.Set.Rows[0].Label + " | single-pos"
	if _, has := alone.find(table, people, "+ search"); has {
		t.Error("a table of people alone has a column for the search")
	}
	for round, want := range []float64{0.25, 0.25, 1} {
		a := alone.Set.Answers[0]
		if got := score.IoU(a.Item.Truth, a.BestTry(round+1)); math.Abs(got-want) > 1e-9 {
			t.Errorf("after round %d the best is %v, want %v", round+1, got, want)
		}
	}

	loop := answers.Setting{Respondent: "compat:a", Options: refine.Options{Loops: 2, Threshold: 0.9}}
	b.store(loop, frozen.Lists[0][0][0].TaskItem(), nil, scoring(0.25), scoring(1))
	beside := b.report()
	beside.expect(table, "compat:a (2 loops) | single-pos", "+ model's rounds", 0.75)

	var file bytes.Buffer
	check(t, must(beside.Set.Bundle(t.Context(), ignore)).Write(&file))
	bundled, _, err := results.ReadBundle(t.Context(), &file)
	check(t, err)

	for _, r := range []reading{alone, beside, {t, must(report.Build(t.Context(), bundled, "", ignore))}} {
		r.expect(table, people, "First answer", 1.1/4)
		r.expect(table, people, "+ people's tries", 1.1/4)
		r.expect(table, people, "Final", 2.2/4)
	}
}

func TestAStudysMethodsHaveTheNumbersOfItsReport(t *testing.T) {
	b, dir := newBench(t), t.TempDir()
	frozen := b.freeze("name: s\nconsent: ok\nconditions: [overlay, feedback]\nlists: 2\n" +
		"blocks: [{task: single-pos, count: 3}, {task: two-angle, count: 2}]")
	for r := range frozen.Rehearse(study.Rehearsal{Participants: 15}) {
		if r.Number == 3 {
			r.Ruling, r.Reason = study.Exclude, "asleep"
		}
		check(t, study.Save(b.db, r.Participant, 0, r.Events))
	}

	check(t, results.ExportStudy(b.db, frozen, files.Output{Path: dir}, false))
	draft := string(must(os.ReadFile(filepath.Join(dir, "methods.md"))))
	draft, _, _ = strings.Cut(draft, "Results without exclusions")
	cellsOf := func(start string) []string {
		lines := strings.Split(draft, "\n")
		i := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, start) })
		return strings.Split(strings.Trim(lines[i], "| "), " | ")
	}

	r := reading{t, must(report.Build(t.Context(), must(results.LoadStudy(t.Context(), b.db, frozen)), "", ignore))}
	same := func(ours string, c report.Cell) {
		t.Helper()
		if want := c.Text + " " + c.Bounds(); ours != want {
			t.Errorf("methods.md has %s where the report has %s", ours, want)
		}
	}
	for _, row := range r.Set.Rows[:2] {
		for _, task := range []string{"single-pos", "two-angle"} {
			cells := cellsOf(fmt.Sprintf("| %s | %s |", task, row.Group.Condition))
			same(cells[6], r.cell("Mean IoU", row.Label, task))
			same(cells[7], r.cell("Errors:", row.Label+" | "+task, "Solved"))
			if cells[2] != fmt.Sprint(row.Group.Counted) {
				t.Errorf("methods.md has n = %s where the report has %s", cells[2], row.Group.Headcount())
			}
			if row.Group.Condition == "feedback" {
				same(cellsOf("| " + task + " | 0.")[3], r.cell("Where the gain", row.Label+" | "+task, "+ people's tries"))
			}
		}
	}
}
