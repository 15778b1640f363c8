package annotate

import (
	"context"
	"errors"
	"maps"
	"testing"
	"time"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/results/housekeeping"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

func TestTheAuditFollowsItsSeed(t *testing.T) {
	entries := entriesNamed("a", "b", "c", "d", "e", "f", "g", "h")
	draw := func(size int, seed uint64) map[string]bool { return drawAudit(entries, size, seed) }

	first := draw(4, 1)
	if len(first) != 4 || !maps.Equal(first, draw(4, 1)) || maps.Equal(first, draw(4, 2)) {
		t.Errorf("drew %v, then %v, and with another seed %v", first, draw(4, 1), draw(4, 2))
	}
	if all := draw(99, 1); len(all) != len(entries) {
		t.Errorf("a sample larger than the set is %v", all)
	}
}

func TestCancelDuringTheLastFigureStillCounts(t *testing.T) {
	db, err := workspace.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cat := []store.Entry{{Set: items.Builtin, Name: "cat"}}
	err = eachFigure(ctx, db, cat, func(_, _ int) {}, func(store.Revision) { cancel() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, so the figures would be accepted", err)
	}
}

func TestTheAuditOutlastsRenamingAndMoving(t *testing.T) {
	r := newReviewer(t, "a", "b", "c")
	r.rememberAudit(map[string]bool{"s/a": true, "s/b": true}, 1)
	r.stored("a")

	keep := housekeeping.In(r.Store, time.Now())
	check(t, keep.Move("other", r.queue.byID["s/b"].Thing()))
	check(t, keep.Rename("zoo", store.Thing{Kind: store.SetKind, ID: "s"}))
	r.Enter("", "")
	r.rememberAudit(map[string]bool{"s/c": true}, 2)
	r.stored("a")

	for set, want := range map[string]string{"zoo": "c", "other": "b"} {
		r.queue.filters.reset(inAudit, "")
		r.Enter(set, "")
		if len(r.queue.shown) != 1 || r.title() != want || r.queue.filter.status != inAudit {
			t.Errorf("the audit of %s has %d figures, and opens on %q", set, len(r.queue.shown), r.title())
		}
	}
}

func TestTheAuditCountsOnlyAPersonsVerdicts(t *testing.T) {
	r := newReviewer(t, "a", "b", "c")
	var revisions []store.Revision
	for _, name := range []string{"a", "b", "c"} {
		revisions = append(revisions, acceptedAutomatically(r.stored(name), "ann"))
	}
	check(t, r.Store.Revise(revisions...))
	r.rememberAudit(drawAudit(r.queue.entries, 2, 1), 1)
	r.queue.filters.reset(inAudit, "")
	r.reload("s", "")

	for _, want := range []string{"0 of 2 checked", "1 of 2 checked", "2 of 2 checked"} {
		if got := r.queue.reviewed.Text; got != want {
			t.Errorf("the progress is %q, want %q", got, want)
		}
		r.judge(store.Accepted)
	}
}
