package experiment

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"tangram-workbench/core/store"
)

var errDiskAway = &fs.PathError{Op: "write", Path: "workspace.db", Err: fs.ErrPermission}

// faultyDisk refuses every commit while it has a fault.
type faultyDisk struct {
	mu               sync.Mutex
	fault            error
	replies, answers int
}

func (d *faultyDisk) Commit(replies []store.Reply, answers []store.Whole) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.fault != nil {
		return d.fault
	}

	d.replies += len(replies)
	d.answers += len(answers)
	return nil
}

func (d *faultyDisk) mend() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.fault = nil
}

// saveOneOfTwo hands a saver a reply and the first of a run's two answers. The context ends when the work is stopped.
func saveOneOfTwo(parent context.Context, disk *faultyDisk) (*saver, context.Context) {
	working, stop := context.WithCancel(parent)
	l := newLedger()
	l.reset(Progress{Total: 2})

	s := startSaver(working, disk, l, stop)
	s.saveReply(store.Reply{Key: "paid"}, func() {})
	s.saveAnswer(store.Whole{})
	return s, working
}

// These tests run on synctest's clock, on which no time passes for real.
func TestAPassingErrorIsWaitedOutWithoutNewCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := &faultyDisk{fault: errDiskAway}
		s, working := saveOneOfTwo(t.Context(), disk)
		synctest.Wait()

		started := make(chan error, 1)
		go func() { started <- s.ledger.waitToCall(working) }()
		time.Sleep(4 * time.Minute)
		if len(started) > 0 {
			t.Error("a call started, or the work stopped, while the disk was away")
		}

		disk.mend()
		if err := <-started; err != nil {
			t.Errorf("the work did not go on: %v", err)
		}
		if err := s.close(); err != nil || disk.replies != 1 || disk.answers != 1 {
			t.Errorf("saved %d replies and %d answers: %v", disk.replies, disk.answers, err)
		}
	})
}

func TestTheSaverGivesUpAndSaysWhatIsLost(t *testing.T) {
	for _, c := range []struct {
		fault error
		after time.Duration
	}{
		{fault: errDiskAway, after: 5 * time.Minute},
		{fault: errors.New("damaged"), after: 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			s, working := saveOneOfTwo(t.Context(), &faultyDisk{fault: c.fault})
			<-working.Done()
			if waited := time.Since(start); waited != c.after {
				t.Errorf("%v: stopped after %v", c.fault, waited)
			}

			err := s.close()
			if !errors.Is(err, c.fault) || !strings.HasPrefix(err.Error(), "1 replies and 1 answers could not be") {
				t.Errorf("%v: got %v", c.fault, err)
			}
		})
	}
}

func TestARunThatWasCutShortIsAnErrorThoughAllIsSaved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := &faultyDisk{fault: errDiskAway}
		s, working := saveOneOfTwo(t.Context(), disk)
		<-working.Done()
		disk.mend()

		err := s.close()
		if !errors.Is(err, errDiskAway) || !strings.Contains(err.Error(), "stopped early") {
			t.Errorf("got %v", err)
		}
		if disk.replies != 1 || disk.answers != 1 {
			t.Errorf("saved %d replies and %d answers", disk.replies, disk.answers)
		}
	})
}

func TestAnInterruptionEndsTheWaitAndDoesNotHideTheLoss(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		start := time.Now()

		s, _ := saveOneOfTwo(ctx, &faultyDisk{fault: errDiskAway})
		err := s.close()
		if waited := time.Since(start); !errors.Is(err, errDiskAway) || waited > time.Minute+retryPause {
			t.Errorf("after %v: %v", waited, err)
		}
	})
}
