package store_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

func aSet(name string) store.Thing  { return store.Thing{Kind: store.SetKind, ID: name} }
func aFigure(id string) store.Thing { return store.Thing{Kind: store.FigureKind, ID: id} }
func aRun(id string) store.Thing    { return store.Thing{Kind: store.RunKind, ID: id} }

func minutesPastNoon(n int) time.Time { return noon.Add(time.Duration(n) * time.Minute) }

// withSquares opens a workspace that has some figures in "set".
func withSquares(t *testing.T, names ...string) *store.Store {
	s := open(t, t.TempDir())
	importSquares(s, "ann", names...)
	return s
}

// wantShelf checks the figures as people see them, and then the ids of what is in the trash.
func wantShelf(t *testing.T, s *store.Store, want string) {
	t.Helper()
	var shown, trashed []string
	for _, e := range must(s.Entries("")) {
		shown = append(shown, e.InSet+"/"+e.Title)
	}
	for _, thing := range must(s.Trash()) {
		trashed = append(trashed, thing.ID)
	}
	slices.Sort(trashed)

	if got := strings.TrimSpace(strings.Join(shown, " ") + " | " + strings.Join(trashed, " ")); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHousekeepingOfFigures(t *testing.T) {
	type change func(*store.Store) error
	rename := func(thing store.Thing, name string) change {
		return func(s *store.Store) error { return s.Rename(name, noon, thing) }
	}
	move := func(id, set string) change {
		return func(s *store.Store) error { return s.Move(set, noon, aFigure(id)) }
	}
	remove := func(thing store.Thing) change { return func(s *store.Store) error { return s.Remove(noon, thing) } }
	restore := func(thing store.Thing) change { return func(s *store.Store) error { return s.Restore(noon, thing) } }
	add := func(set, name string) change {
		return func(s *store.Store) error {
			_, err := s.Import(set, []store.Incoming{square(name, "", 2)}, "ann", noon)
			return err
		}
	}
	empty := func(s *store.Store) error {
		_, err := s.EmptyTrash(nil)
		return err
	}
	set, a, b := aSet("set"), aFigure("set/a"), aFigure("set/b")

	for _, c := range []struct {
		name    string
		changes []change
		want    string
	}{
		{"renames", []change{rename(set, "x"), rename(aSet("x"), "y"), rename(a, "z")}, "y/b y/z |"},
		{"back to the first name", []change{rename(set, "x"), rename(aSet("x"), "set")}, "set/a set/b |"},
		{"import by any name", []change{rename(set, "x"), add("x", "c"), add("set", "d")}, "x/a x/b x/c x/d |"},
		{"move onto a name", []change{add("new", "a"), move("set/a", "new")}, "new/a new/a~2 set/b |"},
		{"removal follows a move", []change{move("set/a", "new"), remove(set)}, "new/a | set"},
		{"a moved figure goes with its set", []change{move("set/a", "new"), remove(aSet("new"))}, "set/b | new"},
		{"an earlier removal stays", []change{remove(a), remove(set), restore(set)}, "set/b | set/a"},
		{"one figure of a set", []change{remove(set), restore(a)}, "set/a | set"},
		{"import into the trash", []change{remove(set), add("set", "a"), add("set", "c")}, "set/a set/c | set"},
		{"and restore the rest", []change{remove(set), add("set", "c"), restore(set)}, "set/a set/b set/c |"},
		{"move into the trash", []change{add("new", "c"), remove(set), move("new/c", "set")}, "set/c | set"},
		{"restore onto a name", []change{remove(a), rename(b, "a"), restore(a)}, "set/a set/a~2 |"},
		{"import after erasing", []change{rename(set, "x"), remove(set), empty, add("set", "a")}, "set/a |"},
		{"an erased set's name", []change{add("new", "c"), remove(set), empty, rename(aSet("new"), "set")}, "set/c |"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := withSquares(t, "a", "b")
			for _, change := range c.changes {
				check(t, change(s))
			}
			wantShelf(t, s, c.want)
		})
	}
}

func TestARenamedFigureKeepsItsNameAgainstANewcomerAndItsPlaceInDraws(t *testing.T) {
	s := withSquares(t, "a", "b")
	check(t, s.Rename("c", noon, aFigure("set/a")))
	importSquares(s, "ann", "c")
	for _, name := range []string{"a", "b", "c"} {
		r := must(s.Current("set", name))
		r.Status = store.Accepted
		check(t, s.Revise(r))
	}

	figures, _, err := s.Figures("set")
	check(t, err)
	var got []string
	for _, f := range figures {
		got = append(got, f.ID()+" as "+f.Title())
	}
	if want := []string{"set/a as c", "set/b as b", "set/c as c~2"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestASetCannotTakeAnothersName(t *testing.T) {
	s := withSquares(t, "a")
	for _, set := range []string{"old", "trashed", "other"} {
		must(s.Import(set, []store.Incoming{square("a", "", 2)}, "ann", noon))
	}
	check(t, s.Rename("new", noon, aSet("old")))
	check(t, s.Remove(noon, aSet("trashed")))

	for name, reason := range map[string]string{
		"old": "former name", "new": "another set", "other": "another set", "trashed": "in the trash", "a/b": "slash",
	} {
		if err := s.Rename(name, noon, aSet("set")); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	wantShelf(t, s, "new/a other/a set/a | trashed")
}

func TestHousekeepingTravelsByMerges(t *testing.T) {
	set, a := aSet("set"), aFigure("set/a")
	for _, c := range []struct {
		name string
		do   func(t *testing.T, ours, theirs *store.Store)
		want string
	}{
		{"our removal stands", func(t *testing.T, ours, theirs *store.Store) {
			importSquares(theirs, "bob", "c")
			check(t, ours.Remove(noon, set))
		}, "| set"},
		{"and after emptying", func(t *testing.T, ours, _ *store.Store) {
			check(t, ours.Remove(noon, a))
			must(ours.EmptyTrash(nil))
		}, "set/b | set/a"},
		{"and after the set is used again", func(t *testing.T, ours, _ *store.Store) {
			check(t, ours.Remove(noon, set))
			must(ours.EmptyTrash(nil))
			importSquares(ours, "ann", "c")
			check(t, errors.Join(ours.Remove(noon, set), ours.Restore(noon, set)))
		}, "set/c | set"},
		{"and against their move", func(t *testing.T, ours, theirs *store.Store) {
			check(t, errors.Join(ours.Remove(noon, set), theirs.Move("new", minutesPastNoon(5), a)))
		}, "| set set/a"},
		{"their emptying erases nothing", func(t *testing.T, _, theirs *store.Store) {
			check(t, theirs.Remove(noon, a))
			must(theirs.EmptyTrash(nil))
		}, "set/b | set/a"},
		{"a restore wins, with a slow clock too", func(t *testing.T, ours, theirs *store.Store) {
			check(t, ours.Remove(minutesPastNoon(60), set))
			must(theirs.Merge(ours.Dir(), "bob", noon))
			check(t, theirs.Restore(noon, set))
		}, "set/a set/b |"},
		{"the latest name wins", func(t *testing.T, ours, theirs *store.Store) {
			check(t, errors.Join(
				ours.Rename("early", minutesPastNoon(1), set), theirs.Rename("late", minutesPastNoon(2), set),
				theirs.Rename("early", minutesPastNoon(3), a), ours.Rename("late", minutesPastNoon(4), a),
			))
		}, "late/b late/late |"},
		{"two sets want one name", func(t *testing.T, ours, theirs *store.Store) {
			must(theirs.Import("x", []store.Incoming{square("c", "", 2)}, "bob", noon))
			check(t, ours.Rename("x", noon, set))
		}, "x/c x~2/a x~2/b |"},
	} {
		t.Run(c.name, func(t *testing.T) {
			ours, theirs := withSquares(t, "a", "b"), withSquares(t, "a", "b")
			c.do(t, ours, theirs)
			must(ours.Merge(theirs.Dir(), "ann", noon))
			wantShelf(t, ours, c.want)

			version := must(ours.Version())
			again := must(ours.Merge(theirs.Dir(), "ann", noon))
			if must(ours.Version()) != version || len(again.Removed)+len(again.Restored)+again.Relabelled > 0 {
				t.Errorf("a second merge did something: %+v", again)
			}
		})
	}
}

// answerTo stores an answer to a figure of "set", for which the run "first" has paid.
func answerTo(t *testing.T, s *store.Store, name string) string {
	a := store.NewAnswer(task.Full.Items(must(s.Current("set", name)).Truth())[0], "compat:m", "run", noon)
	a.Setting = "setting"
	reply := store.Reply{Key: a.ID, Run: "first", Cost: 0.25, Data: []byte(`{}`)}
	step := store.Event{Action: "step", Data: fmt.Appendf(nil, `{"reply":{"key":%q}}`, a.ID)}
	check(t, s.Commit([]store.Reply{reply}, []store.Whole{{Answer: a, Events: []store.Event{step}}}))
	return a.ID
}

func saveRun(t *testing.T, s *store.Store, id string, answers ...string) {
	check(t, s.SaveRun(store.Run{ID: id, At: noon, Data: []byte(`{}`)}, nil, answers))
}

func TestEmptyingErasesOnlyWhatNothingNeeds(t *testing.T) {
	s := withSquares(t, "shared", "own", "replaced", "studied")
	shared, own, replaced := answerTo(t, s, "shared"), answerTo(t, s, "own"), answerTo(t, s, "replaced")
	saveRun(t, s, "first", shared, own, replaced)
	saveRun(t, s, "first", shared, own)
	saveRun(t, s, "second", shared)

	d := must(s.Dependents(aRun("first")))
	if len(d.Answers) != 2 || d.Answers[shared] || d.Replies != 3 || d.Cost != 0.75 {
		t.Errorf("the run's dependents are %+v", d)
	}
	d = must(s.Dependents(aFigure("set/shared")))
	if len(d.Answers) != 1 || len(d.Runs) != 2 || d.Replies != 1 {
		t.Errorf("the figure's dependents are %+v", d)
	}
	check(t, s.Remove(noon, aRun("first"), aSet("set")))

	needed := map[store.Thing]bool{aFigure("set/studied"): true}
	want := fmt.Sprint(store.Erasure{
		Figures: 2, Runs: 1, Answers: 2, Replies: 2, Cost: 0.5, KeptFigures: 2, KeptFor: []string{"second"},
	})
	if got := fmt.Sprint(must(s.RehearseEmptying(needed))); got != want || must(s.Reply(own)) == nil {
		t.Errorf("a rehearsal gives %s, or erases a reply", got)
	}
	if got := fmt.Sprint(must(s.EmptyTrash(needed))); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if must(s.Reply(own)) != nil || must(s.Reply(shared)) == nil {
		t.Error("the wrong replies are kept")
	}

	check(t, s.Restore(noon, aSet("set")))
	wantShelf(t, s, "set/shared set/studied |")
	if kept := must(s.AnswersTo("set/shared/full")); len(kept) != 1 {
		t.Errorf("%d answers are left", len(kept))
	}
}

func TestARunThatIsGoingOnIsLeftAlone(t *testing.T) {
	s := withSquares(t, "a")
	saveRun(t, s, "going")
	release, _ := s.Claim("going-0-1")

	_, emptying := s.EmptyTrash(nil)
	for _, err := range []error{s.Remove(noon, aFigure("set/a"), aRun("going")), emptying} {
		if err == nil || !strings.Contains(err.Error(), "is going on") {
			t.Errorf("got %v", err)
		}
	}
	wantShelf(t, s, "set/a |")

	release()
	check(t, s.Remove(noon, aRun("going")))
	wantShelf(t, s, "set/a | going")
}

func BenchmarkEntriesOf10000(b *testing.B) {
	s := open(b, b.TempDir())
	var figures []store.Incoming
	var things []store.Thing
	for i := range 10_000 {
		figures = append(figures, square(fmt.Sprint(i), "", float64(i)/10))
		things = append(things, aFigure(fmt.Sprint("set/", i)))
	}
	must(s.Import("set", figures, "ann", noon))

	list := func(b *testing.B) {
		for b.Loop() {
			fresh := must(store.Open(s.Dir())) // which has read no marks yet
			must(fresh.Entries(""))
			check(b, fresh.Close())
		}
	}
	b.Run("untouched", list)
	check(b, s.Move("other", noon, things...))
	b.Run("all moved", list)
}
