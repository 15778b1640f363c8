package experiment

import (
	"fmt"
	"strings"
	"time"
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
	Spending
	// Reused counts the replies that came from the workspace since this start.
	Reused int `json:"reused"`
	// Remarks are what the providers did otherwise than asked, such as rejecting a temperature.
	Remarks []string      `json:"remarks,omitempty"`
	Left    time.Duration `json:"-"`
	Paused  bool          `json:"-"`
	// Stopping is set from Stop on.
	Stopping bool `json:"-"`
}

// Progress returns how far the run has come.
func (r *Runner) Progress() Progress { return r.ledger.snapshot() }

// Pause holds back new calls, or lets them go on. Calls that have started finish and are stored.
func (r *Runner) Pause(paused bool) { r.ledger.setPaused(paused) }

// Stop starts no further call, and ends the run once those under way are stored. Run then returns context.Canceled.
// To cut those calls off, cancel its context.
func (r *Runner) Stop() { r.ledger.stop() }

// tried counts the answers that have ended since this start.
func (p Progress) tried() int { return p.Done - p.Earlier + p.Failed }

func (p Progress) untried() int { return p.Total - p.Done - p.Failed }

// Caveats says what the totals of String leave out, if anything. It goes wherever they are shown.
func (p Progress) Caveats() string { return p.Spending.Caveats(p.Reused) }

// InFull is String with its Caveats.
func (p Progress) InFull() string { return strings.TrimSpace(p.String() + ". " + p.Caveats()) }

func (p Progress) String() string {
	text := fmt.Sprintf("%d of %d answers", p.Done, p.Total)
	if p.Failed > 0 {
		text += fmt.Sprintf(", %d failed", p.Failed)
	}

	if totals := p.Totals(); totals != "" {
		text += ", " + totals
	}

	if p.Left >= time.Second {
		text += ", about " + p.Left.Round(time.Second).String() + " left"
	}
	return text
}
