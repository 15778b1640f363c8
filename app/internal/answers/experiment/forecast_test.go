package experiment_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/workspace"
)

func (l *lab) planOf(text string) *experiment.Plan {
	l.t.Helper()
	e, err := experiment.Parse(text)
	check(l.t, err)
	plan, err := e.Plan(l.store)
	check(l.t, err)
	return plan
}

func (l *lab) runPlan(plan *experiment.Plan) {
	l.t.Helper()
	runner, err := plan.Prepare(l.t.Context(), &workspace.Keys{}, experiment.Shard{})
	check(l.t, err)
	check(l.t, runner.Run(l.t.Context()))
}

func TestAForecastCountsWhatIsStoredAndContactsNobody(t *testing.T) {
	l := newLab(t)
	priced := fmt.Sprintf("{name: 'compat:a', base_url: %q, price: {input: 1, output: 2}}", l.url)
	unpriced := fmt.Sprintf("{name: 'openrouter:b', base_url: %q}", l.url)
	l.runPlan(l.planOf("task: single-pos\nlimit: 2\nmodel: " + priced))

	grid := fmt.Sprintf("task: single-pos\nlimit: 5\nframe: [canvas, unit]\nmodel: [%s, %s, 'baseline:centre']",
		priced, unpriced)
	forecast, err := l.planOf(grid).Forecast()
	check(t, err)
	if n := len(l.received()); n != 2 {
		t.Errorf("the server has had %d requests", n)
	}

	total := forecast.Total()
	var got []string
	for _, row := range append(forecast.Rows, total) {
		got = append(got, fmt.Sprint(row.Items, row.Stored, row.Answers, row.Calls, row.MayListPrice()))
	}
	want := []string{"5 2 8 8 false", "5 0 10 10 true", "5 0 5 0 false", "0 2 23 18 false"}
	if !slices.Equal(got, want) {
		t.Errorf("items, stored, answers and calls are %q", got)
	}
	if *total.Cost == 0 || *total.Cost != *forecast.Rows[0].Cost || *total.MostCost != *forecast.Rows[0].MostCost {
		t.Errorf("the total costs %v to %v", *total.Cost, *total.MostCost)
	}

	forecast.Rows = forecast.Rows[1:]
	if !forecast.Total().LacksPrice() {
		t.Error("calls without a price add up to a cost")
	}
}

func TestAForecastRefusesACapThatCouldNeverStopTheRun(t *testing.T) {
	l := newLab(t)
	const capped = "task: single-pos\nlimit: 1\ncap: {cost: 1}\nmodel: "
	if _, err := l.planOf(capped + "openai:a").Forecast(); err == nil || !strings.Contains(err.Error(), "line 3") {
		t.Errorf("the error is %v", err)
	}
	_, err := l.planOf(capped + "[baseline:centre, openrouter:a]").Forecast()
	check(t, err)
}

func TestWritingADefaultOutChangesNoRun(t *testing.T) {
	l := newLab(t)
	defaults := experiment.Defaults()
	for _, more := range []string{"", "loops: 2\nshots: 1\nsearch: true\n", "moves: 2\n"} {
		bare, err := files.ParseDocument("task: [single-pos, choice]\nlimit: 2\nmodel: 'openai:a'\n" + more)
		check(t, err)
		want := l.planOf(bare.String()).ID

		for _, key := range defaults.Keys(nil) {
			if bare.Has(files.Path{key}) {
				continue
			}
			line := key + ": " + defaults.Text(files.Path{key})
			if l.planOf(bare.String()+line).ID != want {
				t.Errorf("%q makes another run of %q", line, more)
			}
		}
	}
}

func TestEveryPresetIsDescribed(t *testing.T) {
	var names []string
	for _, about := range experiment.AboutPresets() {
		names = append(names, about.Name)
	}
	if slices.Sort(names); !slices.Equal(names, experiment.Presets()) {
		t.Errorf("described are %q", names)
	}
}
