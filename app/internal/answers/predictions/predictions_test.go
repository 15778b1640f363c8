package predictions_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/predictions"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newWorkspace(t *testing.T) *store.Store {
	t.Helper()
	s, err := workspace.Open(t.TempDir())
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

// write returns the path of a new file in a folder.
func write(t *testing.T, dir, name string, lines ...string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	check(t, os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600))
	return path
}

func source(paths ...string) predictions.Source {
	return predictions.Source{Paths: paths, Name: " paper ", Set: "builtin"}
}

func importFrom(t *testing.T, s *store.Store, paths ...string) predictions.Imported {
	t.Helper()
	done, err := predictions.Import(t.Context(), s, source(paths...))
	check(t, err)
	return done
}

// wantAnswers takes each as "FIGURE TASK REPEAT OUTCOME", and then its letter or its first piece's position.
func wantAnswers(t *testing.T, s *store.Store, want ...string) {
	t.Helper()
	var got []string
	for a, err := range s.Answers() {
		check(t, err)
		text := fmt.Sprintf("%s %s %d %s %s", a.Figure, a.Task, a.Repeat, a.Outcome, a.Said)
		if len(a.Pieces) > 0 {
			text += fmt.Sprintf("%g,%g", a.Pieces[0].Pos.X, a.Pieces[0].Pos.Y)
		}
		got = append(got, strings.TrimSpace(text))
	}

	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func wantFaults(t *testing.T, done predictions.Imported, want ...string) {
	t.Helper()
	holds := func(fault error, words string) bool { return strings.Contains(fault.Error(), words) }
	if !slices.EqualFunc(done.Faults, want, holds) {
		t.Errorf("got faults %q, want %q", done.Faults, want)
	}
}

func TestAFolderHasAFileForEachItem(t *testing.T) {
	s := newWorkspace(t)
	dir := t.TempDir()
	write(t, dir, "cat_1_pred_pos.json", `{"pos": [1, 2]}`)
	write(t, dir, "cat_1~~2_pred_single_pos.json", `{"pos": [3, 4]}`)
	write(t, dir, "dog_2_pred_angle.json", `no idea`)
	write(t, dir, "unicorn_1_pred_pos.json", `{"pos": [1, 2]}`)
	write(t, dir, "renamed_pred_pos.json",
		`{"item": "builtin/swan/single-pos/1", "pieces": [{"pos": [5, 6]}], "score": {"pieces": [{"pos": [0, 0]}]}}`)
	write(t, dir, "._cat_1_pred_pos.json", `a file system's own`)
	write(t, dir, "notes.txt", `not a prediction`)

	done := importFrom(t, s, dir)
	wantFaults(t, done, `no usable item with the stem "unicorn_1"`)
	wantAnswers(t, s,
		"cat single-pos 0 answered 1,2",
		"cat single-pos 1 answered 3,4",
		"dog single-angle 0 unparseable",
		"swan single-pos 0 answered 5,6",
	)

	const want = "imported:paper: 4 answers, of which 1 is unparseable and 0 failed; 1 could not be imported. " +
		"Repeats of an item, which count by their mean: 1."
	if done.String() != want {
		t.Errorf("got %q", done)
	}
}

func TestATablesFaultyRowsAreLeftOutAndAFailureCanBeMended(t *testing.T) {
	s := newWorkspace(t)
	dir := t.TempDir()
	done := importFrom(t, s, write(t, dir, "first.jsonl",
		`{"item": "builtin/cat/single-pos/1", "answer": {"pos": [1, 2]}}`,
		`{"item": "builtin/cat/single-pos/8", "answer": {"pos": [1, 2]}}`,
		`{"item": "builtin/cat/single-pos/2"}`,
		`{"id": "builtin/dog/single-pos/1", "reply": "x", "outcome": "failed"}`,
	))
	wantFaults(t, done, `line 2: the workspace has no usable item`, `line 3: expected "item" and "answer"`)
	wantAnswers(t, s, "cat single-pos 0 answered 1,2", "dog single-pos 0 failed")
	if row := done.Rows[0]; row.Failed != 1 || row.Unparseable != 0 {
		t.Errorf("got %q", done)
	}

	importFrom(t, s, write(t, dir, "second.csv", "item,prediction", `builtin/dog/single-pos/1,"pos: (7, 8)"`))
	wantAnswers(t, s, "cat single-pos 0 answered 1,2", "dog single-pos 0 answered 7,8")
}

// The right answer to the question about this image is D.
func TestAResultFilesJudgeCountsOnlyWhereTheRulesFindNoAnswer(t *testing.T) {
	const question = "Which outline can be made from all the pieces at the top? " +
		"They may be turned and flipped, and must not overlap."
	row := func(question, rest string) string {
		const format = `{"image": "pieces0-002.png", "question": %q, "choices": ["A", "B", "C", "D"], %s}`
		return fmt.Sprintf(format, question, rest)
	}

	s := newWorkspace(t)
	done := importFrom(t, s, write(t, t.TempDir(), "results.jsonl",
		row(question, `"predict": "B", "check": true`),
		row(question, `"predict": "the last one", "check": true`),
		row(question, `"predict": "the last one", "check": false`),
		row(question, `"predict": null`),
		row("Another question?", `"predict": "A"`),
	))
	wantFaults(t, done, "import the questions first")
	wantAnswers(t, s,
		"pieces0-002.png choice 0 answered B",
		"pieces0-002.png choice 1 answered D",
		"pieces0-002.png choice 2 unparseable",
		"pieces0-002.png choice 3 failed",
	)
}

func TestAnImportThatCannotGoOnStoresNothing(t *testing.T) {
	s := newWorkspace(t)
	dir := t.TempDir()
	wantFaults(t, importFrom(t, s, dir, filepath.Join(dir, "absent")), "holds no predictions", "absent")

	from := source(write(t, dir, "cat_1_pred_pos.json", `{"pos": [1, 2]}`))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := predictions.Import(cancelled, s, from); !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancellation: %v", err)
	}

	from.Name = " "
	if _, err := predictions.Import(t.Context(), s, from); err == nil {
		t.Error("a respondent without a name was accepted")
	}
	wantAnswers(t, s)
}
