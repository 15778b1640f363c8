package runs

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/core/store"
)

// listOf has runs that were begun in turn, and resumed in the opposite order.
func listOf(count int) listing {
	var l listing
	for i := range count {
		run := experiment.Run{Run: store.Run{ID: fmt.Sprint(i), Tags: fmt.Sprint("tag", i%2)}, Begun: time.Unix(int64(i), 0)}
		run.Name = fmt.Sprint("Run ", i)
		l.runs = append(l.runs, run)
	}
	return l
}

func TestManyRunsAreSearchedByNameAndTagInTheOrderTheyWereBegun(t *testing.T) {
	s := editorOn(t, "").screen
	for _, count := range []int{fewRuns, fewRuns + 1} {
		s.list.set(listOf(count).sources(s.runBar), editorKey)
		if s.list.search.Visible() != (count > fewRuns) {
			t.Errorf("with %d runs, the field is shown: %v", count, s.list.search.Visible())
		}
	}

	for search, want := range map[string]string{"#TAG1": "31", "run tag0": "420", "run 2": "2", "zebra": ""} {
		s.list.search.SetText(search)
		var got string
		for row := range s.list.shown {
			got += s.list.inRow(row).key
		}
		if got != want || s.list.noMatch.Visible() != (want == "") {
			t.Errorf("%q finds %q, want %q", search, got, want)
		}
	}
}

func TestARowSaysThatItsRunIsPausedOrStopping(t *testing.T) {
	for want, p := range map[string]experiment.Progress{
		"Running: 0 of 0": {}, "Paused: 0 of 0": {Paused: true}, "Stopping: 0 of 0": {Paused: true, Stopping: true},
	} {
		from := source{key: "id", run: &experiment.Run{}, underWay: here}
		from.setProgress(p)
		if _, got := from.describe(); got != want {
			t.Errorf("it says %q, want %q", got, want)
		}
	}
}

func TestOnlyARunOffersItsOwnMetric(t *testing.T) {
	p := editorOn(t, "").screen.report
	p.setSource(source{key: allResultsKey})
	if p.metricChoice.Selected != "Exact IoU" || slices.Contains(p.metricChoice.Options, metricNames[0]) {
		t.Errorf("all results have %q of %q", p.metricChoice.Selected, p.metricChoice.Options)
	}
	p.setSource(source{key: "id", run: &experiment.Run{}})
	if p.metricChoice.Selected != metricNames[0] {
		t.Errorf("a run has %q", p.metricChoice.Selected)
	}
}

func TestTheFormSaysWhatItsRunIsCalledNow(t *testing.T) {
	e := editorOn(t, "name: pilot\ntask: single-pos\n")
	e.screen.listing.runs = []experiment.Run{{Run: store.Run{ID: "id", Title: "Frames v2"}}}
	e.costs.show(outlook{runID: "id", name: "pilot"}, nil)

	note, _ := e.costs.table.Objects[0].(*fyne.Container).Objects[0].(*widget.Label)
	if note == nil || !strings.Contains(note.Text, "Frames v2") {
		t.Error("the new name is not above the table")
	}
}

func TestTextsWrapToThePaneWhileAWideTableScrolls(t *testing.T) {
	e := editorOn(t, "")
	view := newReportView(e.Host, &pairChoice{})
	window := test.NewTempWindow(t, container.NewStack(view.tabs))
	view.show(e.reportAfter("task: single-pos\nlimit: 3\n"))
	view.tabs.Select(view.items[string(report.Outcomes)])
	page := view.scrolls[string(report.Outcomes)]

	for _, width := range []float32{600, 500} {
		window.Resize(fyne.NewSize(width, 200))
		page.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(-30, 0)})
		if page.Offset.X == 0 {
			t.Fatal("nothing scrolls sideways")
		}
		for _, part := range page.column.Objects {
			text, isText := part.(*widget.Label)
			if isText && text.Visible() && (text.Position().X != page.Offset.X || text.Size().Width != page.Size().Width) {
				t.Errorf("at %v, %q is at %v and %v wide", width, text.Text, text.Position(), text.Size().Width)
			}
		}
	}
}
