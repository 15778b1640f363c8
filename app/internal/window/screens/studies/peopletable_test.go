package studies

import (
	"strings"
	"testing"
)

func TestANarrowTableLeavesOutItsLeastNeededColumns(t *testing.T) {
	for _, c := range []struct {
		width  float32
		hasWeb bool
		want   string
	}{
		{1030, false, "Number, Version, Condition, List, Started, Trials, Status, Mean IoU, Counts?"},
		{1030, true, "Number, Version, Condition, List, Started, Trials, Status, Mean IoU, Counts?, Where, Flags"},
		{695, false, "Number, Condition, List, Started, Trials, Status, Mean IoU, Counts?"},
		{695, true, "Number, Condition, Status, Mean IoU, Counts?, Where, Flags"},
		{100, false, "Number, Condition, Status, Mean IoU, Counts?"},
	} {
		var shown []string
		for i, share := range columnsFor(c.width, c.hasWeb) {
			if share > 0 {
				shown = append(shown, peopleColumns[i].title)
			}
		}
		if got := strings.Join(shown, ", "); got != c.want {
			t.Errorf("%v wide, with the web %v: %s", c.width, c.hasWeb, got)
		}
	}
}
