package store_test

import (
	"testing"

	"tangram-workbench/core/store"
)

func TestAWithdrawalDuringAScrubLeavesAnotherDue(t *testing.T) {
	s := open(t, t.TempDir())
	enrol(t, s, "early", 1, false)
	enrol(t, s, "late", 2, false)
	isDue := func() bool { return must(store.State[bool](s, "scrub_due")) }

	check(t, s.WithdrawNow("early"))
	check(t, s.WithdrawNow("late"))
	check(t, s.NoteScrubbed(1))
	if !isDue() {
		t.Error("a scrub that began before the second withdrawal was taken to cover it")
	}

	check(t, s.Scrub())
	if isDue() {
		t.Error("a scrub is still due after one that covered both")
	}
}
