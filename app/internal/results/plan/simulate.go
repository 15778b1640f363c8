package plan

import (
	"math/rand/v2"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/stats"
)

// simulation runs one task's part of a study again and again, each time with new effects.
type simulation struct {
	design
	request Request
	spread  study.Spread
	random  *rand.Rand
	// tallies has one for each cell.
	tallies []tally
}

type tally struct {
	halfWidth, floor, powerConditions, powerModel average
}

type average struct {
	sum float64
	n   int
}

func (a *average) add(v float64) {
	a.sum += v
	a.n++
}

func (a *average) addMargin(e stats.Estimate) {
	if _, _, ok := e.Interval(); ok {
		a.add(e.Margin)
	}
}

// addDetection adds 1 if the interval leaves out 0.
func (a *average) addDetection(e stats.Estimate) {
	low, high, ok := e.Interval()
	switch {
	case !ok:
	case low > 0 || high < 0:
		a.add(1)
	default:
		a.add(0)
	}
}

func (a *average) value() *float64 {
	if a.n == 0 {
		return nil
	}
	return new(a.sum / float64(a.n))
}

func newSimulation(d design, r Request, random *rand.Rand) *simulation {
	return &simulation{
		design:  d,
		request: r,
		spread:  r.spreadOf(d.task),
		random:  random,
		tallies: make([]tally, len(d.cells)),
	}
}

func (s *simulation) runStudy() {
	population := study.NewPopulation(s.spread, s.random)
	samples := make([][]stats.Observation, len(s.cells))
	for i, c := range s.cells {
		samples[i] = c.drawScores(population)
	}

	for i, c := range s.cells {
		t := &s.tallies[i]
		expected := c.expectedScores(population)
		s.addHalfWidth(t, samples[i])
		t.floor.addMargin(stats.Mean(expected))
		t.powerModel.addDetection(stats.Difference(samples[i], s.drawModel(expected)))

		if i > 0 {
			t.powerConditions.addDetection(s.betweenConditions(c, samples[0], samples[i]))
		}
	}
}

// betweenConditions estimates how far the first cell's scores lie from another cell's own.
func (s *simulation) betweenConditions(c *cell, first, own []stats.Observation) stats.Estimate {
	between := stats.Difference(onItemsOf(c, first), onItemsOf(s.cells[0], own))
	between.Mean += s.request.Difference // moving one condition's scores leaves the margin as it is
	return between
}

func (c *cell) drawScores(population *study.Population) []stats.Observation {
	sample := make([]stats.Observation, len(c.answers))
	for i, a := range c.answers {
		score := population.Score(a.item, c.condition, a.participant)
		sample[i] = stats.Observation{Value: score, Item: a.item.ID, Figure: a.item.Figure, Participant: a.participant}
	}
	return sample
}

// expectedScores are what endless participants would come to on each item.
func (c *cell) expectedScores(population *study.Population) []stats.Observation {
	sample := make([]stats.Observation, len(c.items))
	for i, it := range c.items {
		sample[i] = stats.Observation{Value: population.Expected(it, c.condition), Item: it.ID, Figure: it.Figure}
	}
	return sample
}

// addHalfWidth takes the interval that a report takes: that of a share for questions, and else that of a mean.
func (s *simulation) addHalfWidth(t *tally, sample []stats.Observation) {
	if !s.task.IsQuiz() {
		t.halfWidth.addMargin(stats.Mean(sample))
		return
	}
	if low, high, ok := stats.ShareInterval(sample); ok {
		t.halfWidth.add((high - low) / 2)
	}
}

// drawModel returns one answer to each item by a model that differs from people, on the side that has more room.
func (s *simulation) drawModel(expected []stats.Observation) []stats.Observation {
	shift := -s.request.Difference
	if s.spread.Mean < 0.5 {
		shift = s.request.Difference
	}

	sample := make([]stats.Observation, len(expected))
	for i, o := range expected {
		own := o.Value + shift
		switch {
		case !s.task.IsQuiz():
			o.Value = own + s.request.ModelSD*s.random.NormFloat64()
		case s.random.Float64() < own:
			o.Value = 1
		default:
			o.Value = 0
		}
		sample[i] = o
	}
	return sample
}

// onItemsOf keeps what a paired difference can use.
func onItemsOf(c *cell, sample []stats.Observation) []stats.Observation {
	shared := make([]stats.Observation, 0, len(sample))
	for _, o := range sample {
		if c.byID[o.Item] != nil {
			shared = append(shared, o)
		}
	}
	return shared
}

func (s *simulation) lines() []Line {
	lines := make([]Line, len(s.cells))
	for i, c := range s.cells {
		t := &s.tallies[i]
		line := Line{
			Task:       s.task,
			Condition:  c.condition,
			Items:      len(c.items),
			Answers:    len(c.answers),
			HalfWidth:  t.halfWidth.value(),
			Floor:      t.floor.value(),
			Difference: s.request.Difference,
			PowerModel: t.powerModel.value(),
			Spread:     s.spread,
		}
		line.Figures, line.Participants = c.clusters()
		line.Limit = limitOf(line)

		if rival, exists := s.rivalOf(i); exists {
			line.Versus = s.cells[rival].condition
			line.PowerConditions = s.tallies[max(i, rival)].powerConditions.value()
		}
		lines[i] = line
	}
	return lines
}

func limitOf(l Line) Limit {
	switch {
	case l.Participants < 2:
		return People
	case l.HalfWidth == nil || l.Floor == nil:
		return Items
	}

	floor, whole := *l.Floor, *l.HalfWidth
	if floor*floor > whole*whole/2 {
		return Items
	}
	return People
}
