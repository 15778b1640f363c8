package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/stats"
)

// measure is a quantity that an answer may have, with the range in which it lies.
type measure struct {
	of          func(*results.Answer) (value float64, has bool)
	least, most float64
	// mayBeShare gives a mean the interval of a share if all its values are 0 or 1.
	mayBeShare bool
}

// fraction measures something that every answer has, from 0 to 1.
func fraction(of func(*results.Answer) float64) measure {
	return measure{of: func(a *results.Answer) (float64, bool) { return of(a), true }, most: 1, mayBeShare: true}
}

// change measures the difference of two fractions.
func change(from, to func(*results.Answer) float64) measure {
	m := fraction(func(a *results.Answer) float64 { return to(a) - from(a) })
	m.least = -1
	m.mayBeShare = false
	return m
}

// share measures how often something holds.
func share(holds func(*results.Answer) bool) measure {
	return fraction(func(a *results.Answer) float64 { return oneIf(holds(a)) })
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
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

	clusterByReply(valued, observations)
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
	c := estimate(stats.Mean(observations), valued, m.least, m.most)

	isPartial := func(o stats.Observation) bool { return o.Value != 0 && o.Value != 1 }
	if !m.mayBeShare || slices.ContainsFunc(observations, isPartial) {
		return c
	}
	if low, high, ok := stats.ShareInterval(observations); ok {
		c.Interval = &[2]float64{low, high}
	}
	return c
}

// independentReplies counts answers, but those that began with one sampled reply as one.
func independentReplies(answers []*results.Answer) int {
	var n int
	counted := map[uint64]bool{}
	for _, a := range answers {
		if sample := a.Sample(); sample == 0 || !counted[sample] {
			counted[sample] = true
			n++
		}
	}
	return n
}

// clusterByReply treats answers that share a sampled reply as one person's are treated, if there are any such.
func clusterByReply(answers []*results.Answer, observations []stats.Observation) {
	if independentReplies(answers) == len(answers) {
		return
	}
	for i, a := range answers {
		observations[i].Participant = a.ID
		if sample := a.Sample(); sample != 0 {
			observations[i].Participant = strconv.FormatUint(sample, 36)
		}
	}
}

// estimate cuts the interval to the range that the value can have.
func estimate(e stats.Estimate, answers []*results.Answer, least, most float64) Cell {
	if e.N == 0 {
		return blank
	}

	c := Cell{Text: threeDecimals(e.Mean), Value: &e.Mean, N: independentReplies(answers), Answers: answers}
	if c.N < len(answers) {
		c.addRemark(fmt.Sprintf("%d answers from %d replies", len(answers), c.N))
	}
	if low, high, ok := e.Interval(); ok {
		c.Interval = &[2]float64{max(low, least), min(high, most)}
	}
	return c
}
