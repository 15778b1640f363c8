package results_test

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

func cacheFiles(db *store.Store) []string {
	return must(filepath.Glob(filepath.Join(db.Dir(), "cache", "*", "*")))
}

// rewrittenBy returns how many of the cache's files something adds or replaces.
func rewrittenBy(t *testing.T, db *store.Store, do func()) int {
	for _, path := range cacheFiles(db) {
		check(t, os.Chtimes(path, noon, noon))
	}
	do()
	isKept := func(path string) bool { return must(os.Stat(path)).ModTime().Equal(noon) }
	return len(slices.DeleteFunc(cacheFiles(db), isKept))
}

// expectAsFresh compares every field of a fresh set with those of two through the cache, of which the second must
// find all that it needs there. It returns the fresh set, and how many batches the first had to judge.
func expectAsFresh(t *testing.T, db *store.Store) (fresh *results.Set, judged int) {
	t.Helper()
	fresh = must(results.LoadWithoutCache(t.Context(), db))
	compare := func() {
		got := must(results.LoadEveryEdition(t.Context(), db))
		if !reflect.DeepEqual(got, fresh) {
			t.Fatalf("the set is not the fresh one: %s", firstDifference(got, fresh))
		}
	}

	judged = rewrittenBy(t, db, compare)
	if again := rewrittenBy(t, db, compare); again > 0 {
		t.Fatalf("%d batches were judged again, though nothing had changed", again)
	}
	return fresh, judged
}

func firstDifference(got, want *results.Set) string {
	for i := range min(len(got.Answers), len(want.Answers)) {
		a, b := *got.Answers[i], *want.Answers[i]
		a.Item, a.By, b.Item, b.By = nil, nil, nil, nil
		if !reflect.DeepEqual(a, b) {
			return fmt.Sprintf("an answer is\n%#v, want\n%#v", a, b)
		}
	}
	return fmt.Sprintf("it has %d answers for %d, or other items, rows or notes", len(got.Answers), len(want.Answers))
}

func execute(t *testing.T, db *store.Store, statement string) {
	t.Helper()
	outside := must(sql.Open("sqlite", filepath.Join(db.Dir(), "workspace.db")))
	defer outside.Close()
	must(outside.ExecContext(t.Context(), statement))
}

// answerInEveryWay stores answers that have all that a judged one can: rounds, a search, corners and another frame.
func answerInEveryWay(t *testing.T, db *store.Store, item task.Item) {
	thought := replyAt(6)
	thought.Reasoning, thought.Rejected, thought.Temperature = "high", []string{"top_p"}, new(0.0)
	first := refine.Read(item, thought, refine.Options{})
	searched := refine.Step{Stage: refine.BySearch, Outcome: score.Answered, Pieces: squareAt(5.1), IoU: 0.9, Reward: 0.9}
	commit(t, db, answers.Setting{Respondent: "compat:m", Options: refine.Options{Loops: 2, Search: true}},
		item, nil, first, searched)

	inCorners := answers.SingleReply("compat:m")
	inCorners.Form = task.CornersForm
	first.Drawn = []geom.Polygon{{geom.Pt(5, 4), geom.Pt(8, 4), geom.Pt(8, 6), geom.Pt(5, 6)}}
	commit(t, db, inCorners, item, nil, first)

	inUnits := squareAt(0.5)
	inUnits[0].Pos.Y = 0.5
	reply(t, db, "compat:units", item, model.Reply{Text: item.Task.Format(inUnits)})
	reply(t, db, "compat:mute", item, model.Reply{Text: "I cannot say."})
	commit(t, db, answers.SingleReply("compat:late"), item, errors.New("no server"))
}

func TestTheCacheNeverGivesAnotherSetThanAFreshLoad(t *testing.T) {
	db := newWorkspace(t)
	frozen := squareStudy(t, db, "")
	figure := must(db.Current("squares", "main"))
	item := task.SinglePos.Items(figure.Truth())[0]
	question := addQuestion(db, "picture/1", threeOptions)
	who := store.Participant{ID: "participant-1", Study: frozen.ID, Number: 1, At: noon}

	reply(t, db, "compat:m", question.Item(), model.Reply{Text: "B"})
	answerInEveryWay(t, db, item)
	runMock(db, 0, manyItems(db, 210)) // these reach into a second batch

	play := func(x float64, aids ...string) {
		attempt := answers.New(item, answers.Person("tester"), store.FreePlay, noon)
		attempt.Aids = aids
		check(t, answers.SaveGesture(db, attempt, edit.Gesture{Action: "move", Board: edit.NewBoard(squareAt(x))}, noon))
	}
	changes := []struct {
		name   string
		make   func()
		judged int
	}{
		{"the first load", func() {}, 2},
		{"a new answer", func() { reply(t, db, "compat:new", item, replyAt(6)) }, 1},
		{"a failed call mended", func() { reply(t, db, "compat:late", item, replyAt(5.5)) }, 1},
		{"free play with help", func() { play(5, results.AidHint) }, 1},
		{"free play after help", func() { play(6) }, 1},
		{"a truth that differs in its last digits", func() {
			twin := item
			twin.Truth = squareAt(5 + 1e-8)
			reply(t, db, "compat:twin", twin, replyAt(6))
		}, 1},
		{"a participant", func() { enrol(t, db, frozen, who, shifted(0.5)) }, 0},
		{"an exclusion", func() {
			who.Ruling, who.Reason, who.RuledAt = study.Exclude, "asleep", noon
			check(t, db.SaveParticipant(who, 0))
		}, 0},
		{"a withdrawal", func() { check(t, db.Withdraw(who.ID)) }, 0},
		{"a corrected figure", func() {
			figure.Pieces = squareAt(5.5)
			check(t, db.Revise(figure))
		}, 0},
		{"an answer to the old edition", func() { reply(t, db, "compat:slow", item, replyAt(6)) }, 1},
		{"the correction undone", func() {
			figure = must(db.Current("squares", "main"))
			figure.Pieces = squareAt(5)
			check(t, db.Revise(figure))
		}, 0},
		{"a rejected figure", func() {
			figure = must(db.Current("squares", "main"))
			figure.Status = store.Rejected
			check(t, db.Revise(figure))
		}, 0},
		{"a corrected question", func() {
			question.Right = "A"
			check(t, db.Rule(question, "tester", noon))
		}, 2},
		{"a dropped question", func() {
			question.Dropped = true
			check(t, db.Rule(question, "tester", noon.Add(time.Hour)))
		}, 2},
		{"a merge", func() { must(db.Merge(fourAnswers(t).Dir(), "tester", noon)) }, 1},
		{"an answer edited in SQL", func() { execute(t, db, `UPDATE answers SET pieces = truth WHERE rowid = 9`) }, 1},
		{"a step edited in SQL", func() {
			execute(t, db, `UPDATE events SET data = json_set(data, '$.ms', 7) WHERE id = 9`)
		}, 1},
		{"a step deleted in SQL", func() { execute(t, db, `DELETE FROM events WHERE id = 9`) }, 1},
		{"a setting edited in SQL", func() {
			execute(t, db, `UPDATE conditions SET data = json_set(data, '$.loops', 3)`)
		}, 2},
	}

	var before *results.Set
	for _, change := range changes {
		t.Log(change.name)
		change.make()
		after, judged := expectAsFresh(t, db)
		if judged != change.judged {
			t.Errorf("after %s, %d batches were judged, want %d", change.name, judged, change.judged)
		}
		if reflect.DeepEqual(before, after) {
			t.Errorf("%s changed no result, and so tests nothing", change.name)
		}
		before = after
	}
}

func TestADamagedCacheOnlyCostsTime(t *testing.T) {
	db := fourAnswers(t)
	expectAsFresh(t, db)
	path := cacheFiles(db)[0]
	whole := must(os.ReadFile(path))

	other := newWorkspace(t)
	reply(t, other, "compat:m", squareItem("a"), replyAt(7))
	expectAsFresh(t, other)

	damaged := [][]byte{nil, whole[:10], whole[:len(whole)-1], must(os.ReadFile(cacheFiles(other)[0]))}
	for at := 0; at < len(whole); at += len(whole) / 20 {
		flipped := bytes.Clone(whole)
		flipped[at] ^= 1
		damaged = append(damaged, flipped)
	}
	for i, content := range damaged {
		check(t, os.WriteFile(path, content, 0o600))
		if _, judged := expectAsFresh(t, db); judged != 1 {
			t.Errorf("damage %d went unnoticed", i)
		}
	}

	folder := filepath.Join(db.Dir(), "cache")
	check(t, os.RemoveAll(folder))
	check(t, os.WriteFile(folder, nil, 0o600)) // so that nothing can be written there
	expectAsFresh(t, db)

	execute(t, db, `DROP TABLE stamps`)
	expectAsFresh(t, db)
}

func TestTheCacheHoldsNothingOfPeople(t *testing.T) {
	db := fourAnswers(t)
	frozen := squareStudy(t, db, "")
	expectAsFresh(t, db)
	before := must(os.ReadFile(cacheFiles(db)[0]))

	enrol(t, db, frozen, store.Participant{ID: "participant-1", Number: 1}, shifted(0.5))
	check(t, os.RemoveAll(filepath.Join(db.Dir(), "cache")))
	set, _ := expectAsFresh(t, db)
	if len(set.Answers) != 6 || !bytes.Equal(before, must(os.ReadFile(cacheFiles(db)[0]))) {
		t.Errorf("a participant's trial must be among the %d answers, and leave the cache as it was", len(set.Answers))
	}

	check(t, db.SaveAnswer(answers.New(squareItem("a"), answers.Person("annabel"), store.FreePlay, noon)))
	expectAsFresh(t, db)
	if bytes.Contains(must(os.ReadFile(cacheFiles(db)[0])), []byte("annabel")) {
		t.Error("the cache names a person who played")
	}
}
