package experiment

import (
	"context"
	"sync"
	"time"

	"tangram-workbench/core/store"
)

// pollInterval is how often a call that waits for another program checks whether it may go on.
const pollInterval = 25 * time.Millisecond

// budget keeps a run within its cap. A call starts only while all that is spent, with all that is held for the calls
// in flight, is below the cap. So if no call takes more than was held for it, only the last to start can pass the cap.
type budget struct {
	cap      Cap
	account  *store.Account
	ledger   *ledger
	stopWork func()
	// turn is held by the one call that is looking for room, so that the others do not crowd the workspace.
	turn chan struct{}

	mu sync.Mutex
	// failure is the first write that failed.
	failure error
}

func newBudget(c Cap, account *store.Account, l *ledger, stopWork func()) *budget {
	return &budget{cap: c, account: account, ledger: l, stopWork: stopWork, turn: make(chan struct{}, 1)}
}

// admit waits until a call may start, or returns ErrCapped. Without a cap it writes nothing.
func (b *budget) admit(ctx context.Context, id string, size func() callSize) error {
	if !b.cap.isSet() {
		return b.ledger.waitToCall(ctx)
	}

	select {
	case <-ctx.Done():
		return ctx.Err()
	case b.turn <- struct{}{}:
	}
	defer func() { <-b.turn }()

	for {
		if err := b.ledger.waitToCall(ctx); err != nil {
			return err
		}
		changed := b.ledger.nextChange()
		reserved, err := b.reserve(ctx, id, size())
		if reserved || err != nil {
			return err
		}

		select {
		case <-ctx.Done():
		case <-changed:
		case <-time.After(pollInterval):
		}
	}
}

func (b *budget) reserve(ctx context.Context, id string, size callSize) (bool, error) {
	var reserved, capped bool
	hasRoom := func(spent, held store.Amount) bool {
		capped = b.cap.stops(spent, size.free)
		return !b.cap.stops(spent.Plus(held), size.free)
	}

	ifLost := store.Charge{ID: id, Amount: size.interrupted, Unsure: true}
	err := b.write(ctx, func() (err error) {
		reserved, err = b.account.Reserve(ifLost, size.hold, hasRoom)
		return err
	})
	if err == nil && capped {
		return false, ErrCapped
	}
	return reserved, err
}

// charge stores and counts a call that left no reply.
func (b *budget) charge(ctx context.Context, c store.Charge) {
	_ = b.write(ctx, func() error { return b.account.Settle(c) }) // the run reports it
	b.ledger.countCharge(c)
}

// cancel gives back what was held for a call that was not billed.
func (b *budget) cancel(ctx context.Context, id string) {
	if b.cap.isSet() {
		_ = b.write(ctx, func() error { return b.account.Cancel(id) }) // the run reports it
	}
}

// write stops the work if it fails, since what is spent could no longer be counted.
func (b *budget) write(ctx context.Context, change func() error) error {
	err := retryWrite(ctx, change)
	if err == nil {
		return nil
	}

	b.mu.Lock()
	defer b.mu.Unlock()
	if b.failure == nil {
		b.failure = err
	}
	b.stopWork()
	return err
}

func (b *budget) failed() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.failure
}
