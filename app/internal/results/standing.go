package results

import (
	"math"

	"tangram-workbench/core/task"
)

// Standing is where an answer lies among its row's results on that task and set.
type Standing struct {
	// Percentile is the share of the results below it, with half of those that tie, in percent.
	Percentile float64 `json:"percentile"`
	Mean       float64 `json:"mean"`
	N          int     `json:"n"`
	// Ties counts the results that equal it, with itself. Release 1 did not store it.
	Ties int `json:"ties,omitempty"`
}

// Others returns how many of the results are worse, and how many better.
func (s Standing) Others() (worse, better int) {
	worse = int(math.Round(s.Percentile/100*float64(s.N) - float64(s.Ties)/2))
	return worse, s.N - s.Ties - worse
}

// Standing is zero for an answer that was worked out on the spot.
// One from a deck keeps the standing that it had at home.
func (a *Answer) Standing() Standing {
	if a.detail != nil && a.detail.Standing != nil {
		return *a.detail.Standing
	}

	var n, ties int
	var sum, below float64
	for _, other := range a.By.answers {
		if !other.HasResult() || !areAlike(a.Item, other.Item) || other.Outdated && other != a {
			continue
		}
		n++
		sum += other.Value
		share := shareBelow(other.Value, a.Value)
		below += share
		if share == tiedShare {
			ties++
		}
	}

	if n == 0 {
		return Standing{}
	}
	return Standing{Percentile: 100 * below / float64(n), Mean: sum / float64(n), N: n, Ties: ties}
}

// areAlike reports whether two items are of one task, set and variation.
func areAlike(a, b *Item) bool {
	if a.Task != b.Task || a.Figure.Holder() != b.Figure.Holder() {
		return false
	}
	_, ofA := task.Unvaried(a.ID)
	_, ofB := task.Unvaried(b.ID)
	return ofA == ofB
}

const tiedShare = 0.5

// shareBelow is 1 if other is below own, and a half if they tie to nine decimals.
func shareBelow(other, own float64) float64 {
	other, own = math.Round(other*1e9), math.Round(own*1e9)
	switch {
	case other < own:
		return 1
	case other == own:
		return tiedShare
	}
	return 0
}
