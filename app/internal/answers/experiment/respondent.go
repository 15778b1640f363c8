package experiment

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
)

// giveUpAfter is how many answers of a model may fail in a row before the rest are left for later.
const giveUpAfter = 25

// respondent is a model or a baseline in a run, with all that it is to be asked.
type respondent struct {
	model workspace.Model
	// client is nil for a baseline.
	client       model.Model
	concurrency  int
	combinations []*combination

	// rejectsTemperature is set once a call had to be made without its temperature.
	rejectsTemperature atomic.Bool
	sizes              callSizes
	truncations        truncations

	mu             sync.Mutex
	failuresInARow int
	stopReason     error
	// capped is set once the cap has refused a call.
	capped bool
}

func (r *respondent) isBaseline() bool { return answers.Respondent(r.model.Name).IsBaseline() }

// stopped returns why the respondent is asked no more, or nil.
func (r *respondent) stopped() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.stopReason
}

func (r *respondent) isCapped() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.capped
}

// stop keeps any earlier reason.
func (r *respondent) stop(reason error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopReason == nil {
		r.stopReason = reason
	}
}

// record takes in how an answer ended, and stops the respondent if more calls would be in vain.
func (r *respondent) record(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopReason != nil {
		return
	}
	if err == nil {
		r.failuresInARow = 0
		return
	}

	if errors.Is(err, ErrCapped) {
		r.capped = true
		return
	}

	r.failuresInARow++
	switch {
	case isFatal(err):
		r.stopReason = fmt.Errorf("%s is stopped: %w", r.model.Name, err)
	case r.failuresInARow >= giveUpAfter:
		r.stopReason = fmt.Errorf("%s is stopped after %d failures in a row: %w", r.model.Name, r.failuresInARow, err)
	}
}

func isFatal(err error) bool {
	failure, ok := errors.AsType[*model.Failure](err)
	return ok && failure.Fatal
}
