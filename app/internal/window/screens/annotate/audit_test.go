package annotate

import (
	"context"
	"errors"
	"slices"
	"testing"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

func TestTheAuditFollowsItsSeed(t *testing.T) {
	names := []string{"a", "b", "c", "d", "e", "f", "g", "h"}
	draw := func(size int, seed uint64) []string { return drawAudit(names, size, seed).Figures }

	first := draw(4, 1)
	if len(first) != 4 || !slices.Equal(first, draw(4, 1)) || slices.Equal(first, draw(4, 2)) {
		t.Errorf("drew %v, then %v, and with another seed %v", first, draw(4, 1), draw(4, 2))
	}
	if all := draw(99, 1); len(all) != len(names) {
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
	err = eachFigure(ctx, db, items.Builtin, []string{"cat"}, func(_, _ int) {}, func(store.Revision) { cancel() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, so the figures would be accepted", err)
	}
}
