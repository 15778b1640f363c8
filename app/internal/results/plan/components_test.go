package plan

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/stats"
)

func TestSharesAreUnbiasedInAnUnevenDesign(t *testing.T) {
	const pilots, people, figures = 400, 20, 30
	truth := study.Spread{Figure: 0.2, Item: 0.1, Participant: 0.3, Residual: 0.4, Correlation: 1}
	random := rand.New(rand.NewPCG(1, 2))

	var pooled pairs
	for range pilots {
		population := study.NewPopulation(truth, random)
		var sample []stats.Observation
		for person := range people {
			for _, figure := range random.Perm(figures)[:2+person] {
				it := study.Item{Figure: fmt.Sprint(figure), ID: fmt.Sprint(figure, "/", random.IntN(3))}
				o := stats.Observation{Item: it.ID, Figure: it.Figure, Participant: fmt.Sprint(person)}
				o.Value = population.Score(&it, study.Overlay, o.Participant)
				sample = append(sample, o)
			}
		}
		pooled.add(pairsIn(sample), 1)
	}

	got, _ := pooled.shares()
	total := pooled.unrelated.variance()
	for want, share := range map[float64]float64{
		truth.Figure: got.figure, truth.Item: got.item, truth.Participant: got.participant, truth.Residual: got.residual,
	} {
		if sd := math.Sqrt(share * total); math.Abs(sd-want) > 0.01 {
			t.Errorf("a standard deviation of %g is found as %.3f", want, sd)
		}
	}
}
