package annotate

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"tangram-workbench/app/internal/results/housekeeping"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

// reviewer is the screen over a real workspace, on Fyne's driver for tests.
type reviewer struct {
	*Screen
	t testing.TB
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newReviewer opens the set "s", whose figures have these names.
func newReviewer(t testing.TB, names ...string) reviewer {
	db, err := workspace.Open(t.TempDir())
	check(t, err)
	t.Cleanup(func() { db.Close() })

	pieces := []tangram.Piece{
		{Kind: tangram.Square, Pos: geom.Pt(3, 4), Size: 3},
		{Kind: tangram.SmallTriangle, Pos: geom.Pt(5.5, 3.5), Size: 3},
	}
	figure := fit.Figure{Pieces: pieces, Source: fit.Source{Shapes: tangram.Region(pieces)}}
	var incoming []store.Incoming
	for _, name := range names {
		incoming = append(incoming, store.Incoming{Name: name, Origin: name, Figure: figure})
	}
	_, err = db.Import("s", incoming, "ann", time.Now())
	check(t, err)

	return reviewerOf(t, db)
}

// reviewerOf starts a new sitting.
func reviewerOf(t testing.TB, db *store.Store) reviewer {
	// The test driver has no UI thread. With a context that has ended, background work reports nothing back.
	ended, end := context.WithCancel(t.Context())
	end()

	window := test.NewTempApp(t).NewWindow("")
	host := &ui.Host{Window: window, Store: db, Context: ended, HintLine: ui.OneLine(""), RefreshCommands: func() {}}
	host.Saver = ui.NewSaver(t.Context(), func() {})
	t.Cleanup(func() { host.AwaitBackground(time.Minute) })

	s := New(host)
	host.Screen = s
	s.Content().Resize(fyne.NewSize(1280, 640))
	s.Enter("", "")
	return reviewer{s, t}
}

func (r reviewer) stored(name string) store.Revision {
	r.t.Helper()
	for !r.EnsureSaved() {
		r.t.Log("waiting for the disk")
	}
	current, err := r.Store.Current("s", name)
	check(r.t, err)
	return current
}

func (r reviewer) nudge() {
	r.board.Select(0)
	r.board.Nudge(geom.Pt(0.1, 0))
	r.board.Finish()
}

func (r reviewer) centre() {
	centred := withPieces(r.figure, nil)
	centred.Figure = r.figure.Centred()
	r.reviseWhole(centred, "normalize")
}

func TestUndoAndRedoRetraceEveryStep(t *testing.T) {
	names := []string{"a", "b", "c"}
	r := newReviewer(t, names...)
	snapshot := func() (all []store.Revision) {
		for _, name := range names {
			all = append(all, r.stored(name))
		}
		return all
	}
	acceptAll := func() {
		var revisions []store.Revision
		for _, current := range snapshot() {
			revisions = append(revisions, acceptedAutomatically(current, "ann"))
		}
		r.reviseAll(revisions, "")
	}
	note := func() {
		r.page.note.SetText(r.figure.Note + "x")
		r.finishEditing()
	}
	actions := []func(){r.nudge, r.centre, acceptAll, note,
		func() { r.judge(store.Accepted) }, func() { r.judge(store.Rejected) }, func() { r.judge(store.Flagged) }}

	// One long walk, since each step waits for the disk.
	random := rand.New(rand.NewPCG(1, 0))
	states := [][]store.Revision{snapshot()}
	for range 6 {
		for _, i := range random.Perm(len(actions)) {
			actions[i]()
			states = append(states, snapshot())
		}
	}

	expect := func(i int) {
		t.Helper()
		if now := snapshot(); !slices.EqualFunc(now, states[i], sameState) {
			t.Fatalf("at step %d, %s:\n%+v\nwant\n%+v", i, r.HintLine.Text, now, states[i])
		}
		if shown := r.onBoard(); !sameFigure(store.Revision{Figure: shown}, r.stored(r.figure.Name)) {
			t.Fatalf("at step %d the board shows %+v", i, shown)
		}
	}
	for i := len(states) - 2; i >= 0; i-- {
		r.undo()
		expect(i)
	}
	for i := 1; i < len(states); i++ {
		r.redo()
		expect(i)
	}
}

func TestUndoGoesBackToTheFigureThoughTheFilterHidesIt(t *testing.T) {
	r := newReviewer(t, "a", "b")
	r.judge(store.Rejected)
	r.queue.refilter()
	r.undo()

	if r.figure.Name != "a" || r.figure.Status != store.Unreviewed || r.figure.Number != 3 {
		t.Errorf("the open figure is %+v", r.figure)
	}
}

func TestUndoLeavesAnothersWorkAlone(t *testing.T) {
	r := newReviewer(t, "a", "b", "c")
	r.switchView(true)
	r.grid.selectAll()
	r.saveStep([]store.Revision{
		acceptedAutomatically(r.stored("a"), "ann"),
		acceptedAutomatically(r.stored("b"), "ann"),
		acceptedAutomatically(r.stored("c"), "ann"),
	}, func(step) {})

	theirs := byPerson(r.stored("b"), "rejected", "bob")
	theirs.Status = store.Rejected
	check(t, r.Store.Revise(theirs))
	check(t, housekeeping.In(r.Store, time.Now()).Remove(r.queue.byID["s/c"].Thing()))
	r.Enter("", "")
	r.undo()

	got := fmt.Sprint(r.stored("a").Status, " ", r.stored("b").Status, " ", r.stored("c").Status)
	if got != "unreviewed rejected accepted" || !strings.Contains(r.HintLine.Text, "Left alone: 2 figures") {
		t.Errorf("got %s, and the hint %q", got, r.HintLine.Text)
	}
}

func TestALaterSittingUndoesPiecesAndSourceTogether(t *testing.T) {
	r := newReviewer(t, "a")
	imported := r.stored("a")
	r.nudge()
	nudged := r.stored("a")
	r.centre()
	r.nudge()
	r.undo()
	if sameSource(r.stored("a"), imported) {
		t.Fatal("centring did not move the source")
	}

	r = reviewerOf(t, r.Store)
	for _, want := range []store.Revision{nudged, imported, imported} {
		r.undo()
		if got := r.stored("a"); !sameState(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	}
}

func TestRevertBringsTheSourceBack(t *testing.T) {
	r := newReviewer(t, "a")
	imported := r.stored("a")
	r.centre()
	r.revert()

	if got := r.stored("a"); !sameState(got, imported) || got.Number != 3 {
		t.Errorf("got %+v", got)
	}
}

func TestTheQueueFollowsHousekeeping(t *testing.T) {
	r := newReviewer(t, "a", "b", "c", "d")
	keep := housekeeping.In(r.Store, time.Now())
	figure := func(name string) store.Thing { return store.Entry{Set: "s", Name: name}.Thing() }
	set := func(name string) store.Thing { return store.Thing{Kind: store.SetKind, ID: name} }
	r.queue.step(1)

	for _, c := range []struct {
		do   func() error
		want string // the set, the open figure and the length of the queue
	}{
		{func() error { return keep.Rename("zebra", figure("b")) }, "s zebra 4"},
		{func() error { return keep.Remove(figure("b")) }, "s c 3"},
		{func() error { return keep.Move("other", figure("c")) }, "s d 2"},
		{func() error { return keep.Rename("zoo", set("s")) }, "zoo d 2"},
		{func() error { return keep.Remove(set("zoo")) }, "other c 1"},
		{func() error { return keep.Remove(set("other")) }, "  0"},
	} {
		r.EnsureSaved()
		check(t, c.do())
		r.Enter("", "")
		if got := fmt.Sprintf("%s %s %d", r.queue.set(), r.title(), len(r.queue.shown)); got != c.want {
			t.Fatalf("got %q, want %q", got, c.want)
		}
	}
	if !r.emptyPage.Visible() || r.Window.Canvas().Overlays().Top() != nil {
		t.Error("the screen does not simply say that it is empty")
	}
}

func TestAnEmptyQueueSaysWhy(t *testing.T) {
	r := newReviewer(t, "a", "b")
	r.page.note.SetText("A broken tail")
	r.judge(store.Rejected)
	r.judge(store.Accepted)

	page := r.page.noFigure
	for search, want := range map[string]*fyne.Container{"": page.finished, "tail": page.filtered, "fin": page.unmatched} {
		r.queue.filters.reset(toReview, search)
		r.queue.refilter()
		if r.hasFigure() || !page.content.Visible() || !want.Visible() {
			t.Errorf("searching for %q shows another page", search)
		}
	}

	r.queue.filters.search.SetText("tail")
	r.queue.showAll()
	if len(r.queue.shown) != 1 || r.figure.Name != "a" {
		t.Errorf("clearing the filters leaves %d figures, and %q open", len(r.queue.shown), r.figure.Name)
	}
}

func TestTheLogForgetsOldStepsButNeverTheNewest(t *testing.T) {
	var log undoLog
	for _, c := range []struct{ size, want int }{{1, 1}, {mostChanges - 1, 2}, {1, 2}, {mostChanges + 1, 1}, {1, 1}} {
		log.record(step{changes: make([]change, c.size)})
		if len(log.done) != c.want || len(log.done[c.want-1].changes) != c.size {
			t.Fatalf("after a step of %d, %d are kept", c.size, len(log.done))
		}
	}
}

// BenchmarkLargeQueue times what a key costs with 10,000 figures.
func BenchmarkLargeQueue(b *testing.B) {
	names := make([]string, 10_000)
	for i := range names {
		names[i] = fmt.Sprint("figure-", i)
	}
	r := newReviewer(b, names...)
	run := func(name string, do func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				do()
			}
		})
	}

	run("enter", func() { r.Enter("s", "") })
	run("verdict", func() { r.judge(store.Flagged) })
	r.switchView(true)
	r.queue.filters.search.SetText("figure")
	run("search", r.queue.refilter)
	run("select all", r.grid.selectAll)
	run("click", func() { r.grid.pick(1-min(1, r.queue.current), false, false) })
}
