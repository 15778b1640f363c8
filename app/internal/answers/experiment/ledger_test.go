package experiment

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"tangram-workbench/core/store"
)

// callsAdmitted starts calls until one is held back or refused, up to ten, and leaves them in flight.
func callsAdmitted(t *testing.T, l *ledger) int {
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()

	const most = 10
	for started := range most {
		if err := l.startCall(ctx); err != nil {
			return started
		}
	}
	return most
}

func TestCallsInFlightCannotPassTheCapByMoreThanOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLedger(Cap{Tokens: 450})
		if n := callsAdmitted(t, l); n != 1 {
			t.Errorf("%d calls started before the size of any was known", n)
		}

		l.countReply(spending{tokens: 100}, nil)
		l.endCall()
		if n := callsAdmitted(t, l); n != 4 { // with three it would stop at 400
			t.Errorf("%d more calls of 100 tokens started", n)
		}
	})
}

func TestAPauseHoldsBackCallsAndIsLeftOutOfThePace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLedger(Cap{})
		l.setPaused(true)
		l.reset(Progress{Total: 10, Done: 2, Earlier: 2})
		l.startClock()
		if n := callsAdmitted(t, l); n != 0 {
			t.Errorf("%d calls started during a pause", n)
		}

		time.Sleep(time.Hour)
		l.setPaused(false)
		if n := callsAdmitted(t, l); n != 10 {
			t.Errorf("%d calls started after it", n)
		}

		time.Sleep(20 * time.Second)
		l.countAnswers(make([]store.Whole, 2))
		if got := l.snapshot().String(); got != "4 of 10 answers, about 1m0s left" {
			t.Errorf("got %q", got)
		}
	})
}
