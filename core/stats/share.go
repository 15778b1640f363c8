package stats

import "math"

// ShareInterval returns the ends of a 95% interval for the mean of values that are each 0 or 1, if there is one.
//
// It is Wilson's score interval at the effective sample size: the number of independent observations that would give
// the cluster-robust variance, and at most the number that there are. When all the values agree, nothing shows how
// alike a cluster's are, so each cluster counts as one. The interval stays within 0 and 1, and is never a point.
func ShareInterval(sample []Observation) (low, high float64, ok bool) {
	var r residuals
	p := min(r.add(sample, +1), 1)
	variance, clusters := r.variance()
	if clusters < 2 {
		return 0, 0, false
	}

	n := float64(clusters)
	if !allAgree(sample) {
		n = min(p*(1-p)/variance, float64(len(sample)))
	}

	t := student(float64(clusters - 1))
	centre := p + t*t/(2*n)
	margin := t * math.Sqrt(p*(1-p)/n+t*t/(4*n*n))
	scale := 1 + t*t/n
	return clamp((centre-margin)/scale, 0, p), clamp((centre+margin)/scale, p, 1), true
}

func allAgree(sample []Observation) bool {
	for _, o := range sample {
		if o.Value != sample[0].Value {
			return false
		}
	}
	return true
}

// clamp is for the last digit, which could put the share itself outside its interval.
func clamp(v, least, most float64) float64 { return max(least, min(v, most)) }
