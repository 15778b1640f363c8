// Package plan says what a study of some size can be expected to show, and how long its sessions take.
// It simulates scores on the trials that the study really deals, and gives them to the estimators of a report.
package plan

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/task"
)

// Request is a size to plan for, with all that is assumed.
type Request struct {
	// Participants are those who count, after exclusions.
	Participants int
	Spread       study.Spread
	// Pilot, if there is one, takes the place of Spread and Seconds on the tasks that it has.
	Pilot *Pilot
	// Difference is the one to detect, in IoU or in the share of right answers.
	Difference float64
	// ModelSD is how much a model's distance from people's mean IoU varies from item to item.
	ModelSD float64
	// Seconds is the time of every trial, or 0 for each task's usual time.
	Seconds float64
	Seed    uint64
	// Simulations is how many studies are simulated, or 0 for as many as take a few seconds.
	Simulations int
}

// Assumed returns the request for a protocol's planned size, under the default assumptions.
func Assumed(p *study.Protocol) Request {
	return Request{Participants: p.Participants, Spread: study.AssumedSpread(), Difference: 0.05, ModelSD: 0.2, Seed: 1}
}

const mostSimulations = 10_000

// Validate reports a value that cannot be planned with.
func (r Request) Validate() error {
	switch {
	case r.Participants < 1 || r.Participants > study.MaxRehearsed:
		return fmt.Errorf("the number of participants must be from 1 to %d", study.MaxRehearsed)
	case !(r.Difference >= 0 && r.Difference <= 1):
		return errors.New("the difference must be from 0 to 1")
	case !(r.ModelSD >= 0 && r.ModelSD <= 0.5):
		return errors.New("the model's standard deviation must be from 0 to 0.5")
	case !(r.Seconds >= 0 && r.Seconds <= 3600):
		return errors.New("the seconds of a trial must be from 0 to 3600")
	case r.Simulations < 0 || r.Simulations > mostSimulations:
		return fmt.Errorf("the number of simulations must be from 0 to %d", mostSimulations)
	}
	return r.Spread.Validate()
}

func (r Request) spreadOf(t task.Task) study.Spread {
	measured, isMeasured := r.Pilot.task(t)
	if !isMeasured {
		return r.Spread
	}
	measured.spread.Correlation = r.Spread.Correlation
	return measured.spread
}

// Limit names what makes up most of an interval's variance.
type Limit string

// The limits.
const (
	People Limit = "people"
	Items  Limit = "items"
)

// Line is what to expect of one task in one condition. A nil value is one that the report could not give.
type Line struct {
	Task      task.Task       `json:"task"`
	Condition study.Condition `json:"condition"`
	Items     int             `json:"items"`
	Answers   int             `json:"answers"`
	// HalfWidth is the mean over the simulations of half the 95% interval.
	HalfWidth    *float64 `json:"half_width"`
	Figures      int      `json:"figures"`
	Participants int      `json:"participants"`
	// Floor is the half-width that no number of people would get below on these items.
	Floor *float64 `json:"half_width_floor"`
	Limit Limit    `json:"limit"`

	Difference float64 `json:"difference"`
	// PowerConditions is the chance of detecting the difference between this condition and Versus.
	Versus          study.Condition `json:"versus,omitempty"`
	PowerConditions *float64        `json:"power_conditions"`
	// PowerModel is the same for these people and a model that answers each of their items once.
	PowerModel *float64 `json:"power_model"`
	// SizeConditions and SizeModel are what those two comparisons need for 80% power. WithSizes fills them in.
	SizeConditions *Size `json:"size_conditions"`
	SizeModel      *Size `json:"size_model"`
	// Minutes is the length of a whole session that has this condition.
	Minutes float64 `json:"minutes"`
	study.Spread
}

// Plan is what to expect of a study.
type Plan struct {
	Study   *study.Study
	Request Request
	Lines   []Line
	// Simulations is how many studies the lines rest on.
	Simulations int
	hasSizes    bool
}

// Make simulates a study. The same request gives the same plan.
func Make(ctx context.Context, s *study.Study, r Request) (*Plan, error) {
	if err := r.Validate(); err != nil {
		return nil, err
	}

	designs := designsOf(s, r.Participants)
	p := &Plan{Study: s, Request: r, Simulations: r.simulations(s.Protocol)}
	lines := make([][]Line, len(designs))
	err := guard.Parallel(ctx, len(designs), func(i int) error {
		sim := newSimulation(designs[i], r, rand.New(rand.NewPCG(r.Seed, uint64(i))))
		for range p.Simulations {
			if err := ctx.Err(); err != nil {
				return err
			}
			sim.runStudy()
		}
		lines[i] = sim.lines()
		return nil
	})
	if err != nil {
		return nil, err
	}

	minutes := Minutes(s, r)
	for _, own := range lines {
		for _, line := range own {
			line.Minutes = minutes[line.Condition]
			p.Lines = append(p.Lines, line)
		}
	}
	return p, nil
}

func (r Request) simulations(p *study.Protocol) int {
	const answersInAll, fewest, most = 1_200_000, 100, 1000
	if r.Simulations > 0 {
		return r.Simulations
	}

	var trials int
	for _, b := range p.Blocks {
		trials += b.Count
	}
	return max(fewest, min(answersInAll/(trials*r.Participants), most))
}
