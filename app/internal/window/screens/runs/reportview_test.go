package runs

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/app/internal/workspace"
)

func (e testEditor) reportAfter(text string) madeReport {
	e.load(text)
	runner, err := e.plan().Prepare(e.t.Context(), &workspace.Keys{}, experiment.Shard{})
	must(e.t, err)
	must(e.t, runner.Run(e.t.Context()))

	made, err := makeReport(e.t.Context(), e.Host, source{key: allResultsKey}, "", guard.NoProgress)
	must(e.t, err)
	return made
}

func TestAGrowingReportKeepsItsTabAndItsPlace(t *testing.T) {
	e := editorOn(t, "")
	view := newReportView(e.Host, &pairChoice{})
	test.NewTempWindow(t, view.tabs).Resize(fyne.NewSize(900, 200))

	view.show(e.reportAfter("task: single-pos\nlimit: 3\n"))
	if tab := view.tabs.Selected().Text; tab != string(report.Summary) {
		t.Errorf("it opens on %s", tab)
	}
	const errors = string(report.Errors)
	view.tabs.Select(view.items[errors])
	view.scrolls[errors].ScrollToOffset(fyne.NewPos(0, 40))
	tabs, height := len(view.tabs.Items), view.scrolls[errors].Content.MinSize().Height

	view.show(e.reportAfter("task: [single-pos, single-angle]\nlimit: 3\nvary: [none, rotated]\n"))
	if len(view.tabs.Items) == tabs || view.scrolls[errors].Content.MinSize().Height <= height {
		t.Fatal("the report has not grown by a tab and by a table")
	}
	if tab, y := view.tabs.Selected().Text, view.scrolls[errors].Offset.Y; tab != errors || y != 40 {
		t.Errorf("it is on %s, %v down", tab, y)
	}
}

func TestATotalSaysThatItLacksAPrice(t *testing.T) {
	row := func(calls int, cost *float64) experiment.ForecastRow {
		return experiment.ForecastRow{Estimate: experiment.Estimate{Calls: calls, Cost: cost, MostCost: cost}}
	}
	baseline, priced, unpriced := row(0, nil), row(1, new(2.0)), row(1, nil)

	for want, rows := range map[string][]experiment.ForecastRow{
		"nothing":           {baseline},
		"$4.00":             {priced, baseline, priced},
		"no price":          {unpriced, baseline},
		"$2.00\n+ unpriced": {priced, unpriced},
	} {
		if got := (outlook{Forecast: experiment.Forecast{Rows: rows}}).totalCost(); got != want {
			t.Errorf("the total is %q, want %q", got, want)
		}
	}
}
