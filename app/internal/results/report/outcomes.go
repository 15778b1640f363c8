package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/score"
	"tangram-workbench/core/task"
)

// outcomes counts all that each respondent was asked, shared or not.
func (b *builder) outcomes() {
	every := []score.Outcome{score.Answered, score.Unparseable, score.Truncated, score.Refused, score.Timeout, score.GaveUp, score.Failed}
	counts := Table{Topic: Outcomes, Title: "Outcomes", Head: []string{"Respondent", "Task", "Mean"}, Keys: 2,
		Text: "On all of each respondent's own items, so these means cannot be compared unless the items are the same."}
	for _, o := range every {
		counts.Head = append(counts.Head, string(o))
	}
	costs := Table{Topic: Outcomes, Title: "Cost", Head: []string{"Respondent", "Calls", "Tokens in", "Tokens out", "US dollars", "Seconds an answer"},
		Text: "Each row counts every reply that it uses. Settings that send the same request share one reply, which was paid for once."}
	settings := Table{Topic: Outcomes, Title: "Conditions", Head: []string{"Respondent", "Settings", "Answered by", "Dates"}}
	for _, r := range b.rows {
		for _, t := range task.Every() {
			answers := where(r.Answers(), func(a *results.Answer) bool { return a.Item.Task == t })
			if len(answers) == 0 {
				continue
			}
			row := []Cell{text(r.Label), text(string(t)), mean(answers, b.value, 0, 1)}
			for _, o := range every {
				row = append(row, count(where(answers, func(a *results.Answer) bool { return a.Outcome == o })))
			}
			counts.Rows = append(counts.Rows, row)
		}
		if r.Role != answers.RoleBaseline {
			costs.Rows = append(costs.Rows, costRow(r))
		}
		if !r.IsPlainBaseline() {
			settings.Rows = append(settings.Rows, b.settingRow(r))
		}
	}
	b.add(counts)
	b.add(costs)
	b.add(settings)
}

func costRow(r *results.Row) []Cell {
	var u results.Usage
	for _, a := range r.Answers() {
		u.Add(a.Usage)
	}
	cost := number(u.Cost, 4)
	if u.Unpriced == u.Calls {
		cost = text("unknown")
	} else if u.Unpriced > 0 {
		cost.Remark = fmt.Sprintf("and %d calls at an unknown price", u.Unpriced)
	}
	row := []Cell{text(r.Label), number(float64(u.Calls), 0), number(float64(u.Input), 0), number(float64(u.Output), 0), cost, number(u.Seconds/float64(len(r.Answers())), 1)}
	if u.Calls == 0 {
		copy(row[1:], []Cell{blank, blank, blank, blank})
	}
	if u.Seconds == 0 {
		row[5] = blank
	}
	return row
}

// settingRow also warns of what makes a row less than one condition: a rejected setting, or a model that changed.
func (b *builder) settingRow(r *results.Row) []Cell {
	versions, rejections, days := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, a := range where(r.Answers(), (*results.Answer).HasResult) {
		if days[a.At.UTC().Format(time.DateOnly)] = true; a.Version != "" {
			versions[a.Version] = true
		}
		for _, note := range where(a.Notes, func(note string) bool { return strings.HasPrefix(note, "the model rejects") }) {
			rejections[note] = true
		}
	}
	for _, note := range slices.Sorted(maps.Keys(rejections)) {
		b.Warnings = append(b.Warnings, r.Label+": "+note+".")
	}
	named, dates := slices.Sorted(maps.Keys(versions)), slices.Sorted(maps.Keys(days))
	if len(named) > 1 {
		b.Warnings = append(b.Warnings, fmt.Sprintf("%s was answered by %d versions or hosts.", r.Label, len(named)))
	}
	if len(dates) > 1 {
		dates = []string{dates[0], dates[len(dates)-1]}
	}
	return []Cell{text(r.Label), text(r.Describe()), text(strings.Join(named[:min(len(named), 5)], "; ")), text(strings.Join(dates, " to "))}
}
