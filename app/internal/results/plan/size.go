package plan

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/stats"
	"tangram-workbench/core/task"
)

const (
	wantedPower = 0.8
	// mostPeople is where the search for a size ends.
	mostPeople = 1000
)

// Outcome says how the search for a size ended.
type Outcome string

// The outcomes.
const (
	Reached       Outcome = "reached"
	TooFewItems   Outcome = "too_few_items"
	TooManyPeople Outcome = "too_many_people"
)

// Size is how many participants, in all conditions together, give a comparison 80% power on the study's items.
type Size struct {
	Outcome      Outcome `json:"outcome"`
	Participants int     `json:"participants,omitempty"`
}

// WithSizes returns the plan with each line's sizes, which take several times as long as the rest.
// They do not depend on the number of participants that was asked about.
func (p *Plan) WithSizes(ctx context.Context) (*Plan, error) {
	sized := *p
	sized.Lines = slices.Clone(p.Lines)
	sized.hasSizes = true

	// A task's conditions have the same items and variances, so one search serves all its lines.
	tasks := slices.CompactFunc(slices.Clone(p.Lines), func(a, b Line) bool { return a.Task == b.Task })
	err := guard.Parallel(ctx, len(tasks), func(i int) error {
		search := sizeSearch{study: p.Study, request: p.Request, task: tasks[i].Task}
		search.random = rand.New(rand.NewPCG(p.Request.Seed, uint64(len(tasks)+i)))
		tasks[i].SizeModel = search.find(ctx, againstModel)
		if tasks[i].Versus != "" {
			tasks[i].SizeConditions = search.find(ctx, againstFirstCondition)
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}

	for i, l := range sized.Lines {
		found := tasks[slices.IndexFunc(tasks, func(t Line) bool { return t.Task == l.Task })]
		sized.Lines[i].SizeModel = found.SizeModel
		sized.Lines[i].SizeConditions = found.SizeConditions
	}
	return &sized, nil
}

// scoresOf gives a cell's scores: those of its participants, or those of endless ones.
type scoresOf func(*cell, *study.Population) []stats.Observation

// comparison simulates one study's estimate of the difference that is to be detected.
type comparison func(s *simulation, c *cell, scores scoresOf) stats.Estimate

func againstModel(s *simulation, c *cell, scores scoresOf) stats.Estimate {
	population := study.NewPopulation(s.spread, s.random)
	return stats.Difference(scores(c, population), s.drawModel(c.expectedScores(population)))
}

func againstFirstCondition(s *simulation, c *cell, scores scoresOf) stats.Estimate {
	population := study.NewPopulation(s.spread, s.random)
	return s.betweenConditions(c, scores(s.cells[0], population), scores(c, population))
}

// sizeSearch looks for the sizes of one task.
type sizeSearch struct {
	study   *study.Study
	request Request
	task    task.Task
	random  *rand.Rand
}

// find simulates one size after another until the power is right. It guesses each next one by taking the square of
// the detectable difference to fall towards its floor as 1/people.
func (s sizeSearch) find(ctx context.Context, compare comparison) *Size {
	const tolerance = 0.02 // of the difference, which is under 2 points of power
	step, wanted := len(s.study.Protocol.Conditions), s.request.Difference
	people := step * max(len(s.study.Lists), 8) // enough to answer every item in every condition

	floor := s.detectable(ctx, people, compare, (*cell).expectedScores)
	if floor >= wanted {
		return &Size{Outcome: TooFewItems}
	}

	most := roundUp(mostPeople, step)
	tooFew, enough := step, most+step
	for enough-tooFew > step && ctx.Err() == nil {
		found := s.detectable(ctx, people, compare, (*cell).drawScores)
		switch {
		case math.Abs(found/wanted-1) < tolerance:
			return &Size{Outcome: Reached, Participants: people}
		case found < wanted:
			enough = people
		default:
			tooFew = people
		}

		guess := float64(people) * (found*found - floor*floor) / (wanted*wanted - floor*floor)
		guess = max(float64(people)/4, min(guess, mostPeople))
		people = max(tooFew+step, min(roundUp(int(guess), step), enough-step))
	}

	if enough > most {
		return &Size{Outcome: TooManyPeople}
	}
	return &Size{Outcome: Reached, Participants: enough}
}

func roundUp(n, step int) int { return (n + step - 1) / step * step }

// detectable returns about the difference that so many people detect with the wanted power.
// It is below the request's difference exactly if their power for that one is greater.
func (s sizeSearch) detectable(ctx context.Context, people int, compare comparison, scores scoresOf) float64 {
	const answersInAll, fewest, most = 100_000, 300, 1000
	designs := designsOf(s.study, people)
	d := designs[slices.IndexFunc(designs, func(d design) bool { return d.task == s.task })]
	c := d.cells[len(d.cells)-1]
	sim := newSimulation(d, s.request, s.random)

	shortfalls := make([]float64, max(fewest, min(answersInAll/max(1, len(c.answers)), most)))
	for i := range shortfalls {
		e := compare(sim, c, scores)
		if _, _, ok := e.Interval(); !ok || ctx.Err() != nil {
			return math.Inf(1)
		}
		shortfalls[i] = e.Margin - math.Abs(e.Mean)
	}

	slices.Sort(shortfalls)
	return max(0, s.request.Difference+shortfalls[int(wantedPower*float64(len(shortfalls)))])
}
