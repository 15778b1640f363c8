package store_test

import (
	"fmt"
	"slices"
	"testing"

	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

func TestMergingCorrections(t *testing.T) {
	a, b := open(t, t.TempDir()), open(t, t.TempDir())
	importSquares(a, "ann", "both", "ours", "same", "theirs")
	importSquares(b, "ann", "both", "ours", "same", "theirs")
	importSquares(b, "bob", "new")
	for _, name := range []string{"both", "ours", "same"} {
		correct(t, a, name, 3)
	}
	correct(t, b, "both", 4)
	correct(t, b, "same", 3)
	correct(t, b, "theirs", 4)
	review(t, b, "ours", store.Accepted)

	item := task.Full.Items(must(b.Current("set", "both")).Truth())[0]
	move := store.Event{Action: "move", Data: []byte("[]")}
	check(t, b.SaveAnswer(store.NewAnswer(item, "person:bob", store.FreePlay, noon), move))

	state := func(s *store.Store) (all []string) {
		for _, e := range must(s.Entries("set")) {
			all = append(all, fmt.Sprint(e.Name, " ", e.Status, " ", must(s.Current(e.Set, e.Name)).Pieces[0].Pos.X))
		}
		return all
	}
	want := []string{"both flagged 3", "new unreviewed 2", "ours unreviewed 3", "same unreviewed 3", "theirs unreviewed 4"}

	merged := must(a.Merge(b.Dir(), "ann", noon))
	if !slices.Equal(merged.Conflicts, []string{"set/both"}) || !slices.Equal(state(a), want) {
		t.Errorf("got %+v and %q", merged, state(a))
	}

	answer := must(a.AnswersTo(item.ID))[0]
	given := must(a.History("set", "both"))[answer.Revision-1]
	if !slices.Equal(given.Pieces, answer.Truth) || !answer.Outdated {
		t.Errorf("the answer points at %+v", given)
	}

	again := must(a.Merge(b.Dir(), "ann", noon))
	if again.Figures+again.Answers > 0 || len(must(a.Events(answer.ID))) != 1 {
		t.Errorf("merging again gave %+v", again)
	}

	back := must(b.Merge(a.Dir(), "bob", noon))
	if len(back.Conflicts) > 0 || !slices.Equal(state(b), want) {
		t.Errorf("merging back gave %+v and %q", back, state(b))
	}

	for _, path := range []string{a.Dir(), t.TempDir()} {
		if _, err := a.Merge(path, "ann", noon); err == nil {
			t.Errorf("%s was merged", path)
		}
	}
}

func TestACorrectionDoesNotClearAnotherPersonsVerdict(t *testing.T) {
	for _, verdict := range []store.Status{store.Rejected, store.Flagged} {
		for judge := range 2 {
			both := []*store.Store{open(t, t.TempDir()), open(t, t.TempDir())}
			for _, s := range both {
				importSquares(s, "ann", "a")
			}
			review(t, both[judge], "a", verdict)
			correct(t, both[1-judge], "a", 3)

			merged := must(both[0].Merge(both[1].Dir(), "ann", noon))
			if len(merged.Conflicts) != 1 || must(both[0].Entries("set"))[0].Usable() {
				t.Errorf("%s in workspace %d: %+v", verdict, judge, merged)
			}
		}
	}
}
