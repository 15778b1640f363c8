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
			"has 0, even if it is wrong. A noisy one differs from itself too, so only what lies beyond asking " +
			"the same item again is a failure to follow.",
		Head: slices.Concat(head, []string{
			"1 - IoU", "Asked again, 1 - IoU", "Beyond asking again", "Position", "Angle, degrees", "Size, relative",
		}),
		Keys: 3,
	}
	questions := Table{
		Topic: Stress,
		Title: "Do answers follow their options?",
		Text: "Accuracy before and after the options moved, and how often the respondent kept its option, or else " +
			"its letter. A noisy one changes its option anyway, so only what lies beyond asking the same question " +
			"again is due to the move.",
		Head: slices.Concat(head, []string{
			"Same option", "Asked again, same option", "Beyond asking again", "Same letter",
		}),
		Keys: 3,
	}

	for _, r := range b.rows {
		if r.IsFitted() { // it is fitted on each variation, so it is not one respondent across them
			continue
		}
		tests := stressTestsOf(r)
		for _, test := range tests {
			row := b.stressCells(r, test)
			if results.KindOf(test.task).OnBoard() {
				placements.addRow(append(row, test.deviations()...)...)
			} else {
				questions.addRow(append(row, test.keptOptions()...)...)
			}
		}
		if !r.IsPlainBaseline() && slices.ContainsFunc(tests, (*stressTest).lacksNoiseFloor) {
			b.warn("%s was not asked the same items again, so its stress tests cannot tell a failure to follow "+
				"from noise. Add \"again\" to vary.", r.Label)
		}
	}
	b.add(placements)
	b.add(questions)
}

func (b *builder) stressCells(r *results.Row, test *stressTest) []Cell {
	before := func(a *results.Answer) float64 { return b.value(test.originals[a]) }
	return []Cell{
		text(r.Label), text(string(test.task)), text(test.variation.String()),
		fraction(before).mean(test.varied),
		b.score().mean(test.varied),
		change(before, b.value).mean(test.varied),
	}
}

// variedTask is one variation of one task.
type variedTask struct {
	task      task.Task
	variation task.Variation
}

func compareVariedTasks(x, y variedTask) int {
	return cmp.Or(
		cmp.Compare(slices.Index(task.Every(), x.task), slices.Index(task.Every(), y.task)),
		cmp.Compare(x.variation.String(), y.variation.String()),
	)
}

// stressTest is a respondent's answers to a varied task.
type stressTest struct {
	variedTask
	varied []*results.Answer
	// originals has, for each of them, the answer to the original item, and again a second one, if there is one.
	originals, again map[*results.Answer]*results.Answer
}

// lacksNoiseFloor is false for the variations that are meant as other items, and not as tests.
func (s *stressTest) lacksNoiseFloor() bool {
	tests := []task.Change{task.Rotated, task.Mirrored, task.Rescaled, task.Shuffled}
	return len(s.again) == 0 && slices.Contains(tests, s.variation.Change)
}

// asking is one repeat of one item.
type asking struct {
	item   string
	repeat int
}

type answersByAsking map[asking]*results.Answer

// variantOf returns the answer to a variation of an answer's item, unless its figure was corrected in between.
func (all answersByAsking) variantOf(original *results.Answer, v task.Variation) *results.Answer {
	changed, _ := v.Of(original.Item.Item)
	a := all[asking{changed.ID, original.Repeat}]
	if a == nil || a.Item.Edition != changed.Edition() {
		return nil
	}
	return a
}

// secondTo returns another answer to the same item: the one that was asked for again, or else another repeat.
func (all answersByAsking) secondTo(original *results.Answer) *results.Answer {
	if again := all.variantOf(original, task.Variation{Change: task.Again}); again != nil {
		return again
	}
	id := original.Item.ID
	return cmp.Or(all[asking{id, original.Repeat + 1}], all[asking{id, original.Repeat - 1}])
}

func stressTestsOf(r *results.Row) []*stressTest {
	answers := where(r.Answers(), (*results.Answer).HasResult)
	byAsking := answersByAsking{}
	for _, a := range answers {
		byAsking[asking{a.Item.ID, a.Repeat}] = a
	}

	tests := map[variedTask]*stressTest{}
	for _, a := range answers {
		originalID, variation := task.Unvaried(a.Item.ID)
		original := byAsking[asking{originalID, a.Repeat}]
		if variation.Change == "" || original == nil || byAsking.variantOf(original, variation) != a {
			continue
		}

		key := variedTask{a.Item.Task, variation}
		if tests[key] == nil {
			tests[key] = newStressTest(key)
		}
		tests[key].add(a, original, byAsking.secondTo(original))
	}

	inOrder := func(x, y *stressTest) int { return compareVariedTasks(x.variedTask, y.variedTask) }
	return slices.SortedFunc(maps.Values(tests), inOrder)
}

func newStressTest(of variedTask) *stressTest {
	return &stressTest{
		variedTask: of,
		originals:  map[*results.Answer]*results.Answer{},
		again:      map[*results.Answer]*results.Answer{},
	}
}

func (s *stressTest) add(varied, original, again *results.Answer) {
	s.varied = append(s.varied, varied)
	s.originals[varied] = original
	if again != nil && again != varied {
		s.again[varied] = again
	}
}

// bothRead returns the varied answers that could be read, and whose originals could.
func (s *stressTest) bothRead() []*results.Answer {
	return where(s.varied, func(a *results.Answer) bool { return wasRead(a) && wasRead(s.originals[a]) })
}

// besideNoise gives a value, the same for the original item asked again, and their paired difference.
// The value is of a varied answer and its original, and the noise of a second answer and that original.
func (s *stressTest) besideNoise(
	value func(*results.Answer) float64, noise func(second, first *results.Answer) float64,
) []Cell {
	mean := func(of func(*results.Answer) float64, answers []*results.Answer) Cell {
		m := fraction(of)
		m.mayBeShare = !results.KindOf(s.task).OnBoard()
		return m.mean(answers)
	}

	read := s.bothRead()
	own := mean(value, read)
	if len(read) < len(s.varied) {
		own.addRemark(fmt.Sprintf("n = %d of %d", len(read), len(s.varied)))
	}

	withFloor := where(read, func(a *results.Answer) bool { return s.again[a] != nil && wasRead(s.again[a]) })
	floor := func(a *results.Answer) float64 { return noise(s.again[a], s.originals[a]) }
	return []Cell{own, mean(floor, withFloor), change(floor, value).mean(withFloor)}
}

// deviations says how far the answers are from the original ones, changed as the items were.
func (s *stressTest) deviations() []Cell {
	read := s.bothRead()
	scores := scoresByAnswer{}
	for _, a := range read {
		original := s.originals[a]
		scores[a] = score.Exact(s.variation.Carry(original.Item.Item, original.Pieces), a.Pieces)
	}

	deviation := func(a *results.Answer) float64 { return 1 - scores[a].IoU }
	noise := func(second, first *results.Answer) float64 { return 1 - score.IoU(first.Pieces, second.Pieces) }
	return append(s.besideNoise(deviation, noise), errorCells(s.task, read, scores)...)
}

func (s *stressTest) keptOptions() []Cell {
	sameOption := func(a, b *results.Answer) float64 { return oneIf(chosenOption(a) == chosenOption(b)) }
	keptOption := func(a *results.Answer) float64 { return sameOption(a, s.originals[a]) }
	keptLetter := share(func(a *results.Answer) bool { return a.Said == s.originals[a].Said })
	return append(s.besideNoise(keptOption, sameOption), keptLetter.mean(s.bothRead()))
}

// chosenOption returns the text of a letter's option, and any other answer as it is.
func chosenOption(a *results.Answer) string {
	i := slices.Index(a.Item.Quiz.Answers(), a.Said)
	if i < 0 || a.Item.Quiz.Pictorial {
		return a.Said
	}
	return a.Item.Quiz.Options[i]
}
