package compare_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// gallerySet has these IoUs:
//
//	       a         b       ann   baseline:centre
//	cat    1, 0      1
//	dog    0.6       0       1
//	eel    0 (none)  failed        1
//	fox                            1
func gallerySet(t *testing.T) *results.Set {
	l := newLab(t)
	l.places("compat:a", "cat", 5, 8)
	l.places("compat:b", "cat", 5)
	l.places("compat:a", "dog", 5.5)
	l.places("compat:b", "dog", 8)
	l.plays("ann", "dog", 5)
	l.says("compat:a", squareItem("eel"), "I cannot tell.")
	l.fails("compat:b", "eel")
	l.places("baseline:centre", "eel", 5)
	l.places("baseline:centre", "fox", 5)
	return l.load()
}

func listed(entries []compare.Entry) string {
	var all []string
	for _, entry := range entries {
		all = append(all, fmt.Sprintf("%s %.2f", entry.Item.Figure.Name, entry.Value))
	}
	return strings.Join(all, ", ")
}

func TestGalleryOrdersAndFilters(t *testing.T) {
	set := gallerySet(t)
	a := compare.Who{Row: rowOf(set, "compat:a")}
	b := compare.Who{Row: rowOf(set, "compat:b")}
	centre := compare.Who{Row: rowOf(set, "baseline:centre")}
	const all = "eel 0.00, dog 0.00, cat 0.00, fox NaN"

	cell := map[*results.Answer]bool{}
	for _, answer := range b.Row.Answers() {
		cell[answer] = answer.HasResult()
	}

	for _, c := range []struct {
		name  string
		query compare.Query
		want  string
	}{
		{"worst first, without baselines", compare.Query{}, all},
		{"best first", compare.Query{Order: compare.BestFirst}, "cat 1.00, dog 1.00, eel 0.00, fox NaN"},
		{"by name", compare.Query{Order: compare.ByName}, "cat 0.00, dog 0.00, eel 0.00, fox NaN"},
		{"one row", compare.Query{Who: a}, "eel 0.00, cat 0.00, dog 0.60"},
		{"one row's best", compare.Query{Who: a, Order: compare.BestFirst}, "cat 1.00, dog 0.60, eel 0.00"},
		{"a failed call is no result", compare.Query{Who: b}, "dog 0.00, cat 1.00"},
		{"ties go by name", compare.Query{Who: centre}, "eel 1.00, fox 1.00"},
		{"people", compare.Query{Who: compare.Who{AllPeople: true}}, "dog 1.00"},
		{"gap", compare.Query{Who: a, Against: b, Order: compare.LargestGap}, "dog 0.60, cat -0.50"},
		{"gap, either way", compare.Query{Who: b, Against: a, Order: compare.LargestGap}, "dog -0.60, cat 0.50"},
		{"a failure", compare.Query{Failure: score.Shifted}, "cat 0.00, dog 0.00"},
		{"no answer read", compare.Query{OnlyBlank: true}, "eel 0.00"},
		{"every word, in any case", compare.Query{Words: " POS  Dog"}, "dog 0.00"},
		{"words that no item has together", compare.Query{Words: "dog cat"}, ""},
		{"the task", compare.Query{Task: task.SinglePos}, all},
		{"another task", compare.Query{Task: task.Full}, ""},
		{"the piece", compare.Query{Piece: tangram.Square}, all},
		{"another piece", compare.Query{Piece: tangram.Parallelogram}, ""},
		{"a cell overrides the respondent", compare.Query{Only: cell, Who: a}, "dog 0.00, cat 1.00"},
	} {
		equal(t, c.name, listed(c.query.Run(set)), c.want)
	}
}

func TestAnEntryStandsForItsWorstAnswerOrItsBest(t *testing.T) {
	set := gallerySet(t)
	query := compare.Query{Words: "dog"}
	equal(t, "worst", query.Run(set)[0].Answer.Respondent(), "compat:b")

	query.Order = compare.BestFirst
	equal(t, "best", query.Run(set)[0].Answer.Respondent(), "person:ann")
}

func TestACellsScoreAndFailureAreThoseOfTheAnswerThatItOpens(t *testing.T) {
	l := newLab(t)
	l.places("compat:a", "cat", 5)
	l.places("compat:b", "cat", 5.5)
	set := l.load()

	for order, want := range map[compare.Order]string{compare.WorstFirst: "0.600", compare.BestFirst: "1.000"} {
		gallery := compare.Gallery{Entries: compare.Query{Order: order}.Run(set)}
		page := gallery.Draw(compare.CellView{Size: geom.Pt(800, 600), Palette: render.Light(), Selected: -1})
		cell, _ := page.CellAt(geom.Pt(50, 50))
		words := sheetWords(page.Page)

		equal(t, "the answer that opens", score.Decimals(cell.Answer.Value), want)
		contains(t, words, want, cell.Answer.By.Name())
		equal(t, "it is called misplaced", strings.Contains(words, "misplaced"), order == compare.WorstFirst)

		drawn := compare.Thumbnail(cell.Answer.Item, cell.Answer.Pieces, page.Insets[0].Box, render.Light())
		equal(t, "it is the one drawn", reflect.DeepEqual(page.Insets[0], drawn), true)
	}
}

func TestOnlyTheCellsInSightAreDrawn(t *testing.T) {
	gallery := compare.Gallery{Entries: slices.Repeat(compare.Query{}.Run(gallerySet(t)), 25_000)}
	lattice := gallery.Lattice(270)
	view := compare.CellView{Offset: geom.Pt(0, lattice.OffsetOf(70_000)+10), Size: geom.Pt(270, 2*lattice.Pitch)}

	cells := gallery.Draw(view).Cells
	equal(t, "cells", len(cells), 6)
	equal(t, "the first", cells[0].Entry, 70_000)
}

func TestFailuresAreCountedAmongResults(t *testing.T) {
	set := gallerySet(t)

	judged, withFailure := compare.CountFailures(rowOf(set, "compat:a"))
	equal(t, "a's results", judged, 4)
	equal(t, "a's shifted", withFailure[score.Shifted], 2)
	equal(t, "a's swapped", withFailure[score.Swapped], 0)

	judged, _ = compare.CountFailures(rowOf(set, "compat:b"))
	equal(t, "b's results", judged, 2)
}

// BenchmarkGallery sorts 100,000 answers, each to an item of its own, which is the slowest case.
func BenchmarkGallery(b *testing.B) {
	seven := generatedItems(task.SingleAll)
	items := make([]task.Item, 100_000)
	for i := range items {
		items[i] = seven[i%7]
		items[i].ID = fmt.Sprint("s/f", i, "/single-all/1")
		items[i].Truth = slices.Clone(items[i].Truth)
	}
	set := crowd(b, items, 1, 0)
	for i, a := range set.Answers {
		a.Value = float64(i*7919%1000) / 1000
	}

	query := compare.Query{Words: "single"}
	for b.Loop() {
		if len(query.Run(set)) != len(items) {
			b.Fatal("entries are missing")
		}
	}
}

func BenchmarkGalleryScreenful(b *testing.B) {
	set := crowd(b, generatedItems(task.Full), 2, 0)
	gallery := compare.Gallery{Entries: slices.Repeat(compare.Query{}.Run(set), 100_000)}
	view := compare.CellView{Offset: geom.Pt(0, 1e6), Size: geom.Pt(1920, 1000), Palette: render.Light()}
	for b.Loop() {
		gallery.Draw(view)
	}
}
