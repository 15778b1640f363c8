package compare_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

// sheetLab has so many models with long names answer three figures.
func sheetLab(t *testing.T, models int) *results.Set {
	l := newLab(t)
	for i := range models {
		name := answers.Respondent(fmt.Sprintf("compat:Qwen2.5-VL-72B-Instruct-with-a-very-long-name-%d", i))
		l.places(name, "cat", 5.5)
		l.places(name, "a-figure-whose-name-runs-on-and-on-and-on-and-on-and-on", 400)
		l.says(name, squareItem("eel"), "I cannot tell.")
	}
	return l.load()
}

func sheetOf(set *results.Set, q compare.Query) compare.ContactSheet {
	return q.ContactSheet(set, q.Columns(set))
}

func sheetWords(page render.Page) string {
	var all []string
	for _, text := range page.Texts {
		all = append(all, text.Text)
	}
	return strings.Join(all, " ")
}

func checkSheetText(t *testing.T, page render.Page) {
	t.Helper()
	const sevenPoints = 7 * 96.0 / 72
	for i, text := range page.Texts {
		box := text.Bounds()
		if text.Size < sevenPoints || text.Measure() > text.Width || !(geom.Rect{Max: page.Size}).Contains(box) {
			t.Errorf("%q, of size %g, is too small or is clipped: %v on %v", text.Text, text.Size, box, page.Size)
		}
		for _, other := range page.Texts[:i] {
			if box.Overlaps(other.Bounds()) {
				t.Errorf("%q lies on %q", text.Text, other.Text)
			}
		}
		if slices.ContainsFunc(page.Insets, func(in render.Inset) bool { return in.Box.Overlaps(box) }) {
			t.Errorf("%q lies on a drawing", text.Text)
		}
	}
}

func TestAContactSheetLosesNoTextAtAnySize(t *testing.T) {
	for _, models := range []int{1, 3, 4, 9} {
		sheet := sheetOf(sheetLab(t, models), compare.Query{})
		for _, size := range compare.Sizes() {
			page, err := sheet.Figure(size, 3, "worst first")
			if size == compare.OneColumn && models == 9 {
				contains(t, fmt.Sprint(err), "at most 4 respondents fit")
				continue
			}
			check(t, err)
			checkSheetText(t, page)
			equal(t, "width", page.Size.X, size.Width)
			equal(t, "a fixed height is kept", size.Height == 0 || page.Size.Y == size.Height, true)

			letters := strings.ReplaceAll(sheetWords(page), " ", "")
			for _, row := range sheet.Columns {
				contains(t, letters, strings.ReplaceAll(row.Name(), " ", ""))
			}
			for _, entry := range sheet.Entries {
				contains(t, letters, strings.ReplaceAll(entry.Item.Title(), " ", ""))
			}
		}
	}
}

func TestTheSamplesContactSheetsLoseNoText(t *testing.T) {
	set := must(results.Sample(t.Context()))
	for _, order := range []compare.Order{compare.WorstFirst, compare.BestFirst, compare.ByName} {
		q := compare.Query{Order: order}
		rows := q.Columns(set)
		for _, size := range compare.Sizes() {
			checkSheetText(t, must(q.ContactSheet(set, rows[:min(4, len(rows))]).Figure(size, 3, q.Selection())))
		}
	}
}

func TestAContactSheetShowsEachRespondentsMedianAndSaysSo(t *testing.T) {
	l := newLab(t)
	l.places("compat:a", "cat", 5, 6, 8)
	l.places("compat:b", "cat", 5.5)
	l.places("compat:b", "dog", 5)
	l.places("baseline:centre", "fox", 5)
	set := l.load()
	q := compare.Query{}
	sheet := sheetOf(set, q)

	page := sheet.Draw(compare.CellView{Size: geom.Pt(900, 900), Palette: render.Light()})
	var shown []*results.Answer
	for _, cell := range page.Cells {
		if found, _ := page.CellAt(cell.Box.Centre()); found.Answer != nil {
			shown = append(shown, found.Answer)
		}
	}
	equal(t, "cells", inBrief(shown), "a IoU 0.333; b IoU 0.600; b IoU 1.000")

	contains(t, sheetWords(must(sheet.Figure(compare.TwoColumns, 2, ""))), "0.333 0.600", "not asked 1.000")
	first := sheetWords(must(sheet.Figure(compare.TwoColumns, 1, q.Selection())))
	contains(t, first, "1 of 2 items: those that the most respondents answered, and then worst first.")
	contains(t, first, "the median is shown")
	lacks(t, first, "1.000")
}

func TestAContactSheetIsOrderedByItsOwnColumns(t *testing.T) {
	set := gallerySet(t)
	sheet := compare.Query{}.ContactSheet(set, []*results.Row{rowOf(set, "compat:a")})
	equal(t, "rows", listed(sheet.Entries), "eel 0.00, cat 0.00, dog 0.60")

	sheet = compare.Query{}.ContactSheet(set, []*results.Row{rowOf(set, "compat:a"), rowOf(set, "person:ann")})
	equal(t, "the fullest first", listed(sheet.Entries), "dog 0.60, eel 0.00, cat 0.00")

	sheet = compare.Query{Order: compare.BestFirst}.ContactSheet(set, []*results.Row{rowOf(set, "baseline:centre")})
	equal(t, "a baseline's rows", listed(sheet.Entries), "eel 1.00, fox 1.00")
}

func TestAContactSheetSaysWhichAnswersWereHelped(t *testing.T) {
	l := newLab(t)
	l.solves("ann", "solution")
	set := l.load()

	page := must(compare.Query{}.ContactSheet(set, set.Rows).Figure(compare.TwoColumns, 1, ""))
	contains(t, sheetWords(page), "helped: solution")
}

func TestNoCellIsFoundUnderASheetsHeadings(t *testing.T) {
	sheet := sheetOf(sheetLab(t, 9), compare.Query{})
	page := sheet.Draw(compare.CellView{Offset: geom.Pt(150, 60), Size: geom.Pt(500, 400), Palette: render.Light()})
	head := sheet.Lattice(500).Head

	_, found := page.CellAt(geom.Pt(300, head-5))
	equal(t, "under the names", found, false)
	title, _ := page.CellAt(geom.Pt(60, head+5))
	equal(t, "under a title", title.Answer, nil)
	cell, _ := page.CellAt(geom.Pt(140, head+5))
	equal(t, "the first in sight", cell.Answer.By, sheet.Columns[1])
}
