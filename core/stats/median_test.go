package stats_test

import (
	"testing"

	"tangram-workbench/core/stats"
)

func TestMedian(t *testing.T) {
	values := []float64{9, 1, 4, 2}
	if even, odd := stats.Median(values), stats.Median(values[:3]); even != 3 || odd != 4 {
		t.Errorf("the medians are %g and %g, and should be 3 and 4", even, odd)
	}
}
