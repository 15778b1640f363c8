package compare_test

import (
	"fmt"
	"slices"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/task"
)

func (l *lab) candidates(set *results.Set, figure string) []*results.Answer {
	return must(compare.Candidates(l.Context(), set, answers.NewBaselines(l.db), itemNamed(set, figure)))
}

func TestARowsTypicalAnswer(t *testing.T) {
	for name, c := range map[string]struct {
		answer func(*lab)
		want   string
	}{
		"the median":                  {func(l *lab) { l.places("compat:a", "f", 5, 9, 5.5) }, "a IoU 0.600"},
		"the lower of two in between": {func(l *lab) { l.places("compat:a", "f", 5, 5.5, 9, 6) }, "a IoU 0.333"},
		"the latest in free play":     {func(l *lab) { l.plays("ann", "f", 5, 5.5, 9) }, "person:ann IoU 0.000"},
		"a failed call if it must":    {func(l *lab) { l.fails("compat:a", "f") }, "a no result"},
		"a result before failed calls": {
			func(l *lab) {
				l.fails("compat:a", "f")
				l.places("compat:a", "f", 5.5)
				l.fails("compat:a", "f")
			},
			"a IoU 0.600",
		},
	} {
		l := newLab(t)
		c.answer(l)
		equal(t, name, inBrief(compare.TypicalAnswers(l.load().Items[0].Answers)), c.want)
	}
}

func TestBaselinesFillThePanelsUpToThree(t *testing.T) {
	l := newLab(t)
	l.places("compat:a", "alone", 5)
	l.places("compat:a", "pair", 5)
	l.plays("ann", "pair", 6)
	for i := range 11 {
		l.places(answers.Respondent(fmt.Sprint("compat:m", i)), "many", 5)
	}
	set := l.load()
	shown := func(figure string) []*results.Answer {
		return compare.DefaultAnswers(compare.TypicalAnswers(l.candidates(set, figure)))
	}

	equal(t, "one model", respondents(shown("alone")), "a baseline:constant baseline:solver")
	equal(t, "people come first", respondents(shown("pair")), "person:ann a baseline:constant")
	equal(t, "the most panels", len(shown("many")), 9)
	lacks(t, respondents(shown("many")), "baseline")
}

func TestPickedRowsAreShownWhereTheyHaveAnswered(t *testing.T) {
	l := newLab(t)
	l.places("compat:a", "both", 5)
	l.places("compat:b", "both", 5)
	l.places("compat:a", "one", 5)
	set := l.load()
	picked := []string{rowOf(set, "compat:b").Key}

	equal(t, "b has answered", respondents(compare.AnswersOfRows(l.candidates(set, "both"), picked)), "b")
	equal(t, "b has not", respondents(compare.AnswersOfRows(l.candidates(set, "one"), picked)),
		"a baseline:constant baseline:solver")
}

func TestAnAnswerPutFirstReplacesItsRowsOther(t *testing.T) {
	l := newLab(t)
	l.plays("ann", "f", 5)
	l.places("compat:a", "f", 5, 5.5, 9)
	set := l.load()
	all := set.Items[0].Answers
	worst := compare.Query{Who: compare.Who{Row: rowOf(set, "compat:a")}}.Run(set)[0].Answer

	shown := compare.PutFirst(worst, compare.TypicalAnswers(all))
	equal(t, "shown", inBrief(shown), "a IoU 0.000; person:ann IoU 1.000")
}

func TestModelsAreOfferedFirst(t *testing.T) {
	l := newLab(t)
	l.plays("ann", "f", 5)
	l.places("baseline:centre", "f", 5)
	l.places("compat:a", "f", 5)

	typical := compare.TypicalAnswers(l.load().Items[0].Answers)
	equal(t, "typical", respondents(typical), "person:ann a baseline:centre")
	equal(t, "offered", respondents(compare.ModelsFirst(typical)), "a person:ann baseline:centre")
}

func TestAModelIsShownInOneSettingUntilTheUserChooses(t *testing.T) {
	l := newLab(t)
	l.saysIn(task.Terms{}, "f", `{"pos": [5, 5]}`)
	l.saysIn(task.Terms{Frame: task.UnitFrame}, "f", `{"pos": [0.9, 0.5]}`)
	l.places("compat:other", "f", 5.5)

	shown := compare.DefaultAnswers(compare.TypicalAnswers(itemNamed(l.load(), "f").Answers))
	equal(t, "shown", inBrief(shown), "a IoU 1.000; other IoU 0.600")
}

func TestNoConstantIsFittedUnaskedOnALargeSet(t *testing.T) {
	l := newLab(t)
	l.places("compat:a", "f", 6)
	set := l.load()
	hasConstant := func() bool {
		found := must(compare.QuickCandidates(t.Context(), set, answers.NewBaselines(l.db), itemNamed(set, "f")))
		return slices.ContainsFunc(found, func(a *results.Answer) bool { return a.By.IsBaseline(answers.Constant) })
	}
	equal(t, "a constant in a small set", hasConstant(), true)

	for i := range 2000 {
		set.AddItem(squareItem(fmt.Sprint("other", i)))
	}
	equal(t, "a constant in a large one", hasConstant(), false)
}
