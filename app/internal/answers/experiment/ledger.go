package experiment

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/model"
	"tangram-workbench/core/store"
)

// Progress is how far a run has come.
type Progress struct {
	// Total counts the shard's answers, Done those with a result, and Earlier those that had one at this start.
	Total   int `json:"total"`
	Done    int `json:"done"`
	Earlier int `json:"earlier"`
	// Failed counts the answers whose calls failed since this start.
	Failed      int    `json:"failed"`
	LastFailure string `json:"last_failure,omitempty"`
	// Calls, Tokens and Cost, in US dollars, are what the run has paid for over all its starts.
	Calls  int     `json:"calls"`
	Tokens int     `json:"tokens"`
	Cost   float64 `json:"cost"`
	// Reused counts the replies that came from the workspace since this start.
	Reused int `json:"reused"`
	// Remarks are what the providers did otherwise than asked, such as rejecting a temperature.
	Remarks []string      `json:"remarks,omitempty"`
	Left    time.Duration `json:"-"`
	Paused  bool          `json:"-"`
}

func (p Progress) String() string {
	text := fmt.Sprintf("%d of %d answers", p.Done, p.Total)
	if p.Failed > 0 {
		text += fmt.Sprintf(", %d failed", p.Failed)
	}
	if p.Calls > 0 {
		text += fmt.Sprintf(", %d calls, %d tokens", p.Calls, p.Tokens)
	}
	if p.Cost > 0 {
		text += ", " + answers.Dollars(p.Cost)
	}
	if p.Left >= time.Second {
		text += ", about " + p.Left.Round(time.Second).String() + " left"
	}
	return text
}

// ledger tallies a run, and holds back its calls while it is paused or near its cap.
type ledger struct {
	capCost   float64
	capTokens int

	mu sync.Mutex
	Progress
	flying  int
	dearest store.Reply   // the most that one call has taken since this start
	changed chan struct{} // closed and replaced at each update
	// since is when the work began, moved on by the length of each pause.
	since, pausedAt time.Time
}

func (l *ledger) update(change func(*ledger)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change(l)
	close(l.changed)
	l.changed = make(chan struct{})
}

// await returns once ready, which runs under the lock, is true.
func (l *ledger) await(ctx context.Context, ready func() bool) error {
	for ctx.Err() == nil {
		l.mu.Lock()
		ok, changed := ready(), l.changed
		l.mu.Unlock()
		if ok {
			return nil
		}
		select {
		case <-ctx.Done():
		case <-changed:
		}
	}
	return ctx.Err()
}

func (l *ledger) unpaused(ctx context.Context) error {
	return l.await(ctx, func() bool { return !l.Paused })
}

// over reports whether the cap would be reached after so many more of the dearest call.
func (l *ledger) over(calls int) bool {
	return l.capCost > 0 && l.Cost+float64(calls)*l.dearest.Cost >= l.capCost || l.capTokens > 0 && l.Tokens+calls*l.dearest.Tokens >= l.capTokens
}

// admit lets a call start only if those in flight cannot reach the cap, so a run passes it by one call at most.
func (l *ledger) admit(ctx context.Context) (refusal error) {
	err := l.await(ctx, func() bool {
		unknown := (l.capCost > 0 || l.capTokens > 0) && l.dearest.Tokens == 0
		switch {
		case l.over(0):
			refusal = ErrCapped
			return true
		case l.Paused, l.flying > 0 && (unknown || l.over(l.flying)):
			return false
		}
		l.flying++
		return true
	})
	return cmp.Or(err, refusal)
}

func (l *ledger) settle(paid store.Reply, reply model.Reply, replied bool) {
	l.update(func(l *ledger) {
		if l.flying--; replied {
			l.Calls, l.Tokens, l.Cost = l.Calls+1, l.Tokens+paid.Tokens, l.Cost+paid.Cost
			l.dearest.Tokens, l.dearest.Cost = max(l.dearest.Tokens, paid.Tokens), max(l.dearest.Cost, paid.Cost)
		}
		for _, note := range reply.Notes {
			if !slices.Contains(l.Remarks, note) && len(l.Remarks) < 10 {
				l.Remarks = append(l.Remarks, note)
			}
		}
	})
}

// Pause holds back new calls, or lets them go on. Calls that have started finish and are stored.
func (r *Runner) Pause(paused bool) {
	r.ledger.update(func(l *ledger) {
		if paused && !l.Paused {
			l.pausedAt = time.Now()
		} else if !paused && l.Paused {
			l.since = l.since.Add(time.Since(l.pausedAt))
		}
		l.Paused = paused
	})
}

// Progress returns how far the run has come.
func (r *Runner) Progress() Progress {
	r.ledger.mu.Lock()
	defer r.ledger.mu.Unlock()
	p := r.ledger.Progress
	if tried := p.Done - p.Earlier + p.Failed; tried > 0 && !p.Paused {
		p.Left = time.Since(r.ledger.since) / time.Duration(tried) * time.Duration(p.Total-p.Done-p.Failed)
	}
	p.Remarks = slices.Clone(p.Remarks)
	return p
}
