package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

// PValue returns the two-sided p-value of Difference(a, b) against no difference, unless that has no interval.
// It is below 0.05 just when the interval leaves out 0.
func PValue(a, b []Observation) (p float64, ok bool) {
	const rounding = 1e-12 // two rows that agree can differ by this, with a variance of 0

	var r residuals
	difference := r.add(a, +1) - r.add(b, -1)
	variance, clusters := r.variance()
	if len(a) == 0 || clusters < 2 {
		return 0, false
	}
	if math.Abs(difference) < rounding {
		return 1, true
	}

	freedom := float64(clusters - 1)
	tSquared := difference * difference / variance
	return mathext.RegIncBeta(freedom/2, 0.5, freedom/(freedom+tSquared)), true
}

// Holm returns p-values adjusted by Holm's step-down method, in the order given.
func Holm(ps []float64) []float64 {
	order := make([]int, len(ps))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(ps[i], ps[j]) })

	adjusted := make([]float64, len(ps))
	var highest float64
	for rank, i := range order {
		highest = max(highest, ps[i]*float64(len(ps)-rank))
		adjusted[i] = min(highest, 1)
	}
	return adjusted
}
