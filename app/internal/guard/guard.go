// Package guard keeps a panic in background work from ending the program.
package guard

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

var logFile atomic.Pointer[string]

// LogTo names a file that stacks are added to, for a window whose standard error nobody sees.
func LogTo(path string) { logFile.Store(&path) }

// Do returns work's error. A panic is logged with its stack, and becomes the error.
func Do(work func() error) (err error) {
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		err = fmt.Errorf("an internal error stopped this: %v", cause)
		entry := fmt.Sprintf("%s panic: %v\n%s\n", time.Now().Format(time.RFC3339), cause, debug.Stack())
		fmt.Fprint(os.Stderr, entry)
		if path := logFile.Load(); path != nil && appendTo(*path, entry) == nil {
			err = fmt.Errorf("%w; the details are in %s", err, *path)
		}
	}()
	return work()
}

func appendTo(path, text string) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	return errors.Join(err, f.Close())
}

// Parallel calls do for each index below n, on every core, and stops at the first error or panic.
func Parallel(ctx context.Context, n int, do func(i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(n, runtime.GOMAXPROCS(0)) {
		group.Go(func() error {
			return Do(func() (err error) {
				for i := int(next.Add(1)) - 1; i < n && err == nil; i = int(next.Add(1)) - 1 {
					if err = ctx.Err(); err == nil {
						err = do(i)
					}
				}
				return err
			})
		})
	}
	return group.Wait()
}

// Progress is told how many of the total are done. It is called from one goroutine at a time.
type Progress func(done, total int)

// Counted is Parallel, and tells progress of each index that is done, from one goroutine at a time.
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
