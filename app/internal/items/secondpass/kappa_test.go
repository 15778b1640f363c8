package secondpass

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestKappaOfTablesWorkedOutByHand(t *testing.T) {
	for _, c := range []struct {
		name    string
		table   Table
		want    float64
		defined bool
	}{
		{"0.7 against 0.5 by chance", Table{{20, 5}, {10, 15}}, 0.4, true},
		{"three verdicts, 0.7 against 0.39", Table{{4, 1, 0}, {1, 2, 0}, {0, 1, 1}}, (0.7 - 0.39) / (1 - 0.39), true},
		{"always the same", Table{{9, 0}, {0, 1}}, 1, true},
		{"never the same", Table{{0, 5}, {5, 0}}, -1, true},
		{"independent", Table{{16, 4}, {4, 1}}, 0, true},
		{"both accept everything", Table{{10}}, 0, false},
		{"one accepts everything", Table{{9, 1}}, 0, false},
		{"no figures", Table{}, 0, false},
	} {
		got, defined := c.table.kappa()
		if defined != c.defined || math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%s: kappa is %v (defined: %v), want %v (%v)", c.name, got, defined, c.want, c.defined)
		}
	}
}

func TestFullAgreementOnFewFiguresLeavesRoomForDoubt(t *testing.T) {
	table := Table{{9, 0}, {0, 1}}
	if e := table.kappaEstimate(); *e.High != 1 || *e.Low > 0.5 {
		t.Errorf("the estimate is %s", e)
	}
}

// simulated returns the verdicts of a second annotator who repeats the first's with the chance kappa, and otherwise
// draws one afresh. Their true kappa is just that chance.
func simulated(random *rand.Rand, shares [3]float64, kappa float64, figures int) (table Table) {
	verdict := func() int {
		u := random.Float64()
		switch {
		case u < shares[0]:
			return 0
		case u < shares[0]+shares[1]:
			return 1
		}
		return 2
	}

	for range figures {
		first, second := verdict(), verdict()
		if random.Float64() < kappa {
			second = first
		}
		table[first][second]++
	}
	return table
}

func TestKappasIntervalHoldsTheTrueValue(t *testing.T) {
	const passes = 300
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		shares  [3]float64
		kappa   float64
		figures int
	}{
		{[3]float64{0.5, 0.5}, 0.6, 50},
		{[3]float64{0.85, 0.15}, 0.8, 30},
		{[3]float64{0.7, 0.2, 0.1}, 0.4, 50},
		{[3]float64{0.8, 0.15, 0.05}, 0.9, 100},
	} {
		var defined, covered float64
		for range passes {
			table := simulated(random, c.shares, c.kappa, c.figures)
			e := table.kappaEstimate()
			if e == nil {
				continue
			}
			defined++
			if *e.Low <= c.kappa && c.kappa <= *e.High {
				covered++
			}
		}

		t.Logf("%+v: %.3f", c, covered/defined)
		if share := covered / defined; share < 0.92 || share > 0.995 {
			t.Errorf("%+v: the interval holds the truth in %.3f of the passes", c, share)
		}
	}
}
