package questions

import (
	"context"
	"errors"
	"testing"

	"tangram-workbench/core/store"
)

func TestNoQuestionIsStoredAfterCancel(t *testing.T) {
	for _, kind := range []string{paperPolygons, balancedPolygons, outlines} {
		t.Run(kind, func(t *testing.T) {
			workspace, err := store.Open(t.TempDir())
			if err != nil {
				t.Fatal(err)
			}
			defer workspace.Close()
			stored := func() int {
				all, err := workspace.Questions("new")
				if err != nil {
					t.Fatal(err)
				}
				return len(all)
			}

			// Cancel is pressed when the bar first moves, with most of the work still to do.
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			atCancel := -1
			progress := func(_, _ int) {
				if ctx.Err() == nil {
					atCancel = stored()
					cancel()
				}
			}

			err = generation{set: "new", kind: kind, pictures: 1000, seed: 1}.addTo(ctx, workspace, progress)
			if !errors.Is(err, context.Canceled) || stored() != atCancel {
				t.Errorf("got %v, with %d questions at Cancel and %d after it", err, atCancel, stored())
			}
		})
	}
}
