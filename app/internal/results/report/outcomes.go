package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/score"
	"tangram-workbench/core/stats"
	"tangram-workbench/core/task"
)

var everyOutcome = []score.Outcome{
	score.Answered, score.Unparseable, score.Truncated, score.Refused, score.Timeout, score.GaveUp, score.Failed,
}

// addOutcomes counts all that each respondent was asked, shared or not.
func (b *builder) addOutcomes() {
	b.add(b.costsTable())
	b.add(b.outcomesTable())
	b.addConditions()
}

func (b *builder) outcomesTable() Table {
	t := Table{
		Topic: Outcomes,
		Title: "Outcomes",
		Text:  "On all of each respondent's own items, so these means cannot be compared unless the items are the same.",
		Head:  []string{"Respondent", "Task", "Mean"},
		Keys:  2,
	}
	for _, o := range everyOutcome {
		t.Head = append(t.Head, string(o))
	}
	anyFailed := slices.ContainsFunc(b.answers, hasFailed)
	if anyFailed {
		t.Head = append(t.Head, "Mean, had the failed scored 0 or 1")
		t.Text += " Calls may fail more often on hard items, so the last column bounds the mean over all of them."
	}

	for _, r := range b.rows {
		for _, tk := range task.Every() {
			own := onTask(r.Answers(), tk)
			if len(own) == 0 {
				continue
			}
			row := []Cell{text(r.Label), text(string(tk)), b.score().mean(own)}
			for _, o := range everyOutcome {
				row = append(row, count(where(own, func(a *results.Answer) bool { return a.Outcome == o })))
			}
			if anyFailed {
				row = append(row, b.boundsWithFailed(own))
			}
			t.addRow(row...)
		}
	}
	return t
}

// boundsWithFailed gives the range in which the mean would lie if the failed calls had given results.
func (b *builder) boundsWithFailed(own []*results.Answer) Cell {
	if !slices.ContainsFunc(own, hasFailed) {
		return blank
	}

	meanIfFailedScore := func(value float64) string {
		observations := make([]stats.Observation, len(own))
		for i, a := range own {
			observations[i] = stats.Observation{Value: value, Item: a.Item.Edition}
			if a.HasResult() {
				observations[i].Value = b.value(a)
			}
		}
		return threeDecimals(stats.Mean(observations).Mean)
	}
	return text(meanIfFailedScore(0) + " to " + meanIfFailedScore(1))
}

func (b *builder) costsTable() Table {
	t := Table{
		Topic: Outcomes,
		Title: "Cost",
		Text: "Each row counts, once, every reply that it uses. " +
			"Settings that send the same request share one reply, which was paid for once. " +
			"Calls that gave no reply are left out, though they may have been billed.",
		Head: []string{"Respondent", "Calls", "Tokens in", "Tokens out", "US dollars", "Seconds an answer"},
	}
	anyThought := slices.ContainsFunc(b.answers, func(a *results.Answer) bool { return a.Usage.Thinking > 0 })
	if anyThought {
		t.Head = append(t.Head, "Thinking tokens")
		t.Text += " Thinking tokens are among the tokens out, and are given where the service counts them apart."
	}

	for _, r := range b.rows {
		if r.Role == answers.RoleBaseline {
			continue
		}
		row := costRow(r)
		if anyThought {
			row = append(row, thinkingTokens(r))
		}
		t.addRow(row...)
	}
	return t
}

func thinkingTokens(r *results.Row) Cell {
	if tokens := r.Usage().Thinking; tokens > 0 {
		return integer(tokens)
	}
	return blank
}

func costRow(r *results.Row) []Cell {
	total := r.Usage()
	seconds := blank
	if total.Seconds > 0 {
		seconds = number(total.Seconds/float64(len(r.Answers())), 1)
	}
	if total.Calls == 0 {
		return []Cell{text(r.Label), blank, blank, blank, blank, seconds}
	}
	return []Cell{text(r.Label), integer(total.Calls), integer(total.Input), integer(total.Output), cost(total), seconds}
}

func cost(u results.Usage) Cell {
	if u.Unpriced == u.Calls {
		return text("unknown")
	}

	c := number(u.Cost, 4)
	if u.Unpriced > 0 {
		c.Remark = fmt.Sprintf("and %s at an unknown price", plural.Count(u.Unpriced, "call"))
	}
	return c
}

// addConditions also warns of what makes a row less than one condition: a rejected setting, or a model that changed.
func (b *builder) addConditions() {
	const mostVersions = 5
	t := Table{Topic: Outcomes, Title: "Conditions", Head: []string{"Respondent", "Settings", "Answered by", "Dates"}}

	for _, r := range b.rows {
		if r.IsPlainBaseline() {
			continue
		}
		p := provenanceOf(r)
		for _, note := range p.rejections {
			b.warn("%s: %s.", r.Label, note)
		}
		if len(p.versions) > 1 {
			b.warn("%s was answered by %d versions or hosts.", r.Label, len(p.versions))
		}

		versions := strings.Join(p.versions[:min(len(p.versions), mostVersions)], "; ")
		t.addRow(text(r.Label), text(r.Describe()), text(versions), text(p.period()))
	}
	b.add(t)
}

// provenance is what a row's results say of how they came about. Each list is sorted, without repeats.
type provenance struct{ versions, rejections, days []string }

func provenanceOf(r *results.Row) provenance {
	versions := map[string]bool{}
	rejections := map[string]bool{}
	days := map[string]bool{}
	for _, a := range where(r.Answers(), (*results.Answer).HasResult) {
		days[a.At.UTC().Format(time.DateOnly)] = true
		if a.Version != "" {
			versions[a.Version] = true
		}
		for _, note := range a.Notes {
			if strings.HasPrefix(note, "the model rejects") || strings.HasPrefix(note, "the model thought although") {
				rejections[note] = true
			}
		}
	}

	return provenance{
		versions:   slices.Sorted(maps.Keys(versions)),
		rejections: slices.Sorted(maps.Keys(rejections)),
		days:       slices.Sorted(maps.Keys(days)),
	}
}

func (p provenance) period() string {
	if len(p.days) < 2 {
		return strings.Join(p.days, "")
	}
	return p.days[0] + " to " + p.days[len(p.days)-1]
}
