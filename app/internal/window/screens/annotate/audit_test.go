package annotate

import (
	"context"
	"errors"
	"maps"
	"testing"

	"tangram-workbench/app/internal/items"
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
