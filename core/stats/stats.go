// Package stats gives means and paired differences with 95% intervals that
// allow for clusters: answers to one figure are alike, and so are one person's.
//
// The variance is the cluster-robust one with the factor G/(G-1), and the
// quantile is Student's with G-1 degrees of freedom, for G clusters. With
// participants it is the two-way variance of Cameron, Gelbach and Miller, but
// never less than either one-way variance, and G is the smaller count.
package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Observation is one answer's value.
type Observation struct {
	Value float64
	// Item names what was answered. Each item weighs the same, however often it was answered.
	Item string
	// Figure is the item's cluster. Participant is empty unless a person answered.
	Figure, Participant string
}

// Estimate is a mean, or a difference of means.
type Estimate struct {
	Mean float64
	// Margin is half the width of the 95% interval. It is NaN without two figures and, for people, two participants.
	Margin float64
	// N counts the observations.
	N int
}

// Interval returns the ends of the 95% interval, if there is one.
func (e Estimate) Interval() (low, high float64, ok bool) {
	return e.Mean - e.Margin, e.Mean + e.Margin, e.N > 0 && !math.IsNaN(e.Margin)
}

// Mean returns the mean over items. Of no observations it is the zero Estimate.
func Mean(sample []Observation) Estimate { return Difference(sample, nil) }

// Difference returns the mean of a minus the mean of b. The two should have the
// same items, so that what makes a figure hard for both cancels out.
func Difference(a, b []Observation) Estimate {
	if len(a) == 0 {
		return Estimate{}
	}

	e := Estimate{N: len(a)}
	var r residuals
	e.Mean += r.add(a, +1)
	e.Mean -= r.add(b, -1)
	e.Margin = r.margin()
	return e
}

// residuals holds each observation's weighted distance from its mean, summed in the three ways of clustering.
type residuals struct {
	byFigure, byParticipant, byBoth sums
}

// add takes in a sample, with the sign that it has in the estimate, and returns its mean.
func (r *residuals) add(sample []Observation, sign float64) float64 {
	weights := weightsOf(sample)
	var mean float64
	for i, o := range sample {
		mean += weights[i] * o.Value
	}

	for i, o := range sample {
		residual := sign * weights[i] * (o.Value - mean)
		r.byFigure.add(o.Figure, residual)
		if o.Participant != "" {
			r.byParticipant.add(o.Participant, residual)
			r.byBoth.add(o.Figure+"\x00"+o.Participant, residual)
		}
	}
	return mean
}

// margin returns half the width of the 95% interval, or NaN if there are too few clusters.
func (r *residuals) margin() float64 {
	variance, clusters := r.variance()
	if clusters < 2 {
		return math.NaN()
	}
	return student(float64(clusters-1)) * math.Sqrt(variance)
}

// variance returns that of the estimate, and the number of clusters that it rests on.
func (r *residuals) variance() (variance float64, clusters int) {
	variance = r.byFigure.variance()
	clusters = len(r.byFigure.totals)
	participants := len(r.byParticipant.totals)
	if participants == 0 {
		return variance, clusters
	}

	twoWay := variance + r.byParticipant.variance() - r.byBoth.variance()
	return max(twoWay, variance, r.byParticipant.variance()), min(clusters, participants)
}

// weightsOf gives each item an equal share of 1, which its answers share equally.
func weightsOf(sample []Observation) []float64 {
	answers := make(map[string]int, len(sample))
	for _, o := range sample {
		answers[o.Item]++
	}

	weights := make([]float64, len(sample))
	for i, o := range sample {
		weights[i] = 1 / float64(answers[o.Item]*len(answers))
	}
	return weights
}

// sums adds up residuals by cluster, in the order of their first appearance, so that results repeat to the last digit.
type sums struct {
	index  map[string]int
	totals []float64
}

func (s *sums) add(cluster string, residual float64) {
	if s.index == nil {
		s.index = map[string]int{}
	}
	i, ok := s.index[cluster]
	if !ok {
		i = len(s.totals)
		s.index[cluster] = i
		s.totals = append(s.totals, 0)
	}
	s.totals[i] += residual
}

func (s *sums) variance() float64 {
	var v float64
	for _, total := range s.totals {
		v += total * total
	}
	return v * float64(len(s.totals)) / float64(len(s.totals)-1)
}

// student returns the 97.5th percentile of Student's t.
func student(freedom float64) float64 {
	x := mathext.InvRegIncBeta(freedom/2, 0.5, 0.05)
	return math.Sqrt(freedom * (1 - x) / x)
}
