package assign

import (
	"testing"

	"pgregory.net/rapid"
)

// cheapest tries every way to make so many pairs from the rows that start at first and the columns that are free.
func cheapest(costs [][]Cost, first int, taken []bool, pairs int) Cost {
	if pairs == 0 {
		return Cost{}
	}

	best := Cost{loss: 1 << 50}
	for r := first; r < len(costs); r++ {
		for c, cost := range costs[r] {
			if taken[c] {
				continue
			}
			taken[c] = true
			total := cost.plus(cheapest(costs, r+1, taken, pairs-1))
			taken[c] = false
			if total.less(best) {
				best = total
			}
		}
	}
	return best
}

func TestBestEqualsTryingEveryPairing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.IntRange(0, 4).Draw(t, "rows")
		columns := rapid.IntRange(0, 4).Draw(t, "columns")
		costs := make([][]Cost, rows)
		for r := range costs {
			for range columns { // few values, so that ties are common
				iou := rapid.SampledFrom([]float64{0, 0.5, 1}).Draw(t, "iou")
				distance := rapid.IntRange(0, 3).Draw(t, "distance")
				costs[r] = append(costs[r], NewCost(iou, float64(distance)))
			}
		}

		var got Cost
		for r, c := range Best(rows, columns, func(r, c int) Cost { return costs[r][c] }) {
			if c >= 0 {
				got = got.plus(costs[r][c])
			}
		}

		if want := cheapest(costs, 0, make([]bool, columns), min(rows, columns)); got != want {
			t.Fatalf("total %v, want %v", got, want)
		}
	})
}
