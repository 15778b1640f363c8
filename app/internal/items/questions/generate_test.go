package questions_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items/questions"
)

func TestEachRoundOfOutlinesHasEveryLetterRightOnce(t *testing.T) {
	made, err := questions.GenerateOutlines(t.Context(), 8, 1, guard.NoProgress)
	if err != nil || len(made) != 8 {
		t.Fatalf("%d questions, %v", len(made), err)
	}

	for round, pieces := range []string{"3 pieces", "4 pieces"} {
		var letters []string
		for _, q := range made[4*round : 4*round+4] {
			letters = append(letters, q.Answer)
			if q.Subcategory != pieces {
				t.Errorf("%s has %s, want %s", q.File, q.Subcategory, pieces)
			}
		}
		if !slices.Equal(slices.Sorted(slices.Values(letters)), []string{"A", "B", "C", "D"}) {
			t.Errorf("round %d has the answers %v", round+1, letters)
		}
	}
}

func TestCancelledGeneratingGivesNoOutlines(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()

	made, err := questions.GenerateOutlines(ctx, 4, 1, func(int, int) { cancel() })
	if len(made) > 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("%d questions, %v", len(made), err)
	}
}

func TestGeneratedQuestionsAreTheSameAsTheirFiles(t *testing.T) {
	s := inNewFolder(t)
	outlines, err := questions.GenerateOutlines(t.Context(), 2, 1, guard.NoProgress)
	check(t, err)
	check(t, questions.AddOutlines(s, "set", outlines))
	check(t, questions.SaveOutlines(files.Output{Path: "made"}, outlines))
	polygons := questions.Polygons{Count: 3, Seed: 1, Set: "set", Dir: "made"}
	check(t, polygons.Generate(t.Context(), s, guard.NoProgress))

	imported := importPath(t, s, "made", "set")
	if imported.Added != 0 || imported.Known != 2+3*6 || len(imported.Faults) > 0 {
		t.Errorf("got %+v", imported)
	}
}

func TestOneSetTakesSeveralBatchesOfPolygons(t *testing.T) {
	s := inNewFolder(t)
	for _, batch := range []questions.Polygons{
		{Count: 1, Set: "set"},
		{Count: 1, Set: "set", Seed: 1},
		{Count: 1, Set: "set", Balanced: true},
		{Count: 1, Set: "set"}, // again
	} {
		check(t, batch.Generate(t.Context(), s, guard.NoProgress))
	}

	if got := len(questionsOf(t, s, "set")); got != 3*6 {
		t.Errorf("the set has %d questions", got)
	}
}
