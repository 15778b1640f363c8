package guard

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Parallel calls do for each index below n, on every core, and stops at the first error or panic.
func Parallel(ctx context.Context, n int, do func(i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	work := func() error {
		for {
			i := int(taken.Add(1)) - 1
			if i >= n {
				return nil
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := do(i); err != nil {
				return err
			}
		}
	}

	for range min(n, runtime.GOMAXPROCS(0)) {
		group.Go(func() error { return Do(work) })
	}
	return group.Wait()
}

// Progress is told how many of the total are done. It is called from one goroutine at a time.
type Progress func(done, total int)

// NoProgress is the Progress of work that nobody watches.
func NoProgress(int, int) {}

// Counted is Parallel, and tells progress of each index that is done.
func Counted(ctx context.Context, n int, progress Progress, do func(i int) error) error {
	var mu sync.Mutex
	done := 0
	return Parallel(ctx, n, func(i int) error {
		err := do(i)

		mu.Lock()
		defer mu.Unlock()
		done++
		progress(done, n)
		return err
	})
}
