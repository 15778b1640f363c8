package experiment

import (
	"fmt"
	"time"

	"tangram-workbench/app/internal/answers"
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

// Progress returns how far the run has come.
func (r *Runner) Progress() Progress { return r.ledger.snapshot() }

// Pause holds back new calls, or lets them go on. Calls that have started finish and are stored.
func (r *Runner) Pause(paused bool) { r.ledger.setPaused(paused) }

// tried counts the answers that have ended since this start.
func (p Progress) tried() int { return p.Done - p.Earlier + p.Failed }

func (p Progress) untried() int { return p.Total - p.Done - p.Failed }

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
