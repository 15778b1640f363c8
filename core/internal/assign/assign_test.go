package assign

import (
	"testing"

	"pgregory.net/rapid"
)

func TestBestEqualsTryingEveryPairing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows, columns := rapid.IntRange(0, 4).Draw(t, "rows"), rapid.IntRange(0, 4).Draw(t, "columns")
		values := rapid.SliceOfN(rapid.IntRange(0, 11), 16, 16).Draw(t, "values")
		cost := func(r, c int) Cost { return NewCost(float64(values[r*4+c]%3)/2, float64(values[r*4+c]/3)) }
		var least func(row, used, pairs int) Cost
		least = func(row, used, pairs int) Cost {
			best := Cost{loss: 1 << 50}
			if pairs == min(rows, columns) {
				return Cost{}
			}
			for r := row; r < rows; r++ {
				for c := range columns {
					if used&(1<<c) != 0 {
						continue
					}
					if sum := cost(r, c).plus(least(r+1, used|1<<c, pairs+1)); sum.less(best) {
						best = sum
					}
				}
			}
			return best
		}
		var got Cost
		for r, c := range Best(rows, columns, cost) {
			if c >= 0 {
				got = got.plus(cost(r, c))
			}
		}
		if want := least(0, 0, 0); got != want {
			t.Fatalf("total %v, want %v", got, want)
		}
	})
}
