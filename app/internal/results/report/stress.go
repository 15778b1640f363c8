package report

import (
	"cmp"
	"fmt"
	"slices"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/score"
	"tangram-workbench/core/task"
)

// stress compares each answer to a varied item with the same respondent's answer to the original.
func (b *builder) stress() {
	pieces := Table{Topic: Stress, Title: "How far answers fail to follow a change", Keys: 3,
		Head: []string{"Respondent", "Task", "Change", "Original", "Changed", "Difference", "1 - IoU", "Position", "Angle, degrees", "Size, relative"},
		Text: "The first three columns are the mean " + b.metricName() + ". The rest compare the answer to the changed item with the answer to the original, " +
			"changed in the same way: a respondent that follows has 0, even if it is wrong."}
	quizzes := Table{Topic: Stress, Title: "Do answers follow their options?", Keys: 3,
		Head: []string{"Respondent", "Task", "Change", "Original", "Changed", "Difference", "Same option", "Same letter"},
		Text: "Accuracy before and after the options moved, and how often the respondent kept its option, or else its letter."}
	for _, r := range b.rows {
		for _, p := range pairsOf(r) {
			before := func(a *results.Answer) (float64, bool) { return b.value(p.originals[a]) }
			row := []Cell{text(r.Label), text(string(p.task)), text(p.variation.String()), mean(p.varied, before, 0, 1), mean(p.varied, b.value, 0, 1),
				mean(p.varied, func(a *results.Answer) (float64, bool) {
					now, _ := b.value(a)
					was, _ := before(a)
					return now - was, true
				}, -1, 1)}
			if p.task.IsQuiz() {
				quizzes.Rows = append(quizzes.Rows, append(row, p.keptOptions()...))
			} else {
				pieces.Rows = append(pieces.Rows, append(row, p.lags()...))
			}
		}
	}
	b.add(pieces)
	b.add(quizzes)
}

// pairs is a respondent's answers under one variation of a task, each with its original.
type pairs struct {
	task      task.Task
	variation task.Variation
	varied    []*results.Answer
	originals map[*results.Answer]*results.Answer
}

func pairsOf(r *results.Row) (all []*pairs) {
	type key struct {
		item   string
		repeat int
	}
	plain, answers := map[key][]*results.Answer{}, where(r.Answers(), (*results.Answer).HasResult)
	for _, a := range answers {
		plain[key{a.Item.ID, a.Repeat}] = append(plain[key{a.Item.ID, a.Repeat}], a)
	}
	for _, a := range answers {
		id, v := task.Unvaried(a.Item.ID)
		if v.Change == "" {
			continue
		}
		for _, original := range plain[key{id, a.Repeat}] {
			if changed, _ := v.Of(original.Item.Item); changed.Edition() != a.Item.Edition { // the figure was corrected in between
				continue
			}
			at := slices.IndexFunc(all, func(p *pairs) bool { return p.task == a.Item.Task && p.variation == v })
			if at < 0 {
				at, all = len(all), append(all, &pairs{task: a.Item.Task, variation: v, originals: map[*results.Answer]*results.Answer{}})
			}
			all[at].varied, all[at].originals[a] = append(all[at].varied, a), original
		}
	}
	slices.SortFunc(all, func(x, y *pairs) int {
		return cmp.Or(slices.Index(task.All(), x.task)-slices.Index(task.All(), y.task), cmp.Compare(x.variation.String(), y.variation.String()))
	})
	return all
}

func (p *pairs) lags() []Cell {
	scores := map[*results.Answer]score.Score{}
	readable := where(p.varied, func(a *results.Answer) bool { return len(a.Pieces) > 0 && len(p.originals[a].Pieces) > 0 })
	for _, a := range readable {
		scores[a] = score.Exact(p.variation.Carry(p.originals[a].Item.Item, p.originals[a].Pieces), a.Pieces)
	}
	cells := []Cell{mean(readable, func(a *results.Answer) (float64, bool) { return 1 - scores[a].IoU, true }, 0, 1)}
	if len(readable) < len(p.varied) {
		cells[0].Remark = fmt.Sprintf("n = %d of %d", len(readable), len(p.varied))
	}
	return append(cells, errorCells(p.task, readable, scores)...)
}

func (p *pairs) keptOptions() []Cell {
	option := func(a *results.Answer) string {
		if i := slices.Index(a.Item.Quiz.Answers(), a.Said); i >= 0 {
			return a.Item.Quiz.Options[i]
		}
		return ""
	}
	read := where(p.varied, func(a *results.Answer) bool { return a.Said != "" && p.originals[a].Said != "" })
	return []Cell{
		mean(read, func(a *results.Answer) (float64, bool) { return share(option(a) == option(p.originals[a])), true }, 0, 1),
		mean(read, func(a *results.Answer) (float64, bool) { return share(a.Said == p.originals[a].Said), true }, 0, 1),
	}
}
