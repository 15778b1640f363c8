package stats_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"tangram-workbench/core/stats"
)

func independent(values ...float64) []stats.Observation {
	var sample []stats.Observation
	for i, v := range values {
		sample = append(sample, stats.Observation{Value: v, Item: fmt.Sprint(i), Figure: fmt.Sprint(i)})
	}
	return sample
}

func TestNoneOrAllOfAHundredIsNoPoint(t *testing.T) {
	// Wilson's far end is t²/(n+t²), and t is 1.984217 with 99 degrees of freedom.
	const reach = 1.984217 * 1.984217 / (100 + 1.984217*1.984217)
	for value, want := range map[float64][2]float64{0: {0, reach}, 1: {1 - reach, 1}} {
		low, high, _ := stats.ShareInterval(independent(slices.Repeat([]float64{value}, 100)...))
		if math.Abs(low-want[0]) > 1e-6 || math.Abs(high-want[1]) > 1e-6 {
			t.Errorf("all %v gives [%v, %v], want %v", value, low, high, want)
		}
	}
}

func TestCopiesWithinAFigureAddNothingToAShare(t *testing.T) {
	sample := independent(1, 0, 0, 1, 0, 0, 0, 1, 0, 0)
	copied := slices.Clone(sample)
	for _, o := range sample {
		o.Item += " again"
		copied = append(copied, o)
	}

	low, high, _ := stats.ShareInterval(sample)
	copiedLow, copiedHigh, _ := stats.ShareInterval(copied)
	if math.Abs(low-copiedLow) > 1e-12 || math.Abs(high-copiedHigh) > 1e-12 {
		t.Errorf("[%v, %v] became [%v, %v]", low, high, copiedLow, copiedHigh)
	}
}

func TestShareIntervalsCoverRareAndCommonShares(t *testing.T) {
	const trials, figures, pieces = 1000, 42, 7
	source := rand.New(rand.NewPCG(1, 2))
	for _, share := range []float64{0.02, 0.1, 0.45} {
		var covered float64
		for range trials {
			var sample []stats.Observation
			for figure := range figures {
				own := 2 * share * source.Float64()
				for piece := range pieces {
					o := stats.Observation{Item: fmt.Sprint(figure, " ", piece), Figure: fmt.Sprint(figure)}
					if source.Float64() < own {
						o.Value = 1
					}
					sample = append(sample, o)
				}
			}
			if low, high, _ := stats.ShareInterval(sample); low <= share && share <= high {
				covered++
			}
		}
		if rate := covered / trials; rate < 0.93 || rate > 0.98 {
			t.Errorf("a share of %v is covered in %v of the samples", share, rate)
		}
	}
}

func TestThePValueIsFivePercentAtTheEndOfTheInterval(t *testing.T) {
	a, b := pattern(60, 11, 0, 0), pattern(60, 11, 0, 0.4)
	low, _, _ := stats.Difference(a, b).Interval()
	for i := range a {
		a[i].Value -= low
	}

	if p, _ := stats.PValue(a, b); math.Abs(p-0.05) > 1e-9 {
		t.Errorf("p is %v", p)
	}
	if p, _ := stats.PValue(a, a); p != 1 {
		t.Errorf("against itself, p is %v", p)
	}
	if p, _ := stats.PValue(independent(1, 1, 1), independent(0, 0, 0)); p > 1e-9 {
		t.Errorf("for a difference that never varies, p is %v", p)
	}
}

func TestHolmStepsDownAndNeverFalls(t *testing.T) {
	got := stats.Holm([]float64{0.04, 0.01, 0.03, 0.005, 0.6, 0.7})
	want := []float64{0.12, 0.05, 0.12, 0.03, 1, 1}
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
		t.Errorf("got %v, want %v", got, want)
	}
}
