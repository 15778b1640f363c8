package release

import "testing"

func TestComparisonsAllowOnlyAdditions(t *testing.T) {
	const (
		lines = `{"id":"a","iou":0.5,"pieces":[{"x":1}]}` + "\n" + `{"id":"b"}`
		first = `{"id":"a","iou":0.5,"pieces":[{"x":1}]}` + "\n"
		last  = "\n" + `{"id":"b"}`
		table = "id,iou,pieces\na,0.5,[1]\n"
		cell  = `{"table":"t","row":"r","value":1}` + "\n"
		other = `{"table":"t","row":"s","value":1}` + "\n"
	)
	for _, c := range []struct {
		name      string
		compare   comparison
		want, got string
		allowed   bool
	}{
		{"new fields", sameJSON, lines, `{"id":"a","new":1,"iou":0.5,"pieces":[{"x":1,"y":2}]}` + last, true},
		{"a last digit", sameJSON, lines, `{"id":"a","iou":0.5000000000001,"pieces":[{"x":1}]}` + last, true},
		{"another number", sameJSON, lines, `{"id":"a","iou":0.50000001,"pieces":[{"x":1}]}` + last, false},
		{"another type", sameJSON, lines, `{"id":"a","iou":"0.5","pieces":[{"x":1}]}` + last, false},
		{"a lost inner field", sameJSON, lines, `{"id":"a","iou":0.5,"pieces":[{}]}` + last, false},
		{"a longer list", sameJSON, lines, `{"id":"a","iou":0.5,"pieces":[{"x":1},{"x":1}]}` + last, false},
		{"a score where there was none", sameJSON, lines, first + `{"id":"b","iou":0}`, false},
		{"an empty list where there was none", sameJSON, lines, first + `{"id":"b","pieces":[]}`, true},
		{"a list where there was none", sameJSON, lines, first + `{"id":"b","pieces":[{}]}`, false},
		{"a lost line", sameJSON, lines, first, false},
		{"a column at the end", sameCSV, table, "id,iou,pieces,new\na,0.5000000000001,[1],x\n", true},
		{"a column in the middle", sameCSV, table, "id,new,iou,pieces\na,x,0.5,[1]\n", false},
		{"another cell", sameCSV, table, "id,iou,pieces\na,0.5,[2]\n", false},
		{"an emptied cell", sameCSV, table, "id,iou,pieces\na,,[1]\n", false},
		{"a further row", sameCSV, table, table + "b,1,[]\n", false},
		{"a further cell of a report", sameCells, cell, other + cell, true},
		{"a lost cell of a report", sameCells, cell + cell, other + cell, false},
		{"another value in a report", sameCells, cell, `{"table":"t","row":"r","value":2}`, false},
		{"another byte", sameLines, "a b\n", "a  b\n", false},
	} {
		differences := c.compare(t, []byte(c.want), []byte(c.got))
		if allowed := len(differences) == 0; allowed != c.allowed {
			t.Errorf("%s: allowed is %t; the differences are %q", c.name, allowed, differences)
		}
	}
}
