package report

import (
	"math"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/stats"
)

// measure is a quantity that an answer may have, with the range in which it lies.
type measure struct {
	of          func(*results.Answer) (value float64, has bool)
	least, most float64
}

// fraction measures something that every answer has, from 0 to 1.
func fraction(of func(*results.Answer) float64) measure {
	return measure{of: func(a *results.Answer) (float64, bool) { return of(a), true }, most: 1}
}

// change measures the difference of two fractions.
func change(from, to func(*results.Answer) float64) measure {
	m := fraction(func(a *results.Answer) float64 { return to(a) - from(a) })
	m.least = -1
	return m
}

// share measures how often something holds.
func share(holds func(*results.Answer) bool) measure {
	return fraction(func(a *results.Answer) float64 {
		if holds(a) {
			return 1
		}
		return 0
	})
}

// optional measures something from 0 up that an answer may lack.
func optional(most float64, of func(*results.Answer) *float64) measure {
	value := func(a *results.Answer) (float64, bool) {
		v := of(a)
		if v == nil {
			return 0, false
		}
		return *v, true
	}
	return measure{of: value, most: most}
}

var unbounded = math.Inf(1)

// sample returns the answers that have a value, as they are and as observations.
func (m measure) sample(answers []*results.Answer) (valued []*results.Answer, observations []stats.Observation) {
	for _, a := range answers {
		if !a.HasResult() {
			continue
		}
		v, has := m.of(a)
		if !has {
			continue
		}

		valued = append(valued, a)
		observations = append(observations, stats.Observation{
			Value:       v,
			Item:        a.Item.Edition,
			Figure:      a.Item.Figure.ID(),
			Participant: a.Participant,
		})
	}
	return valued, observations
}

// values returns the value of each answer that has one.
func (m measure) values(answers []*results.Answer) []float64 {
	_, observations := m.sample(answers)
	values := make([]float64, len(observations))
	for i, o := range observations {
		values[i] = o.Value
	}
	return values
}

func (m measure) mean(answers []*results.Answer) Cell {
	valued, observations := m.sample(answers)
	return estimate(stats.Mean(observations), valued, m.least, m.most)
}

// estimate cuts the interval to the range that the value can have.
func estimate(e stats.Estimate, answers []*results.Answer, least, most float64) Cell {
	if e.N == 0 {
		return blank
	}

	c := Cell{Text: threeDecimals(e.Mean), Value: &e.Mean, N: e.N, Answers: answers}
	if low, high, ok := e.Interval(); ok {
		c.Interval = &[2]float64{max(low, least), min(high, most)}
	}
	return c
}
