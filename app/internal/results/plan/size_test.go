package plan_test

import (
	"math"
	"slices"
	"testing"

	"tangram-workbench/app/internal/results/plan"
)

func TestTheSizeFor80PercentPowerHasThatPower(t *testing.T) {
	const two = "participants: 20\nconditions: [overlay, apart]\n"
	for name, text := range map[string]string{
		"between":   two + "blocks: [{task: single-pos, count: 3}]",
		"within":    two + "design: within\nblocks: [{task: single-all, count: 4}]",
		"questions": "participants: 40\nblocks: [{task: polygons, count: 5}]",
	} {
		difference := 0.12
		if name == "questions" {
			difference = 0.35
		}
		planWith := func(people int) *plan.Plan {
			return planOf(t, head+text, func(r *plan.Request) {
				r.Participants, r.Difference, r.Simulations, r.Seed = people, difference, 1000, uint64(people)
			})
		}
		check := func(size *plan.Size, power func(plan.Line) *float64) {
			if size.Outcome != plan.Reached {
				t.Fatalf("%s: %+v", name, size)
			}
			got := *power(planWith(size.Participants).Lines[0])
			t.Logf("%s: %d people have a power of %.3f", name, size.Participants, got)
			if math.Abs(got-0.8) > 0.07 {
				t.Errorf("%s: that is not 80%%", name)
			}
		}

		l := must(planWith(6).WithSizes(t.Context())).Lines[0]
		check(l.SizeModel, func(l plan.Line) *float64 { return l.PowerModel })
		if l.Versus != "" {
			check(l.SizeConditions, func(l plan.Line) *float64 { return l.PowerConditions })
		}
	}
}

func TestNoNumberOfPeopleMakesUpForTooFewItems(t *testing.T) {
	const text = head + "participants: 400\nlists: 1\nconditions: [overlay, apart]\nblocks: [{task: full, count: 4}]\n"
	p := must(planOf(t, text, func(r *plan.Request) { r.Simulations = 100 }).WithSizes(t.Context()))
	l := p.Lines[0]
	if l.SizeConditions.Outcome != plan.TooFewItems || *l.PowerConditions > 0.5 || p.Caution() == "" {
		t.Errorf("got %+v, a power of %.2f and the caution %q", l.SizeConditions, *l.PowerConditions, p.Caution())
	}

	var row []string
	for _, column := range p.Table() {
		row = append(row, column.Cells[0])
	}
	if row[0] != l.Task.Label() || !slices.Contains(row, "no number") {
		t.Errorf("the row is %q", row)
	}
}
