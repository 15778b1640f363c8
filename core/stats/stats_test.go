package stats_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"tangram-workbench/core/stats"
)

// pattern is an unbalanced sample that is easy to make again in another language.
func pattern(n, figures, people int, shift float64) []stats.Observation {
	var sample []stats.Observation
	for i := range n {
		f := (i*i + i/3) % figures
		o := stats.Observation{
			Figure: fmt.Sprint(f),
			Item:   fmt.Sprint(f*10 + i%2),
			Value:  0.5 + 0.2*math.Sin(float64(f)*1.7+shift) + 0.1*math.Sin(float64(i*i)*0.37+shift),
		}
		if people > 0 {
			who := i / 2 % people
			o.Participant = fmt.Sprint(who)
			o.Value += 0.15 * math.Cos(float64(who)*2.3)
		}
		sample = append(sample, o)
	}
	return sample
}

// The expected values are from statsmodels 0.15: WLS on a constant, with weights of one over each item's
// count, cov_type="cluster" and use_t=True. The last is scipy.stats.t.interval.
func TestIntervalsMatchStatsmodels(t *testing.T) {
	var plain []stats.Observation
	for _, v := range []float64{0.1, 0.2, 0.4, 0.5, 0.8} {
		plain = append(plain, stats.Observation{Value: v, Item: fmt.Sprint(v), Figure: fmt.Sprint(v)})
	}
	first, second := pattern(60, 11, 0, 0), pattern(60, 11, 0, 0.4)

	for name, c := range map[string]struct {
		got          stats.Estimate
		mean, margin float64
	}{
		"by figure":   {stats.Mean(first), 0.5020945531336861, 0.1206253568644341},
		"crossed":     {stats.Mean(pattern(120, 11, 7, 0)), 0.517953403050759, 0.1577486484554379},
		"paired":      {stats.Difference(first, second), -0.014719185086198593, 0.0438699737803796},
		"no clusters": {stats.Mean(plain), 0.4, 0.7400436903291279 - 0.4},
	} {
		if math.Abs(c.got.Mean-c.mean) > 1e-9 || math.Abs(c.got.Margin-c.margin) > 1e-9 {
			t.Errorf("%s: got %+v, want %v ± %v", name, c.got, c.mean, c.margin)
		}
	}
}

func TestOneClusterGivesNoInterval(t *testing.T) {
	for _, sample := range [][]stats.Observation{nil, pattern(9, 1, 0, 0), pattern(30, 11, 1, 0)} {
		if _, _, ok := stats.Mean(sample).Interval(); ok {
			t.Errorf("%d observations gave an interval", len(sample))
		}
	}
}

// drawSamples answers 40 figures of 1 to 7 items twice: a by some people, if there are any, and b by a model.
// Each figure and person has an effect of its own, and the true means are 0.
func drawSamples(random *rand.Rand, people int) (a, b []stats.Observation) {
	skills := make([]float64, people)
	for i := range skills {
		skills[i] = random.NormFloat64()
	}

	for f := range 40 {
		hardness := random.NormFloat64()
		suitsA := random.NormFloat64() / 2
		for i := range 1 + f%7 {
			o := stats.Observation{Figure: strconv.Itoa(f), Item: strconv.Itoa(10*f + i)}
			o.Value = hardness + random.NormFloat64()
			b = append(b, o)

			o.Value = hardness + suitsA + random.NormFloat64()
			if people > 0 {
				who := random.IntN(people)
				o.Participant = strconv.Itoa(who)
				o.Value += skills[who]
			}
			a = append(a, o)
		}
	}
	return a, b
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	const trials = 2000
	random := rand.New(rand.NewPCG(1, 2))
	coversZero := func(e stats.Estimate) bool { return math.Abs(e.Mean) <= e.Margin }

	for _, people := range []int{0, 24} {
		var means, differences float64
		for range trials {
			a, b := drawSamples(random, people)
			if coversZero(stats.Mean(a)) {
				means += 1.0 / trials
			}
			if coversZero(stats.Difference(a, b)) {
				differences += 1.0 / trials
			}
		}

		t.Logf("%d people: means %.3f, differences %.3f", people, means, differences)
		if min(means, differences) < 0.93 || max(means, differences) > 0.97 {
			t.Error("the coverage is not about 95%")
		}
	}
}
