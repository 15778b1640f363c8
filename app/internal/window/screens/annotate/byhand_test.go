package annotate

import (
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
)

func TestACrackIsPointedOutAndClosed(t *testing.T) {
	r := newReviewer(t, "a")
	r.board.Select(0)
	r.board.Nudge(geom.Pt(-0.1, 0))
	r.board.Finish()
	r.showFit()

	const crack = "crack of 0.100 between pieces 1 and 2"
	if text := r.page.flags.content.Text; !strings.Contains(text, crack) {
		t.Errorf("the details say %q", text)
	}
	r.preview.proposeOrApply()
	if !strings.Contains(r.HintLine.Text, crack) {
		t.Errorf("the hint is %q", r.HintLine.Text)
	}

	r.preview.proposeOrApply()
	if flaws := fit.Flaws(r.stored("a").Pieces); len(flaws) > 0 || strings.Contains(r.page.flags.content.Text, "crack") {
		t.Errorf("%v is left, and the details say %q", flaws, r.page.flags.content.Text)
	}
}

func TestSnappingByHandIsOffAtFirstAndRememberedApart(t *testing.T) {
	r := newReviewer(t, "a")
	snaps := func(byHand bool) bool {
		r.source.underlayTools.show(store.Revision{Figure: fit.Figure{Source: fit.Source{ByHand: byHand}}})
		return r.board.Aids().Snap
	}
	toggle := func(label string) {
		for _, c := range r.board.Commands() {
			if c.Label == label {
				c.Run()
			}
		}
	}
	restart := func() {
		r.stored("a")
		r = reviewerOf(t, r.Store)
	}

	if !snaps(false) || snaps(true) {
		t.Fatal("at first, snapping should be off only by hand")
	}
	toggle("Shading")
	restart()
	if !snaps(false) || snaps(true) {
		t.Fatal("another aid, changed by hand, changed the snapping")
	}

	toggle("Snapping")
	snaps(false)
	toggle("Snapping")
	restart()
	if snaps(false) || !snaps(true) {
		t.Error("the two settings were not remembered apart")
	}
}

func TestTighteningShowsTheQueuesMeasure(t *testing.T) {
	r := newReviewer(t, "a")
	r.nudge()

	got := fitChangeWords(figures.Tighten(r.stored("a")))
	if want := worstFitWords(r.Store, r.entry()) + " to "; !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want it to start with %q", got, want)
	}
}

func TestHistoryGivesARunOfLikeGesturesOneRow(t *testing.T) {
	var all []store.Revision
	for i, step := range []struct {
		action, author string
		second         int64
	}{
		{store.ImportAction, "ann", 0},
		{"rotate", "ann", 1}, {"rotate", "ann", 2}, {"rotate", "ann", 50},
		{"rotate", "ann", 200},
		{"rotate", "bob", 201},
		{"move", "bob", 202},
		{noteAction, "bob", 203}, {noteAction, "bob", 204},
	} {
		r := store.Revision{Number: i + 1, Action: step.action, Author: step.author, At: time.Unix(step.second, 0)}
		all = slices.Insert(all, 0, r)
	}

	v := &historyView{all: all, history: lastOfRuns(all)}
	var rows []string
	for i := range v.history {
		numbers, _, _ := strings.Cut(v.rowTitle(i), ".")
		rows = append(rows, numbers)
	}
	if got := strings.Join(rows, " "); got != "9 8 7 6 5 2–4 1" {
		t.Errorf("got the rows %s", got)
	}
}

func TestAFigureThatCameAsPosesShowsNoFit(t *testing.T) {
	r := newReviewer(t, "drawn")
	poses := store.Incoming{Name: "poses", Figure: fit.Figure{Pieces: r.stored("drawn").Pieces}}
	_, err := r.Store.Import("s", []store.Incoming{poses}, "ann", time.Now())
	check(t, err)
	entries, err := r.Store.Entries("s")
	check(t, err)

	var got []string
	for _, e := range entries {
		got = append(got, e.Name+" "+worstFitWords(r.Store, e))
	}
	if want := []string{"drawn 1.000", "poses –"}; !slices.Equal(got, want) {
		t.Errorf("the queue says %q", got)
	}
}
