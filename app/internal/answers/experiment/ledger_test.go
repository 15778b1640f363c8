package experiment

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"tangram-workbench/core/store"
)

// callsAdmitted starts calls until one is held back, up to ten.
func callsAdmitted(t *testing.T, l *ledger) int {
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()

	const most = 10
	for started := range most {
		if err := l.waitToCall(ctx); err != nil {
			return started
		}
	}
	return most
}

func TestAPauseHoldsBackCallsAndIsLeftOutOfThePace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLedger()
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
