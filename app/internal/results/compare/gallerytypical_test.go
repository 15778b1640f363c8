package compare_test

import (
	"fmt"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/score"
)

// typicalSet has a model that is right four times, unreadable once, and shifted five times, with IoUs of 0.6, 0.45,
// 0.33, 0 and 0. So the median of its shifted answers is neither their worst, nor their mean, nor the median of all.
func typicalSet(t *testing.T) *results.Set {
	l := newLab(t)
	l.places("compat:a", "ant", 5, 5, 5, 5)
	l.places("compat:a", "bee", 8, 5.5)
	l.places("compat:a", "cat", 6)
	l.places("compat:a", "dog", 5.75, 7.5)
	l.says("compat:a", squareItem("eel"), "I cannot tell.")
	l.fails("compat:a", "fox")
	l.places("compat:b", "bee", 5.5, 6)
	l.places("compat:right", "bee", 5)
	l.places("baseline:centre", "bee", 8)
	return l.load()
}

func typicalInBrief(entries []compare.Entry) string {
	var all []string
	for _, e := range entries {
		all = append(all, fmt.Sprintf("%s [%v] %s %.2f, %d of %d", shortName(e.Answer.Respondent()),
			e.Typical.Failure, e.Item.Figure.Name, e.Answer.Value, e.Typical.Count, e.Typical.Of))
	}
	return strings.Join(all, "; ")
}

func TestATypicalFailureIsTheMedianOfThoseThatHaveIt(t *testing.T) {
	set := typicalSet(t)
	const aShifted, aBlank, bShifted = "a [shifted] cat 0.33, 5 of 10", "a [] eel 0.00, 1 of 10",
		"b [shifted] bee 0.33, 2 of 2"

	for _, c := range []struct {
		name  string
		query compare.Query
		want  string
	}{
		{"everyone", compare.Query{}, aShifted + "; " + aBlank + "; " + bShifted},
		{"one failure, still out of all", compare.Query{Failure: score.Shifted}, aShifted + "; " + bShifted},
		{"unreadable", compare.Query{OnlyBlank: true}, aBlank},
		{"one model", compare.Query{Who: compare.Who{Name: rowOf(set, "compat:b").Name()}}, bShifted},
		{"some items", compare.Query{Words: "dog"}, "a [shifted] dog 0.00, 2 of 2"},
		{"a failure that nobody has", compare.Query{Failure: score.Mirrored}, ""},
	} {
		equal(t, c.name, typicalInBrief(c.query.TypicalFailures(set)), c.want)
	}
}

func TestTypicalSlidesOpenTheirAnswersAndSayHowCommonTheyAre(t *testing.T) {
	set := typicalSet(t)
	name := rowOf(set, "compat:a").Title()
	slides := compare.Query{}.TypicalSlides(set)
	equal(t, "slides", len(slides), 3)
	equal(t, "caption", slides[0].Caption, name+": misplaced, in 5 of 10 answers")

	c := must(compare.OfSlide(t.Context(), set, answers.NewBaselines(newLab(t).db), slides[0]))
	equal(t, "on the slide", inBrief(c.Answers()), "a IoU 0.333")

	narrowed := compare.Query{Words: "dog"}.TypicalSlides(set)
	contains(t, narrowed[0].Caption, "in 2 of 2 answers (items matching “dog”)")
}
