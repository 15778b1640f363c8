package experiment

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

// maxRemarks bounds the providers' notes that a run keeps.
const maxRemarks = 10

// ledger tallies a run, and holds back its calls while it is paused or cannot save.
// It is safe for concurrent use.
type ledger struct {
	mu       sync.Mutex
	progress Progress
	// stalled is set while the workspace cannot be written, when a reply that is paid for could be lost.
	stalled bool
	// changed is closed and replaced at each update.
	changed chan struct{}
	// startedAt is when the work began, moved on by the length of each pause.
	startedAt time.Time
	pausedAt  time.Time
	// stopping ends when the run is told to stop. Calls that are under way do not depend on it.
	stopping  context.Context
	beginStop context.CancelFunc
}

func newLedger() *ledger {
	l := &ledger{changed: make(chan struct{})}
	l.stopping, l.beginStop = context.WithCancel(context.Background())
	return l
}

func (l *ledger) stop() { l.update(l.beginStop) }

func (l *ledger) isStopping() bool { return l.stopping.Err() != nil }

// update makes a change under the lock, and wakes all who wait.
func (l *ledger) update(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()

	change()
	close(l.changed)
	l.changed = make(chan struct{})
}

// waitUntil returns once ready, which runs under the lock, is true. It fails once the run is stopping.
func (l *ledger) waitUntil(ctx context.Context, ready func() bool) error {
	for ctx.Err() == nil {
		l.mu.Lock()
		isReady := ready()
		changed := l.changed
		l.mu.Unlock()
		if l.isStopping() {
			return context.Canceled
		}
		if isReady {
			return nil
		}

		select {
		case <-ctx.Done():
		case <-changed:
		}
	}
	return ctx.Err()
}

// reset starts the tally again from what the workspace holds. A pause stays in force.
func (l *ledger) reset(p Progress) {
	l.update(func() {
		p.Paused = l.progress.Paused
		l.progress = p
	})
}

func (l *ledger) startClock() {
	l.update(func() {
		l.startedAt = time.Now()
		l.pausedAt = l.startedAt // of a pause that began earlier, only the rest counts
	})
}

func (l *ledger) setPaused(paused bool) {
	l.update(func() {
		if paused == l.progress.Paused {
			return
		}

		l.progress.Paused = paused
		if paused {
			l.pausedAt = time.Now()
		} else {
			l.startedAt = l.startedAt.Add(time.Since(l.pausedAt))
		}
	})
}

func (l *ledger) setStalled(stalled bool) { l.update(func() { l.stalled = stalled }) }

func (l *ledger) waitWhilePaused(ctx context.Context) error {
	return l.waitUntil(ctx, func() bool { return !l.progress.Paused })
}

// waitToCall returns once the run is neither paused nor unable to save.
func (l *ledger) waitToCall(ctx context.Context) error {
	return l.waitUntil(ctx, func() bool { return !l.progress.Paused && !l.stalled })
}

// nextChange returns a channel that the next update closes.
func (l *ledger) nextChange() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.changed
}

func (l *ledger) setSpending(s Spending) { l.update(func() { l.progress.Spending = s }) }

// countCharge counts a call that left no reply.
func (l *ledger) countCharge(c store.Charge) {
	if !c.Unsure {
		l.countReply(billed{Amount: c.Amount, priced: !c.Unpriced}, nil)
		return
	}

	l.update(func() {
		l.progress.UnsureCalls++
		l.progress.UnsureTokens += c.Tokens
		l.progress.UnsureCost += c.Cost
	})
}

// countReply counts a reply that was paid for, and keeps the provider's notes on it.
func (l *ledger) countReply(paid billed, notes []string) {
	l.update(func() {
		l.progress.Calls++
		l.progress.Tokens += paid.Tokens
		l.progress.Cost += paid.Cost
		if !paid.priced {
			l.progress.Unpriced++
		}
		if paid.guessed {
			l.progress.Guessed++
		}

		for _, note := range notes {
			if len(l.progress.Remarks) < maxRemarks && !slices.Contains(l.progress.Remarks, note) {
				l.progress.Remarks = append(l.progress.Remarks, note)
			}
		}
	})
}

func (l *ledger) countReuse() { l.update(func() { l.progress.Reused++ }) }

// countAnswers counts answers that have been stored.
func (l *ledger) countAnswers(stored []store.Whole) {
	l.update(func() {
		for _, a := range stored {
			if a.Outcome != score.Failed {
				l.progress.Done++
				continue
			}
			l.progress.Failed++
			l.progress.LastFailure = a.Respondent + ": " + strings.Join(a.Notes, "; ")
		}
	})
}

// snapshot returns the progress, with the time that is left at the pace so far.
func (l *ledger) snapshot() Progress {
	l.mu.Lock()
	defer l.mu.Unlock()

	p := l.progress
	p.Remarks = slices.Clone(p.Remarks)
	p.Stopping = l.isStopping()
	if p.tried() > 0 && !p.Paused && !p.Stopping {
		perAnswer := time.Since(l.startedAt) / time.Duration(p.tried())
		p.Left = perAnswer * time.Duration(p.untried())
	}
	return p
}
