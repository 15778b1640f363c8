package store

import (
	"crypto/rand"
	"database/sql"
	"sync"
)

// Amount is what calls take. The cost is in US dollars.
type Amount struct {
	Tokens int
	Cost   float64
}

// Plus returns the sum of two amounts.
func (a Amount) Plus(b Amount) Amount {
	return Amount{Tokens: a.Tokens + b.Tokens, Cost: a.Cost + b.Cost}
}

// Charge is a call that left no reply, and that was or may have been billed.
type Charge struct {
	// ID is random, so that a merge counts the charge once.
	ID string
	Amount
	// Unsure is set if the service did not say what it billed, and Unpriced if the cost is not known.
	Unsure, Unpriced bool
}

// Account is one program's way to spend for a run. Its reservations bind every program on the workspace, and last
// until it is closed or the program ends in any way. It is safe for concurrent use.
type Account struct {
	store       *Store
	run, holder string
	release     func()

	mu sync.Mutex
	// replies adds up the run's replies as far as the row lastReply, so that each is read once.
	replies   Amount
	lastReply int64
}

// OpenAccount returns an account, which must be closed.
func (s *Store) OpenAccount(run string) *Account {
	holder := "account-" + rand.Text()
	release, _ := s.ClaimBriefly(holder) // a random name is free
	return &Account{store: s, run: run, holder: holder, release: release}
}

// Close gives up the reservations that are left. Their calls count as ones that may have been billed.
func (a *Account) Close() { a.release() }

// Reserve holds an amount for a call if allow agrees, which is told what the run has spent and what is held for it.
// A Reply that Settles the charge's id ends the reservation, and so do Settle and Cancel. If none comes, ifLost counts.
func (a *Account) Reserve(ifLost Charge, hold Amount, allow func(spent, held Amount) bool) (bool, error) {
	a.mu.Lock()
	defer a.mu.Unlock()

	allowed := false
	err := a.store.write(func(tx *sql.Tx) error {
		spent, held, err := a.balance(tx)
		if err != nil {
			return err
		}
		allowed = allow(spent, held)
		if !allowed {
			return nil
		}

		_, err = tx.Exec(`INSERT INTO charges VALUES (?, ?, ?, ?, 1, ?, ?, ?, ?)`,
			ifLost.ID, a.run, ifLost.Tokens, ifLost.Cost, ifLost.Unpriced, a.holder, hold.Tokens, hold.Cost)
		return err
	})
	return allowed && err == nil, err
}

func (a *Account) balance(tx *sql.Tx) (spent, held Amount, err error) {
	var added Amount
	var lastReply int64
	err = tx.QueryRow(`SELECT coalesce(sum(tokens), 0), total(cost), (SELECT coalesce(max(rowid), 0) FROM replies)
		FROM replies WHERE rowid > ? AND run = ?`, a.lastReply, a.run).Scan(&added.Tokens, &added.Cost, &lastReply)
	if err != nil {
		return spent, held, err
	}
	a.replies = a.replies.Plus(added)
	a.lastReply = lastReply

	spent = a.replies
	err = forEach(each(tx, scanChargeSum, chargeSums, a.run), func(sum chargeSum) error {
		if sum.holder == a.holder || a.store.isInFlight(sum.holder) {
			held = held.Plus(sum.held)
		} else {
			spent = spent.Plus(sum.amount)
		}
		return nil
	})
	return spent, held, err
}

// Settle stores a charge, in place of any reservation with its id.
func (a *Account) Settle(c Charge) error {
	_, err := a.store.db.Exec(`INSERT OR REPLACE INTO charges VALUES (?, ?, ?, ?, ?, ?, '', 0, 0)`,
		c.ID, a.run, c.Tokens, c.Cost, c.Unsure, c.Unpriced)
	return explained(err)
}

// Cancel ends the reservation of a call that was not billed.
func (a *Account) Cancel(id string) error {
	_, err := a.store.db.Exec(`DELETE FROM charges WHERE id = ?`, id)
	return explained(err)
}

// isInFlight reports whether the charges of a holder are reservations of a program that still runs.
func (s *Store) isInFlight(holder string) bool { return holder != "" && s.isClaimed(holder) }

// chargeSum adds up the charges of a run that have one holder and are alike sure or unsure.
type chargeSum struct {
	holder          string
	unsure          bool
	calls, unpriced int
	amount, held    Amount
}

const chargeSums = `SELECT holder, unsure, count(*), sum(unpriced), sum(tokens), total(cost),
	sum(held_tokens), total(held_cost) FROM charges WHERE run = ? GROUP BY holder, unsure`

func scanChargeSum(rows *sql.Rows, c *chargeSum) error {
	return rows.Scan(&c.holder, &c.unsure, &c.calls, &c.unpriced, &c.amount.Tokens, &c.amount.Cost,
		&c.held.Tokens, &c.held.Cost)
}

// Bill is what a run has spent over all its starts. Calls in flight are not in it.
type Bill struct {
	// Calls were billed, with or without a reply, and took Paid.
	Calls int
	Paid  Amount
	// Of those, Unpriced have no known cost, and Guessed no count of tokens from the service.
	Unpriced, Guessed int
	// UnsureCalls may have been billed, and count as Unsure.
	UnsureCalls int
	Unsure      Amount
}

// Bill adds up a run's replies and charges.
func (s *Store) Bill(run string) (Bill, error) {
	var b Bill
	err := s.db.QueryRow(`SELECT count(*), coalesce(sum(tokens), 0), total(cost),
			count(*) FILTER (WHERE cost = 0 AND data ->> 'cost' IS NULL),
			count(*) FILTER (WHERE data ->> 'input_tokens' IS NULL AND data ->> 'output_tokens' IS NULL)
		FROM replies WHERE run = ?`, run).Scan(&b.Calls, &b.Paid.Tokens, &b.Paid.Cost, &b.Unpriced, &b.Guessed)
	if err != nil {
		return Bill{}, explained(err)
	}

	err = forEach(each(s.db, scanChargeSum, chargeSums, run), func(sum chargeSum) error {
		switch {
		case s.isInFlight(sum.holder):
			// It is only reserved.
		case sum.unsure:
			b.UnsureCalls += sum.calls
			b.Unsure = b.Unsure.Plus(sum.amount)
		default:
			b.Calls += sum.calls
			b.Unpriced += sum.unpriced
			b.Paid = b.Paid.Plus(sum.amount)
		}
		return nil
	})
	return b, err
}

// charges takes those that we lack. A call that is still in flight there comes with a later merge.
func (m *merger) charges() error {
	type row struct {
		Charge
		run, holder string
	}
	scan := func(rows *sql.Rows, r *row) error {
		return rows.Scan(&r.ID, &r.run, &r.Tokens, &r.Cost, &r.Unsure, &r.Unpriced, &r.holder)
	}

	theirs := each(m.other.db, scan, `SELECT id, run, tokens, cost, unsure, unpriced, holder FROM charges`)
	return forEach(theirs, func(r row) error {
		if m.other.isInFlight(r.holder) {
			return nil
		}
		return m.exec(`INSERT OR IGNORE INTO charges VALUES (?, ?, ?, ?, ?, ?, '', 0, 0)`,
			r.ID, r.run, r.Tokens, r.Cost, r.Unsure, r.Unpriced)
	})
}
