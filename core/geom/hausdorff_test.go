package geom_test

import (
	"math"
	"testing"

	"tangram-workbench/core/geom"
)

func TestHausdorff(t *testing.T) {
	whole := geom.Region{box(0, 0, 4, 4)}
	for name, c := range map[string]struct {
		other geom.Region
		want  float64
	}{
		"the same":           {whole, 0},
		"shifted":            {geom.Region{box(3, 4, 7, 8)}, 5},
		"cut in two":         {geom.Region{box(0, 0, 2, 4), box(2, 0, 4, 4)}, 0},
		"with a hairline":    {geom.Region{box(0, 0, 2, 4), box(2.01, 0, 4, 4)}, 0.005},
		"with a slot":        {geom.Region{box(0, 0, 1.5, 4), box(2.5, 0, 4, 4)}, 1.5},
		"overlapping halves": {geom.Region{box(0, 0, 3, 4), box(1, 0, 4, 4)}, 0},
		"with a hole":        {geom.Region{box(0, 0, 4, 1), box(0, 3, 4, 4), box(0, 1, 1, 3), box(3, 1, 4, 3)}, 1},
		"doubled":            {geom.Region{whole[0], whole[0]}, 0},
		"a speck":            {geom.Region{box(0, 0, 1e-4, 1e-4)}, (4 - 1e-4) * math.Sqrt2},
	} {
		turn := geom.Rotation(31)
		if got := geom.Hausdorff(whole.Transform(turn), c.other.Transform(turn), 0.02); math.Abs(got-c.want) > 1e-6 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
