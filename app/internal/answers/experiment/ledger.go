package experiment

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

// ErrCapped is the error of a run that has spent what it may.
var ErrCapped = errors.New("the cap is reached; raise it and start the run again to go on")

// maxRemarks bounds the providers' notes that a run keeps.
const maxRemarks = 10

// spending is what calls take. The cost is in US dollars.
type spending struct {
	tokens int
	cost   float64
}

// ledger tallies a run, and holds back its calls while it is paused, cannot save, or is near its cap.
// It is safe for concurrent use.
type ledger struct {
	cap Cap

	mu            sync.Mutex
	progress      Progress
	callsInFlight int
	// stalled is set while the workspace cannot be written, when a reply that is paid for could be lost.
	stalled bool
	// largestCall has the most tokens and the highest cost that one call has taken since this start.
	largestCall spending
	// changed is closed and replaced at each update.
	changed chan struct{}
	// startedAt is when the work began, moved on by the length of each pause.
	startedAt time.Time
	pausedAt  time.Time
}

func newLedger(c Cap) *ledger { return &ledger{cap: c, changed: make(chan struct{})} }

// update makes a change under the lock, and wakes all who wait.
func (l *ledger) update(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()

	change()
	close(l.changed)
	l.changed = make(chan struct{})
}

// waitUntil returns once ready, which runs under the lock, is true.
func (l *ledger) waitUntil(ctx context.Context, ready func() bool) error {
	for ctx.Err() == nil {
		l.mu.Lock()
		isReady := ready()
		changed := l.changed
		l.mu.Unlock()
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

// startCall waits until a call may start, or returns ErrCapped. Unless it fails, endCall must follow.
func (l *ledger) startCall(ctx context.Context) error {
	var capped bool
	err := l.waitUntil(ctx, func() bool {
		capped = l.reachesCapAfter(0)
		if capped {
			return true
		}
		if l.progress.Paused || l.stalled || l.callsInFlightMayReachCap() {
			return false
		}
		l.callsInFlight++
		return true
	})
	if err != nil {
		return err
	}

	if capped {
		return ErrCapped
	}
	return nil
}

func (l *ledger) endCall() { l.update(func() { l.callsInFlight-- }) }

// callsInFlightMayReachCap takes each to be as large as the largest so far. Until one ends, any size may come.
func (l *ledger) callsInFlightMayReachCap() bool {
	if l.callsInFlight == 0 || l.cap == (Cap{}) {
		return false
	}
	return l.largestCall.tokens == 0 || l.reachesCapAfter(l.callsInFlight)
}

// reachesCapAfter reports whether so many more of the largest call would reach the cap.
func (l *ledger) reachesCapAfter(calls int) bool {
	cost := l.progress.Cost + float64(calls)*l.largestCall.cost
	tokens := l.progress.Tokens + calls*l.largestCall.tokens
	return (l.cap.Cost > 0 && cost >= l.cap.Cost) || (l.cap.Tokens > 0 && tokens >= l.cap.Tokens)
}

// countReply counts a reply that was paid for, and keeps the provider's notes on it.
func (l *ledger) countReply(paid spending, notes []string) {
	l.update(func() {
		l.progress.Calls++
		l.progress.Tokens += paid.tokens
		l.progress.Cost += paid.cost
		l.largestCall.tokens = max(l.largestCall.tokens, paid.tokens)
		l.largestCall.cost = max(l.largestCall.cost, paid.cost)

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
	if p.tried() > 0 && !p.Paused {
		perAnswer := time.Since(l.startedAt) / time.Duration(p.tried())
		p.Left = perAnswer * time.Duration(p.untried())
	}
	return p
}
