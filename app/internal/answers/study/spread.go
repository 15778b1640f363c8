package study

import (
	"errors"
	"math"
	"math/rand/v2"
)

// Spread is a model of scores: a mean, and independent normal effects with these standard deviations.
// For a question, the mean and the first three effects add up to the chance of a right answer.
type Spread struct {
	Mean        float64 `json:"mean"`
	Figure      float64 `json:"sd_figure"`
	Item        float64 `json:"sd_item"`
	Participant float64 `json:"sd_participant"`
	Residual    float64 `json:"sd_residual"`
	// Correlation is that of a figure's, an item's or a participant's effects in two conditions.
	Correlation float64 `json:"correlation"`
}

// AssumedSpread rests on no data. In all it is that of scores that lie evenly between 0.4 and 1.
func AssumedSpread() Spread {
	return Spread{Mean: 0.7, Figure: 0.04, Item: 0.06, Participant: 0.07, Residual: 0.14, Correlation: 0.7}
}

// Validate reports a value that scores from 0 to 1 cannot have.
func (s Spread) Validate() error {
	for _, sd := range []float64{s.Figure, s.Item, s.Participant, s.Residual} {
		if !(sd >= 0 && sd <= 0.5) {
			return errors.New("a standard deviation must be from 0 to 0.5")
		}
	}
	if !(s.Mean >= 0 && s.Mean <= 1) {
		return errors.New("the mean must be from 0 to 1")
	}
	if !(s.Correlation >= 0 && s.Correlation <= 1) {
		return errors.New("the correlation must be from 0 to 1")
	}
	return nil
}

// Population is one draw of a Spread's effects. Each is drawn when it is first needed, and then kept.
type Population struct {
	spread                       Spread
	random                       *rand.Rand
	figures, items, participants effects
}

// effects are standard normal. The one without a condition is the part that all conditions share.
type effects map[effectKey]float64

type effectKey struct {
	of        string
	condition Condition
}

// NewPopulation returns one in which nothing has been drawn yet.
func NewPopulation(spread Spread, random *rand.Rand) *Population {
	return &Population{spread: spread, random: random, figures: effects{}, items: effects{}, participants: effects{}}
}

func (p *Population) effect(drawn effects, of string, c Condition) float64 {
	own, known := drawn[effectKey{of, c}]
	if known {
		return own
	}

	own = p.random.NormFloat64()
	if c != "" {
		r := p.spread.Correlation
		own = math.Sqrt(r)*p.effect(drawn, of, "") + math.Sqrt(1-r)*own
	}
	drawn[effectKey{of, c}] = own
	return own
}

// Expected returns the mean score of all people on an item.
func (p *Population) Expected(it *Item, c Condition) float64 {
	s := p.spread
	return s.Mean + s.Figure*p.effect(p.figures, it.Figure, c) + s.Item*p.effect(p.items, it.ID, c)
}

// Score draws one answer's score. It is 0 or 1 for a question, and is otherwise not cut to that range.
func (p *Population) Score(it *Item, c Condition, participant string) float64 {
	own := p.Expected(it, c) + p.spread.Participant*p.effect(p.participants, participant, c)
	switch {
	case !it.isQuestion():
		return own + p.spread.Residual*p.random.NormFloat64()
	case p.random.Float64() < own:
		return 1
	}
	return 0
}
