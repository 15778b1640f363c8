package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/score"
	"tangram-workbench/core/task"
)

// addStress compares each answer to a varied item with the same respondent's answer to the original.
func (b *builder) addStress() {
	head := []string{"Respondent", "Task", "Change", "Original", "Changed", "Difference"}
	placements := Table{
		Topic: Stress,
		Title: "How far answers fail to follow a change",
		Text: "The first three columns are the mean " + b.metricName() + ". The rest compare the answer to the " +
			"changed item with the answer to the original, changed in the same way: a respondent that follows " +
			"has 0, even if it is wrong.",
		Head: slices.Concat(head, []string{"1 - IoU", "Position", "Angle, degrees", "Size, relative"}),
		Keys: 3,
	}
	questions := Table{
		Topic: Stress,
		Title: "Do answers follow their options?",
		Text: "Accuracy before and after the options moved, and how often the respondent kept its option, " +
			"or else its letter.",
		Head: slices.Concat(head, []string{"Same option", "Same letter"}),
		Keys: 3,
	}

	for _, r := range b.rows {
		for _, test := range stressTestsOf(r) {
			before := func(a *results.Answer) float64 { return b.value(test.originals[a]) }
			row := []Cell{
				text(r.Label), text(string(test.task)), text(test.variation.String()),
				fraction(before).mean(test.varied),
				b.score().mean(test.varied),
				change(before, b.value).mean(test.varied),
			}
			if results.KindOf(test.task).OnBoard() {
				placements.addRow(append(row, test.lags()...)...)
			} else {
				questions.addRow(append(row, test.keptOptions()...)...)
			}
		}
	}
	b.add(placements)
	b.add(questions)
}

// variedTask is one variation of one task.
type variedTask struct {
	task      task.Task
	variation task.Variation
}

func compareVariedTasks(x, y variedTask) int {
	return cmp.Or(
		cmp.Compare(slices.Index(task.All(), x.task), slices.Index(task.All(), y.task)),
		cmp.Compare(x.variation.String(), y.variation.String()),
	)
}

// stressTest is a respondent's answers to a varied task, each with its answer to the original item.
type stressTest struct {
	variedTask
	varied    []*results.Answer
	originals map[*results.Answer]*results.Answer
}

func stressTestsOf(r *results.Row) []*stressTest {
	type asking struct {
		item   string
		repeat int
	}
	answers := where(r.Answers(), (*results.Answer).HasResult)
	byAsking := map[asking][]*results.Answer{}
	for _, a := range answers {
		key := asking{a.Item.ID, a.Repeat}
		byAsking[key] = append(byAsking[key], a)
	}

	tests := map[variedTask]*stressTest{}
	for _, a := range answers {
		originalID, variation := task.Unvaried(a.Item.ID)
		if variation.Change == "" {
			continue
		}
		for _, original := range byAsking[asking{originalID, a.Repeat}] {
			if changed, _ := variation.Of(original.Item.Item); changed.Edition() != a.Item.Edition {
				continue // the figure was corrected in between
			}

			key := variedTask{a.Item.Task, variation}
			if tests[key] == nil {
				tests[key] = &stressTest{variedTask: key, originals: map[*results.Answer]*results.Answer{}}
			}
			tests[key].varied = append(tests[key].varied, a)
			tests[key].originals[a] = original
		}
	}

	inOrder := func(x, y *stressTest) int { return compareVariedTasks(x.variedTask, y.variedTask) }
	return slices.SortedFunc(maps.Values(tests), inOrder)
}

// bothRead returns the varied answers that could be read, and whose originals could.
func (s *stressTest) bothRead() []*results.Answer {
	return where(s.varied, func(a *results.Answer) bool { return wasRead(a) && wasRead(s.originals[a]) })
}

// lags says how far the answers are from the original ones, changed as the items were.
func (s *stressTest) lags() []Cell {
	read := s.bothRead()
	scores := scoresByAnswer{}
	for _, a := range read {
		original := s.originals[a]
		scores[a] = score.Exact(s.variation.Carry(original.Item.Item, original.Pieces), a.Pieces)
	}

	lag := fraction(func(a *results.Answer) float64 { return 1 - scores[a].IoU }).mean(read)
	if len(read) < len(s.varied) {
		lag.Remark = fmt.Sprintf("n = %d of %d", len(read), len(s.varied))
	}
	return append([]Cell{lag}, errorCells(s.task, read, scores)...)
}

func (s *stressTest) keptOptions() []Cell {
	sameOption := share(func(a *results.Answer) bool { return chosenOption(a) == chosenOption(s.originals[a]) })
	sameLetter := share(func(a *results.Answer) bool { return a.Said == s.originals[a].Said })

	read := s.bothRead()
	return []Cell{sameOption.mean(read), sameLetter.mean(read)}
}

func chosenOption(a *results.Answer) string {
	i := slices.Index(a.Item.Quiz.Answers(), a.Said)
	if i < 0 {
		return ""
	}
	return a.Item.Quiz.Options[i]
}
