package figures_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func generate(t *testing.T, options figures.GenerateOptions) []figures.Generated {
	t.Helper()
	made, err := figures.Generate(t.Context(), options, guard.NoProgress)
	check(t, err)
	return made
}

// storeWithSet returns a store whose "set" has two generated figures.
func storeWithSet(t *testing.T) *store.Store {
	s, err := store.Open(t.TempDir())
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })

	check(t, figures.AddGenerated(s, "set", "tester", generate(t, figures.GenerateOptions{Count: 2})))
	return s
}

func TestWhichFiguresAreExportable(t *testing.T) {
	flags := []fit.Flag{"odd"}
	entries := []store.Entry{
		{Name: "clean", Status: store.Unreviewed, Fingerprint: "a"},
		{Name: "odd, but accepted", Status: store.Accepted, Flags: flags, Fingerprint: "b"},
		{Name: "odd", Status: store.Unreviewed, Flags: flags, Fingerprint: "c"},
		{Name: "rejected", Status: store.Rejected, Fingerprint: "d"},
		{Name: "no pieces yet", Status: store.Unreviewed, Flags: flags},
	}

	chosen, counts := figures.Exportable(entries, false)
	want := figures.ExportCounts{Figures: 2, Rejected: 1, AwaitingReview: 2}
	if !reflect.DeepEqual(chosen, entries[:2]) || counts != want {
		t.Errorf("got %v and %+v", chosen, counts)
	}

	chosen, counts = figures.Exportable(entries, true)
	want = figures.ExportCounts{Figures: 3, Rejected: 1, AwaitingReview: 1}
	if !reflect.DeepEqual(chosen, entries[:3]) || counts != want {
		t.Errorf("with the flagged ones, got %v and %+v", chosen, counts)
	}
}

func TestAnExportKeepsTheUsersFiles(t *testing.T) {
	s := storeWithSet(t)
	dir := t.TempDir()
	notes := filepath.Join(dir, "notes.txt")

	check(t, os.WriteFile(notes, nil, 0o600))
	_, err := figures.Export(t.Context(), s, "set", files.Output{Path: dir}, false, guard.NoProgress)
	check(t, err)
	_, err = figures.Export(t.Context(), s, "set", files.Output{Path: dir}, false, guard.NoProgress)
	check(t, err)
	if _, err := os.Stat(notes); err != nil {
		t.Errorf("replacing an export: %v", err)
	}
}

func TestACancelledExportLeavesTheEarlierOne(t *testing.T) {
	s := storeWithSet(t)
	dir := t.TempDir()
	_, err := figures.Export(t.Context(), s, "set", files.Output{Path: dir}, false, guard.NoProgress)
	check(t, err)
	list := func() []string {
		top, _ := filepath.Glob(filepath.Join(dir, "*"))
		below, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
		return append(top, below...)
	}
	before := list()

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = figures.Export(ctx, s, "set", files.Output{Path: dir}, false, guard.NoProgress)
	if !errors.Is(err, context.Canceled) || !slices.Equal(list(), before) {
		t.Errorf("%v, and the files are %v", err, list())
	}
}

func TestGeneratedFiguresFollowFromTheSeed(t *testing.T) {
	options := figures.GenerateOptions{Count: 2, Seed: 7, Difficulty: "easy"}
	made := generate(t, options)
	if len(made) != 2 || made[1].ID != "easy7-00002" || !reflect.DeepEqual(made, generate(t, options)) {
		t.Fatalf("got %+v", made)
	}

	options.Seed = 8
	if slices.Equal(made[0].Pieces, generate(t, options)[0].Pieces) {
		t.Error("another seed gives the same figure")
	}

	easy := []tangram.Figure{{Pieces: made[0].Pieces}}
	for difficulty, want := range map[string]int{"easy": 1, "hard": 0, "any": 1} {
		if got := len(figures.OfDifficulty(easy, difficulty)); got != want {
			t.Errorf("%s keeps %d, want %d", difficulty, got, want)
		}
	}
}

func TestCancelledGeneratingGivesNoFigures(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()

	made, err := figures.Generate(ctx, figures.GenerateOptions{Count: 5}, func(int, int) { cancel() })
	if len(made) > 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("%d figures, %v", len(made), err)
	}
}

func TestNothingIsGeneratedIntoTheBuiltinSet(t *testing.T) {
	made := generate(t, figures.GenerateOptions{Count: 1})
	if err := figures.AddGenerated(storeWithSet(t), items.Builtin, "tester", made); err == nil {
		t.Error("the built-in set was added to")
	}
}

func TestSavedFiguresAreReadInOrderPastABadFile(t *testing.T) {
	t.Chdir(t.TempDir())
	made := generate(t, figures.GenerateOptions{Count: 2})
	check(t, figures.SaveGenerated(t.Context(), files.Output{Path: "."}, made))

	paths := []string{"fresh0-00002.json", "absent.svg", "fresh0-00001.json"}
	read, faults := figures.ReadAll(t.Context(), formats.Reader{}, paths)
	if len(read) != 2 || read[0].Name != "fresh0-00002" || read[1].Name != "fresh0-00001" {
		t.Fatalf("got %+v", read)
	}
	if !filepath.IsAbs(read[0].Origin) {
		t.Errorf("the origin is %s", read[0].Origin)
	}
	if len(faults) != 1 || !strings.Contains(faults[0].Error(), "absent.svg") {
		t.Errorf("the faults are %v", faults)
	}
}
