package items_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newStore(t *testing.T) *store.Store {
	s, err := store.Open(t.TempDir())
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// addFigures adds a square with a triangle against its side under each name.
func addFigures(t *testing.T, s *store.Store, set string, names ...string) {
	pieces := []tangram.Piece{
		{Kind: tangram.Square, Pos: geom.Pt(5, 5), Size: 2},
		{Kind: tangram.SmallTriangle, Pos: geom.Pt(6+2.0/3, 5+1.0/3), Size: 2},
	}
	var incoming []store.Incoming
	for _, name := range names {
		incoming = append(incoming, store.Incoming{Name: name, Origin: name, Figure: fit.Figure{Pieces: pieces}})
	}
	_, err := s.Import(set, incoming, "tester", time.Now())
	check(t, err)

	var accepted []store.Revision
	for _, name := range names {
		r, err := s.Current(set, name)
		check(t, err)
		r.Status = store.Accepted
		accepted = append(accepted, r)
	}
	check(t, s.Revise(accepted...))
}

func question(name string) store.Question {
	quiz := task.Quiz{Form: task.Letter, Text: name + "?", Options: []string{"x", "y"}, Right: "A"}
	return store.Question{Set: "quiz", Name: "image/" + name, Quiz: quiz}
}

// addQuestions adds three whose file said A: one is "kept", one "corrected" to B, and one "dropped".
func addQuestions(t *testing.T, s *store.Store) {
	_, err := s.AddQuestions([]store.Question{question("kept"), question("corrected"), question("dropped")})
	check(t, err)

	corrected := question("corrected")
	corrected.Right = "B"
	check(t, s.Rule(corrected, "tester", time.Now()))
	dropped := question("dropped")
	dropped.Dropped = true
	check(t, s.Rule(dropped, "tester", time.Now()))
}

func TestAnItemIsFoundByItsID(t *testing.T) {
	s := newStore(t)
	addFigures(t, s, "set", "cat")
	addQuestions(t, s)
	finder := items.NewFinder(s)

	held := []string{"set/cat/full", "set/cat/single-pos/2", "set/cat/full@mirrored", "quiz/image/choice/kept"}
	for _, id := range held {
		if it, err := finder.ByID(id); err != nil || it.ID != id {
			t.Errorf("%s: got %q, %v", id, it.ID, err)
		}
	}
	for _, id := range []string{"set/cat/single-pos/3", "set/dog/full", "other/cat/full", "set/cat/full@shuffled", ""} {
		if it, err := finder.ByID(id); err == nil {
			t.Errorf("%q: got %s", id, it.ID)
		}
	}
}

func TestAStemSettlesWhatThePapersModeLeavesOut(t *testing.T) {
	s := newStore(t)
	addFigures(t, s, "set", "cat")
	finder := items.NewFinder(s)

	for _, c := range []struct{ stem, mode, want string }{
		{"cat_1", "pos", "set/cat/single-pos/1"},
		{"cat_2", "single_angle", "set/cat/single-angle/2"},
		{"cat_1", "all", "set/cat/single-all/1"},
		{"cat_1+2", "all", "set/cat/two-all/1+2"},
		{"cat", "all", "set/cat/full"},
		{"cat", "pos", ""},
		{"cat_3", "pos", ""},
	} {
		it, err := finder.ByStem("set", c.stem, c.mode)
		if it.ID != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%+v: got %q, %v", c, it.ID, err)
		}
	}
}

func TestDroppedQuestionsAreCountedAndLeftOut(t *testing.T) {
	s := newStore(t)
	addQuestions(t, s)

	usable, dropped, err := items.Questions(s, "quiz", task.Choice)
	if err != nil || len(usable) != 2 || dropped != 1 {
		t.Errorf("%d usable and %d dropped, %v", len(usable), dropped, err)
	}
	usable, dropped, err = items.Questions(s, "quiz", task.Polygons)
	if err != nil || len(usable) != 0 || dropped != 0 {
		t.Errorf("for another task, %d usable and %d dropped, %v", len(usable), dropped, err)
	}
}

func TestLabelsGiveAQuestionItsAnswerAsItStands(t *testing.T) {
	s := newStore(t)
	addQuestions(t, s)
	labels, err := items.LoadLabels(s)
	check(t, err)

	for _, want := range []struct {
		name, right string
		status      items.Status
	}{
		{"kept", "A", items.Current},
		{"corrected", "B", items.Current},
		{"dropped", "A", items.Dropped},
		{"from-elsewhere", "A", items.Current},
	} {
		it, status := labels.Apply(question(want.name).Item())
		if it.Quiz.Right != want.right || status != want.status {
			t.Errorf("%+v: got %s and status %d", want, it.Quiz.Right, status)
		}
	}

	orphan := store.Answer{Item: "quiz/image/choice/gone", Task: task.Choice}
	if _, status := labels.ItemOf(orphan); status != items.Unknown {
		t.Errorf("a question of which only the id is left has the status %d", status)
	}
}

func TestASmallPoolIsFilledUpWithTheBuiltinFigures(t *testing.T) {
	s := newStore(t)
	addFigures(t, s, items.Builtin, "swan")
	addFigures(t, s, "set", "cat", "dog")

	for _, c := range []struct {
		set    string
		wanted int
		ids    []string
	}{
		{"set", 1, []string{"set/cat", "set/dog"}},
		{"set", 2, []string{"set/cat", "set/dog", "builtin/swan"}}, // an item's own figure is no example for it
		{items.Builtin, 5, []string{"builtin/swan"}},
	} {
		pool, err := items.Pool(s, c.set, c.wanted)
		check(t, err)

		var ids []string
		for _, figure := range pool {
			ids = append(ids, figure.ID())
		}
		if !slices.Equal(ids, c.ids) {
			t.Errorf("%+v: got %v", c, ids)
		}
	}
}

func TestALargePoolIsThinnedEvenly(t *testing.T) {
	s := newStore(t)
	var names []string
	for i := range 1000 {
		names = append(names, fmt.Sprintf("%03d", i))
	}
	addFigures(t, s, "set", names...)

	pool, err := items.Pool(s, "set", 15)
	if err != nil || len(pool) != 500 {
		t.Fatalf("%d figures, %v", len(pool), err)
	}
	if pool[1].Name != "002" || pool[499].Name != "998" {
		t.Errorf("the second is %s, and the last %s", pool[1].Name, pool[499].Name)
	}
}
