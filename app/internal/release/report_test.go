package release

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestReportsOfAllResultsKeepTheirCells(t *testing.T) {
	t.Parallel()
	for _, name := range workspaces {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cells := copyOf(t, name).tangram("report", "--json")
			check(t, name+"/report.jsonl", cells, sameCellsBut(func(c reportCell) bool {
				// Only this one has corrected and rejected figures, whose answers release 1 pooled with the rest,
				// and a run whose seed it took for the random baseline.
				wasPooled := !c.isOfQuestions() || strings.HasPrefix(c.row, "baseline:random")
				return c.isOnSharedItems() || name == full && wasPooled
			}))
		})
	}
}

func TestReportsOfRunsKeepTheirCells(t *testing.T) {
	t.Parallel()
	for _, run := range storedRuns {
		t.Run(run.name, func(t *testing.T) {
			t.Parallel()
			cells := copyOf(t, run.workspace).tangram("report", run.name, "--json")
			check(t, run.workspace+"/report-"+run.name+".jsonl", cells, sameCellsBut(func(c reportCell) bool {
				return c.isBesidePeople() || run.name == "flaky" && c.isOnSharedItems()
			}))
		})
	}
}

func TestAReportTakesAnotherMetric(t *testing.T) {
	t.Parallel()
	cells := copyOf(t, full).tangram("report", "varied", "--metric", "raster_iou", "--json")
	check(t, full+"/report-varied-raster.jsonl", cells, sameCorrectedCells)
}

func TestAReportsFolderKeepsItsTables(t *testing.T) {
	t.Parallel()
	out := t.TempDir()
	copyOf(t, full).tangram("report", "repeated", "--out", out, "--items")

	check(t, full+"/iou-summary.csv", readFile(t, filepath.Join(out, "iou-summary.csv")), sameCSV)
	check(t, full+"/report-repeated.csv", readFile(t, filepath.Join(out, "report.csv")), sameCellsInCSV)
}

// sameCellsInCSV is sameCells for a report's CSV, whose columns must also keep their order.
func sameCellsInCSV(t *testing.T, want, got []byte) []string {
	width := len(readCSV(t, want)[0])
	asLines := func(table []byte) []byte {
		rows := readCSV(t, table)
		var cells []object
		for _, row := range rows[1:] {
			cell := object{"columns": rows[0][:width]}
			for k, column := range rows[0] {
				cell[column] = decoded(row[k])
			}
			cells = append(cells, cell)
		}
		return encodeLines(t, cells)
	}
	return sameCorrectedCells(t, asLines(want), asLines(got))
}
