package solve

import (
	"slices"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/panels"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

type storedAttempt struct {
	by   string
	task task.Task
	x    float64 // the square belongs at 5
	aid  string
}

func TestAFigureIsMarkedByThePersonsBestAttempt(t *testing.T) {
	right := storedAttempt{"ann", task.Full, 5, "snapping"}
	wrong := storedAttempt{"ann", task.Full, 6, "snapping"}
	hinted := storedAttempt{"ann", task.Full, 5, results.AidHint}
	for _, c := range []struct {
		name      string
		attempts  []storedAttempt
		corrected bool
		want      panels.Mark
	}{
		{"none", nil, false, panels.Unsolved},
		{"wrong", []storedAttempt{wrong}, false, panels.Unsolved},
		{"right, and then anything", []storedAttempt{right, wrong, hinted}, false, panels.Solved},
		{"hinted", []storedAttempt{hinted}, false, panels.SolvedWithHelp},
		{"right after a hint", []storedAttempt{{"ann", task.Full, 6, results.AidHint}, right}, false, panels.SolvedWithHelp},
		{"another person's", []storedAttempt{wrong, {"bob", task.Full, 5, "snapping"}}, false, panels.Unsolved},
		{"one piece", []storedAttempt{{"ann", task.SinglePos, 5, "snapping"}}, false, panels.Unsolved},
		{"right only since a correction", []storedAttempt{wrong}, true, panels.Unsolved},
	} {
		db, _ := answeredWorkspace(t)
		figure, err := db.Current("set", "square")
		check(t, err)
		for _, a := range c.attempts {
			answer := answers.New(a.task.Items(figure.Truth())[0], answers.Person(a.by), store.FreePlay, time.Now())
			answer.Aids = []string{a.aid}
			gesture := edit.Gesture{Action: "move", Board: edit.NewBoard(squareAt(a.x))}
			check(t, answers.SaveGesture(db, answer, gesture, time.Now()))
		}
		if c.corrected {
			figure.Pieces = squareAt(6)
			figure.Action = "move"
			check(t, db.Revise(figure))
		}

		got := newProgress(db, answers.Person("ann")).ofFigure(t.Context(), store.Entry{Set: "set", Name: "square"})
		if got != c.want {
			t.Errorf("%s: the mark is %v, want %v", c.name, got, c.want)
		}
	}
}

func TestOnlyAPieceWhoseCentreIsOffTheCanvasIsWarnedOf(t *testing.T) {
	for want, places := range map[string][]float64{
		"":                                   {5, 9.9},
		"Its piece lies outside the canvas.": {500},
		"One of its 2 pieces lies outside the canvas.": {5, -1},
		"2 of its 3 pieces lie outside the canvas.":    {11, 5, 12},
	} {
		pieces := squareAt(0)[:0]
		for _, x := range places {
			pieces = slices.Concat(pieces, squareAt(x))
		}
		if got := offCanvasWarning(pieces); got != want {
			t.Errorf("at %v: got %q", places, got)
		}
	}
}
