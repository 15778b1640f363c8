package stats

import "slices"

// Median returns the middle one of at least one value, or the mean of the middle two.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	lower, upper := (len(sorted)-1)/2, len(sorted)/2
	return (sorted[lower] + sorted[upper]) / 2
}
