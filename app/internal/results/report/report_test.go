package report_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

func TestAMeanHasStudentsIntervalOverFigures(t *testing.T) {
	b := newBench(t)
	b.scores("compat:a", 0.6, 0.6, 0.25, 0.25, 0.6, 0.25)

	// Each value is 0.175 from the mean, so s = 0.175·√(6/5), and t is 2.570582 with five degrees of freedom.
	const mean = 0.425
	margin := 2.570582 * 0.175 / math.Sqrt(5)
	c := b.report().cell("One piece", "compat:a", "single-pos")
	if c.N != 6 || math.Abs(c.Interval[0]-(mean-margin)) > 1e-6 || math.Abs(c.Interval[1]-(mean+margin)) > 1e-6 {
		t.Errorf("got %s of %d answers, want %.3f ± %.3f of 6", c, c.N, mean, margin)
	}
}

func TestAnUnreadableReplyCountsZeroAndAFailedCallNothing(t *testing.T) {
	b := newBench(t)
	b.scores("compat:a", 1, 0.6)
	b.reply("compat:a", squareItem("c"), "I cannot tell.")
	b.store(answers.SingleReply("compat:a"), squareItem("d"), errors.New("the server is down"))

	r := b.report()
	r.expect("One piece", "compat:a", "single-pos", 1.6/3)
	c := r.cell("One piece", "compat:a", "single-pos")
	if c.N != 3 || c.Failed != 1 || c.Remark != "1 without an answer, 1 failed" {
		t.Errorf("got %s, with n = %d and %d failed", c, c.N, c.Failed)
	}
	if !strings.Contains(strings.Join(r.Warnings, " "), "The calls for 1 answer failed") {
		t.Errorf("the warnings are %q", r.Warnings)
	}

	r.expect("Errors", "compat:a | single-pos", "Solved", 1.0/3)
	r.expect("Errors", "compat:a | single-pos", "n read", 2)
	r.expect("Errors", "compat:a | single-pos", "Position", 0.25)
	r.expect("Outcomes", "compat:a | single-pos", "unparseable", 1)
	r.expect("Cost", "compat:a", "Calls", 3)
	r.expect("Cost", "compat:a", "Tokens in", 300)
}

func TestADifferenceIsPairedByItem(t *testing.T) {
	b := newBench(t)
	b.scores("compat:a", 0.6, 0.6, 0.6, 0.6)
	b.scores("compat:b", 1, 1, 1, 1)

	r := b.report()
	c, found := r.find("Paired differences", "compat:b | compat:a", "single-pos")
	want := "0.400 [0.400, 0.400]"
	if !found { // without a run, the rows are in the order of their stored answers
		c = r.cell("Paired differences", "compat:a | compat:b", "single-pos")
		want = "-0.400 [-0.400, -0.400]"
	}
	if c.String() != want {
		t.Errorf("the difference is %s, want %s", c, want)
	}
}

func TestARespondentWithFewItemsShrinksNoOtherTable(t *testing.T) {
	b := newBench(t)
	b.scores("compat:many", 1, 1, 0, 0, 0, 0, 0, 0, 0, 0)
	b.scores("compat:few", 0.6, 0.6)

	r := b.report()
	r.expect("One piece, made, squares (10 items)", "compat:many", "single-pos", 0.2)
	r.expect("One piece, made, squares (2 items)", "compat:many", "single-pos", 1)
	r.expect("One piece, made, squares (2 items)", "compat:few", "single-pos", 0.6)
}

func TestTheGainOfALoopIsItsBestRoundLessItsFirst(t *testing.T) {
	b := newBench(t)
	loop := answers.Setting{Respondent: "compat:a", Options: refine.Options{Loops: 3, Threshold: 0.9}}
	b.store(loop, squareItem("a"), nil, scoring(0.25), scoring(0.6), scoring(0))
	b.store(loop, squareItem("b"), nil, scoring(0), scoring(1))

	r := b.report()
	const table, row = "Where the gain comes from", "compat:a (3 loops) | single-pos"
	r.expect(table, row, "First answer", 0.125)
	r.expect(table, row, "+ model's rounds", 0.675)
	r.expect(table, row, "+ search", 0)
	r.expect(table, row, "Final", 0.8)
}

func TestAWrongAnswerCanStillFollowAMirror(t *testing.T) {
	b := newBench(t)
	for _, figure := range []string{"a", "b"} {
		mirrored, _ := task.Variation{Change: task.Mirrored}.Of(squareItem(figure))
		for by, x := range map[answers.Respondent]float64{"compat:follows": 4.5, "compat:stays": 5.5} {
			b.reply(by, squareItem(figure), task.SinglePos.Format(squareAt(5.5)))
			b.reply(by, mirrored, task.SinglePos.Format(squareAt(x)))
		}
	}

	r := b.report()
	const table = "How far answers fail to follow"
	r.expect(table, "compat:follows | single-pos | mirrored", "Changed", 0.6)
	r.expect(table, "compat:follows | single-pos | mirrored", "1 - IoU", 0)
	r.expect(table, "compat:stays | single-pos | mirrored", "1 - IoU", 2.0/3)
	r.expect(table, "compat:stays | single-pos | mirrored", "Position", 1)
}

func TestChanceFollowsEachQuestionsOptions(t *testing.T) {
	b := newBench(t)
	b.reply("compat:a", b.question("one", "A", "w", "x"), "A")
	b.reply("compat:a", b.question("two", "B", "w", "x", "y", "z"), "A")

	r := b.report()
	r.expect("Multiple choice", "compat:a", "All", 0.5)
	r.expect("Multiple choice", "Chance", "All", (1.0/2+1.0/4)/2)
	r.expect("The spread of the letters", "compat:a", "A", 1)
	r.expect("The spread of the letters", "The right answers", "B", 0.5)
	if strings.Contains(r.as("text"), "SpaCE-Eval") {
		t.Error("SpaCE-Eval's values stand beside other questions")
	}
}

func TestANameStaysTextInEveryFormat(t *testing.T) {
	b := newBench(t)
	b.scores("compat:<b>|50%_\x1b[2J", 1, 0.6)

	r := b.report()
	for format, want := range map[string]string{
		"text":     "<b>|50%_ [2J",
		"markdown": `&lt;b>\|50%\_ [2J`,
		"latex":    `\textless{}b\textgreater{}\textbar{}50\%\_ {[}2J`,
		"html":     "&lt;b&gt;|50%_",
	} {
		if !strings.Contains(r.as(format), want) {
			t.Errorf("the %s lacks %q", format, want)
		}
	}
}
