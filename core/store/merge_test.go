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
	for _, s := range []*store.Store{a, b} {
		must(s.Import("set", []store.Incoming{square("both", "", 2), square("ours", "", 2), square("same", "", 2), square("theirs", "", 2)}, "ann", noon))
	}
	must(b.Import("set", []store.Incoming{square("new", "", 2)}, "bob", noon))
	for _, name := range []string{"both", "ours", "same"} {
		correct(t, a, name, 3)
	}
	correct(t, b, "both", 4)
	correct(t, b, "same", 3)
	correct(t, b, "theirs", 4)
	flagged := must(b.Current("set", "ours"))
	flagged.Action, flagged.Status = "accepted", store.Accepted
	item := task.Full.Items(must(b.Current("set", "both")).Truth())[0]
	must(0, b.Revise(flagged))
	must(0, b.SaveAnswer(store.NewAnswer(item, "person:bob", store.FreePlay, noon), store.Event{Action: "move", Data: []byte("[]")}))

	state := func(s *store.Store) (all []string) {
		for _, e := range must(s.Entries("set")) {
			all = append(all, fmt.Sprint(e.Name, " ", e.Status, " ", must(s.Current(e.Set, e.Name)).Pieces[0].Pos.X))
		}
		return all
	}
	want := []string{"both flagged 3", "new unreviewed 2", "ours unreviewed 3", "same unreviewed 3", "theirs unreviewed 4"}
	if merged := must(a.Merge(b.Dir(), "ann", noon)); !slices.Equal(merged.Conflicts, []string{"set/both"}) || !slices.Equal(state(a), want) {
		t.Errorf("got %+v and %q", merged, state(a))
	}
	answer := must(a.AnswersTo(item.ID))[0]
	if given := must(a.History("set", "both"))[answer.Revision-1]; !slices.Equal(given.Pieces, answer.Truth) || !answer.Outdated {
		t.Errorf("the answer now points at %+v", given)
	}
	if again := must(a.Merge(b.Dir(), "ann", noon)); again.Figures+again.Answers > 0 || len(must(a.Events(answer.ID))) != 1 {
		t.Errorf("merging again gave %+v", again)
	}
	if back := must(b.Merge(a.Dir(), "bob", noon)); len(back.Conflicts) > 0 || !slices.Equal(state(b), want) {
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
				must(s.Import("set", []store.Incoming{square("a", "", 2)}, "ann", noon))
			}
			r := must(both[judge].Current("set", "a"))
			r.Action, r.Status = string(verdict), verdict
			must(0, both[judge].Revise(r))
			correct(t, both[1-judge], "a", 3)
			if merged := must(both[0].Merge(both[1].Dir(), "ann", noon)); len(merged.Conflicts) != 1 || must(both[0].Entries("set"))[0].Usable() {
				t.Errorf("%s in workspace %d: %+v", verdict, judge, merged)
			}
		}
	}
}
