package results

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"tangram-workbench/core/store"
)

// LoadWithoutCache is LoadEveryEdition by the way that reports read answers.
func LoadWithoutCache(ctx context.Context, workspace *store.Store) (*Set, error) {
	return loadEveryEdition(ctx, workspace, nil)
}

func TestACacheServesOnlyItsBuildAndOnlyWhatStoodStill(t *testing.T) {
	db, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	change := func() {
		if err := db.SaveAnswer(store.Answer{ID: "a"}); err != nil {
			t.Fatal(err)
		}
	}
	change()
	batches, err := db.Batches()
	if err != nil {
		t.Fatal(err)
	}

	dir := t.TempDir()
	for _, step := range []struct {
		build          string
		changesMidway  bool
		scorer, wanted float64
	}{
		{build: "old", scorer: 0.1, wanted: 0.1},
		{build: "old", scorer: 0.2, wanted: 0.1},
		{build: "corrected", scorer: 0.3, wanted: 0.3},
		{build: "", scorer: 0.4, wanted: 0.4},
		{build: "", scorer: 0.5, wanted: 0.5},
		{build: "new", changesMidway: true, scorer: 0.6, wanted: 0.6},
		{build: "new", scorer: 0.7, wanted: 0.7},
	} {
		got, err := cache{db, dir, step.build}.batch(batches[0], func() (*judgedBatch, error) {
			if step.changesMidway {
				change()
			}
			return &judgedBatch{Answers: []Answer{{Judgement: Judgement{Value: step.scorer}}}}, nil
		})
		if err != nil || got.Answers[0].Value != step.wanted {
			t.Fatalf("at %+v the cache gave %+v, %v", step, got, err)
		}
	}
}

func TestAProgramThatWasReplacedWhileItRanHasNoDigest(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tangram")
	install := func(code string) programFile {
		if err := os.WriteFile(path, []byte(code), 0o600); err != nil {
			t.Fatal(err)
		}
		info, _ := os.Stat(path)
		return programFile{path, info}
	}

	old := install("the old scorer")
	before := old.digest()
	after := install("the corrected scorer").digest()
	if before == "" || after == "" || before == after || old.digest() != "" {
		t.Errorf("the digests are %q and %q, and the old program now has %q", before, after, old.digest())
	}
}

func TestNoFieldOfAnAnswerEscapesTheCache(t *testing.T) {
	accountedFor := map[string]bool{
		"isJudged": true, "calls": true, "sentReasoning": true, "beforeSearch": true,
		"itemStatus": true, "detail": true, // always zero in a batch
	}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Answer]()) {
		if !field.IsExported() && !accountedFor[field.Name] {
			t.Errorf("gob leaves out the field %s, so extra must keep it", field.Name)
		}
	}
}
