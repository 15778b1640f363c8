package release

import (
	"fmt"
	"strings"
	"testing"
)

// reportCell is a line of a report, as far as a correction needs to know it.
type reportCell struct{ topic, table, row, column string }

func reportCellOf(cell object) reportCell {
	text := func(field string) string { return fmt.Sprint(cell[field]) }
	return reportCell{topic: text("topic"), table: text("table"), row: text("row"), column: text("column")}
}

// sameCorrectedCells is sameCells without what release 1 got wrong in every report.
func sameCorrectedCells(t *testing.T, want, got []byte) []string {
	return sameCellsBut(func(reportCell) bool { return false })(t, want, got)
}

// sameCellsBut also sets aside some cells that are wrong in one report.
func sameCellsBut(isWrong func(reportCell) bool) comparison {
	return func(t *testing.T, want, got []byte) []string {
		const fewest = 20 // so that no correction sets everything aside

		var kept []object
		for _, cell := range decodeLines[object](t, want) {
			c := reportCellOf(cell)
			if c.topic == "Notes" || c.restsOnTheConstant() || isWrong(c) {
				continue
			}
			kept = append(kept, corrected(cell))
		}
		if len(kept) < fewest {
			return []string{fmt.Sprintf("only %d cells are left to compare", len(kept))}
		}
		return sameCells(t, encodeLines(t, kept), got)
	}
}

// restsOnTheConstant is for a baseline that was fitted out of fold, on whatever the workspace held.
func (c reportCell) restsOnTheConstant() bool {
	return strings.Contains(c.row+c.column, "baseline:constant") || c.column == "Search alone, with no model"
}

func corrected(cell object) object {
	c := reportCellOf(cell)

	// A share had Student's interval, and an angle's could pass 180°.
	isAngle := c.column == "Angle, degrees"
	if c.isShare() || isAngle || cell["value"] == 0.0 || cell["value"] == 1.0 {
		delete(cell, "low")
		delete(cell, "high")
	}

	// These have gained a remark, or list the same settings in another order.
	if c.column == "Same option" || c.column == "Settings" {
		delete(cell, "text")
	}

	// These errors were against the nearest tiling, under the names of those against the stored one.
	scope, isErrors := strings.CutPrefix(c.table, "Errors: ")
	if isErrors && !strings.HasPrefix(scope, "One piece") && (isAngle || c.column == "Position") {
		cell["table"] = "Errors against the nearest tiling: " + scope
		cell["column"] = strings.TrimSuffix(c.column, ", degrees") + ", nearest"
	}
	return cell
}

func (c reportCell) isShare() bool { return c.column == "Solved" || c.isOfQuestions() }

func (c reportCell) isOfQuestions() bool {
	names := strings.ToLower(c.table + c.row)
	return strings.Contains(names, "choice") || strings.Contains(names, "polygon")
}

// isBesidePeople is for the tables that release 1 made again on the items that people had. Only that of the scores
// is left: every other has each row once, on its own items.
func (c reportCell) isBesidePeople() bool {
	return strings.Contains(c.table, "with people") && strings.Contains(c.table, ": ")
}

// isOnSharedItems is for a report in which one row's failed calls, or its few items, took items from the others.
func (c reportCell) isOnSharedItems() bool { return strings.HasSuffix(c.table, " items)") }
