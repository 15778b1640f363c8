package guard_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/guard"
)

func TestAPanicOnAnyCoreIsLoggedAndReturned(t *testing.T) {
	path := filepath.Join(t.TempDir(), "errors.log")
	guard.LogTo(path)

	err := guard.Parallel(t.Context(), 100, func(i int) error {
		if i == 7 {
			panic("seven")
		}
		return nil
	})

	if err == nil || !strings.Contains(err.Error(), "seven; the details are in "+path) {
		t.Errorf("got %v", err)
	}
	if logged, _ := os.ReadFile(path); !strings.Contains(string(logged), "guard_test.go") {
		t.Errorf("the log has no stack: %q", logged)
	}
}

func TestEveryIndexIsDoneAndCountedOnce(t *testing.T) {
	calls := make([]int, 4)
	var counts []int
	progress := func(done, _ int) { counts = append(counts, done) }

	err := guard.Counted(t.Context(), len(calls), progress, func(i int) error {
		calls[i]++
		return nil
	})

	if err != nil || !slices.Equal(calls, []int{1, 1, 1, 1}) || !slices.Equal(counts, []int{1, 2, 3, 4}) {
		t.Errorf("got %v, with the calls %v and the counts %v", err, calls, counts)
	}
}

func TestNothingStartsAfterACancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()

	err := guard.Parallel(ctx, 3, func(i int) error {
		t.Errorf("index %d was started", i)
		return nil
	})

	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
