package secondpass

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"tangram-workbench/core/store"
)

// Verdicts are in the order of a Table's rows and columns.
var Verdicts = [3]store.Status{store.Accepted, store.Rejected, store.Flagged}

// Table counts figures by the first annotator's verdict, in rows, and the second's, in columns.
type Table [len(Verdicts)][len(Verdicts)]float64

func (t *Table) add(first, second store.Status) {
	t[slices.Index(Verdicts[:], first)][slices.Index(Verdicts[:], second)]++
}

// margins returns how often each annotator gave each verdict.
func (t *Table) margins() (first, second [len(Verdicts)]float64, total float64) {
	for i, row := range t {
		for j, count := range row {
			first[i] += count
			second[j] += count
			total += count
		}
	}
	return first, second, total
}

// kappa returns Cohen's kappa. It is defined only if each annotator used more than one verdict: with a constant one
// the formula gives 0 or nothing, however often the two agree.
func (t *Table) kappa() (kappa float64, defined bool) {
	first, second, total := t.margins()
	if slices.Max(first[:]) == total || slices.Max(second[:]) == total {
		return 0, false
	}

	var observed, byChance float64
	for i := range t {
		observed += t[i][i] / total
		byChance += first[i] * second[i] / (total * total)
	}
	return (observed - byChance) / (1 - byChance), true
}

// kappaEstimate adds a 95% interval to kappa, or returns nil if that is not defined.
//
// The usual large-sample interval shrinks to a point when the two always agree, and is too narrow when a verdict is
// rare, as rejection is. This one is the middle 95% of kappa over tables drawn from the cells' Dirichlet posterior.
func (t *Table) kappaEstimate() *Estimate {
	const draws = 4000
	kappa, defined := t.kappa()
	if !defined {
		return nil
	}

	posterior := t.withPrior()
	random := rand.NewPCG(1, 0) // the same counts always give the same interval
	kappas := make([]float64, draws)
	for i := range kappas {
		drawn := posterior.draw(random)
		kappas[i], _ = drawn.kappa()
	}
	slices.Sort(kappas)

	_, _, total := t.margins()
	low, high := min(kappa, kappas[draws/40]), max(kappa, kappas[draws-1-draws/40])
	return &Estimate{Value: kappa, Low: &low, High: &high, N: int(total)}
}

// withPrior spreads the weight of two figures evenly over the cells of the verdicts that were used. With two
// verdicts that is Jeffreys's prior.
func (t *Table) withPrior() Table {
	first, second, _ := t.margins()
	var used []int
	for i := range t {
		if first[i]+second[i] > 0 {
			used = append(used, i)
		}
	}

	weighted := *t
	for _, i := range used {
		for _, j := range used {
			weighted[i][j] += 2 / float64(len(used)*len(used))
		}
	}
	return weighted
}

// draw returns a table whose shares follow the Dirichlet distribution with these weights.
func (t *Table) draw(random rand.Source) Table {
	var drawn Table
	for i, row := range t {
		for j, weight := range row {
			if weight > 0 {
				drawn[i][j] = distuv.Gamma{Alpha: weight, Beta: 1, Src: random}.Rand()
			}
		}
	}
	return drawn
}
