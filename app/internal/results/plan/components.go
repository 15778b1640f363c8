package plan

import (
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/stats"
)

// pairSum adds up half the squared difference of pairs of scores. Its mean is an unbiased estimate of the variance
// of the effects that the two scores do not share, however uneven the design is.
type pairSum struct{ halfSquares, count float64 }

func (s pairSum) variance() float64 { return s.halfSquares / s.count }

func (s pairSum) minus(other pairSum) pairSum {
	return pairSum{halfSquares: s.halfSquares - other.halfSquares, count: s.count - other.count}
}

func (s *pairSum) add(other pairSum, scale float64) {
	s.halfSquares += scale * other.halfSquares
	s.count += other.count
}

// pairs sorts pairs by all that they share. Nobody meets a figure twice, so there is no other kind.
type pairs struct{ sameItem, sameFigure, sameParticipant, unrelated pairSum }

func (p *pairs) add(other pairs, scale float64) {
	p.sameItem.add(other.sameItem, scale)
	p.sameFigure.add(other.sameFigure, scale)
	p.sameParticipant.add(other.sameParticipant, scale)
	p.unrelated.add(other.unrelated, scale)
}

func pairsIn(sample []stats.Observation) pairs {
	all := pairsWithin(sample, func(stats.Observation) string { return "" })
	item := pairsWithin(sample, func(o stats.Observation) string { return o.Item })
	figure := pairsWithin(sample, func(o stats.Observation) string { return o.Figure })
	participant := pairsWithin(sample, func(o stats.Observation) string { return o.Participant })

	p := pairs{sameItem: item, sameFigure: figure.minus(item), sameParticipant: participant}
	p.unrelated = all.minus(figure).minus(participant)
	if p.unrelated.count == 0 {
		p.unrelated = pairSum{} // and not what rounding left
	}
	return p
}

// pairsWithin pairs each score with those before it in its group.
func pairsWithin(sample []stats.Observation, groupOf func(stats.Observation) string) pairSum {
	type moments struct{ n, sum, squares float64 }
	groups := map[string]moments{}

	var total pairSum
	for _, o := range sample {
		g, v := groups[groupOf(o)], o.Value
		total.halfSquares += (g.n*v*v - 2*v*g.sum + g.squares) / 2
		total.count += g.n
		groups[groupOf(o)] = moments{n: g.n + 1, sum: g.sum + v, squares: g.squares + v*v}
	}
	return total
}

// shares are parts of a variance, and add up to 1.
type shares struct{ figure, item, participant, residual float64 }

func assumedShares() shares {
	s := study.AssumedSpread()
	total := s.Figure*s.Figure + s.Item*s.Item + s.Participant*s.Participant + s.Residual*s.Residual
	share := func(sd float64) float64 { return sd * sd / total }
	return shares{share(s.Figure), share(s.Item), share(s.Participant), share(s.Residual)}
}

// shares estimates each effect by how much more alike the scores that share it are than unrelated ones.
func (p *pairs) shares() (s shares, unmeasured []string) {
	const fewestPairs = 10
	s = assumedShares()
	shared := func(kind pairSum, name string, assumed, most float64) float64 {
		if kind.count < fewestPairs {
			unmeasured = append(unmeasured, name)
			return min(assumed, most)
		}
		return max(0, min(1-kind.variance()/p.unrelated.variance(), most))
	}

	s.participant = shared(p.sameParticipant, "participant", s.participant, 1)
	figure := shared(p.sameFigure, "figure", s.figure, 1-s.participant)
	figureAndItem := shared(p.sameItem, "item", figure+s.item, 1-s.participant)

	s.figure = min(figure, figureAndItem)
	s.item = figureAndItem - s.figure
	s.residual = max(0, 1-s.participant-figureAndItem)
	return s, unmeasured
}
