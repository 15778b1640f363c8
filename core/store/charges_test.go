package store_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"tangram-workbench/core/store"
)

func tokens(n int) store.Amount { return store.Amount{Tokens: n} }

// reserve holds 100 tokens for a call that counts as 10 if it is lost.
func reserve(a *store.Account, id string) {
	must(a.Reserve(store.Charge{ID: id, Amount: tokens(10)}, tokens(100), func(_, _ store.Amount) bool { return true }))
}

func wantBalance(t *testing.T, a *store.Account, wantSpent, wantHeld int) {
	t.Helper()
	must(a.Reserve(store.Charge{}, tokens(1), func(spent, held store.Amount) bool {
		if spent.Tokens != wantSpent || held.Tokens != wantHeld {
			t.Errorf("%d spent and %d held, want %d and %d", spent.Tokens, held.Tokens, wantSpent, wantHeld)
		}
		return false
	}))
}

func TestReservationsBindEveryProgramUntilTheyEnd(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	ours, theirs := s.OpenAccount("run"), open(t, dir).OpenAccount("run")
	defer theirs.Close()
	unrelated := s.OpenAccount("other")
	defer unrelated.Close()

	for _, id := range []string{"replied", "blocked", "refused", "lost"} {
		reserve(ours, id)
	}
	wantBalance(t, theirs, 0, 400)

	reply := store.Reply{Key: "k", Run: "run", Tokens: 1, Data: json.RawMessage(`{}`), Settles: "replied"}
	check(t, s.Commit([]store.Reply{reply}, nil))
	check(t, ours.Settle(store.Charge{ID: "blocked", Amount: tokens(2)}))
	check(t, ours.Cancel("refused"))
	wantBalance(t, theirs, 3, 100)
	wantBalance(t, unrelated, 0, 0)

	ours.Close()
	wantBalance(t, theirs, 13, 0)
	want := store.Bill{Calls: 2, Paid: tokens(3), Unpriced: 1, Guessed: 1, UnsureCalls: 1, Unsure: tokens(10)}
	if got := must(s.Bill("run")); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestMergingCountsAChargeOnceAndNoCallInFlight(t *testing.T) {
	a, b := open(t, t.TempDir()), open(t, t.TempDir())
	account := b.OpenAccount("run")
	defer account.Close()
	check(t, account.Settle(store.Charge{ID: "blocked", Amount: tokens(2)}))
	reserve(account, "in flight")

	for range 2 {
		must(a.Merge(b.Dir(), "ann", noon))
	}
	if got := must(a.Bill("run")); got != (store.Bill{Calls: 1, Paid: tokens(2)}) {
		t.Errorf("got %+v", got)
	}
}

func TestABriefClaimExcludesOthersAndLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	a, b := open(t, dir), open(t, dir)

	release, first := a.ClaimBriefly("name")
	_, second := b.ClaimBriefly("name")
	release()
	release, third := b.ClaimBriefly("name")
	release()

	left := must(os.ReadDir(filepath.Join(dir, "locks")))
	if !first || second || !third || len(left) > 0 {
		t.Errorf("free: %t, %t, %t; files left: %v", first, second, third, left)
	}
}
