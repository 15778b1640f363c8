package answers_test

import (
	"errors"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

func TestAMethodKeepsToWhatItForetells(t *testing.T) {
	item := squareItem("a", 3, 3)
	method := answers.Setting{Options: refine.Options{Loops: 3, Retries: 1, Threshold: 0.9}}.Method()
	m := &script{replies: make([]string, 10)}

	var reported []refine.Step
	report := func(s refine.Step) { reported = append(reported, s) }
	steps, err := method.Ask(t.Context(), answers.Inquiry{Item: item, Model: m, OnStep: report})
	check(t, err)

	equal(t, "most calls", method.MostCalls(), 6)
	equal(t, "calls, when no reply can be read", len(m.asked), 6)
	equal(t, "first prompt", method.FirstRequest(item, nil).Prompt, m.asked[0].Prompt)
	equal(t, "reported steps", reported, steps)
	equal(t, "steps read again", method.Reread(item, steps), steps)
}

func TestAJudgeIsAskedOnlyWhenTheSettingCallsForIt(t *testing.T) {
	quiz := task.Quiz{Form: task.Letter, Text: "Which?", Options: []string{"up", "down", "left"}, Right: "A"}
	ask := func(s answers.Setting, reply string, judge *script) ([]refine.Step, error) {
		s.Loops = 1
		q := answers.Inquiry{Item: quiz.Item("s", "a/b", 1), Model: &script{replies: []string{reply}}, Judge: judge}
		return s.Method().Ask(t.Context(), q)
	}
	some := answers.Setting{Judge: "compat:j"}
	all := answers.Setting{Judge: "compat:j", JudgeAll: true}

	for _, c := range []struct {
		setting     answers.Setting
		reply, want string
	}{
		{answers.Setting{}, "Hard to say.", ""},
		{some, "Hard to say.", "C"},
		{some, "The answer is B.", "B"},
		{all, "The answer is B.", "C"},
		{all, "B", "B"},
	} {
		steps, err := ask(c.setting, c.reply, &script{replies: []string{"C"}})
		check(t, err)
		equal(t, c.reply, answers.Conclude(store.Answer{}, steps, nil).Said, c.want)
	}

	steps, err := ask(some, "Hard to say.", &script{})
	equal(t, "the judge's failure", errors.Is(err, errNoMoreReplies), true)
	equal(t, "steps before it", len(steps), 1)
}

func TestTheRandomBaselineFollowsItsSeedAndRepeat(t *testing.T) {
	baselines := answers.NewBaselines(newStore(t))
	position := func(seed uint64, repeat int) geom.Point {
		setting := answers.SingleReply("baseline:random")
		setting.Seed = seed
		steps, err := baselines.Answer(t.Context(), setting, squareItem("a", 3, 3), repeat)
		check(t, err)
		return steps[0].Pieces[0].Pos
	}

	equal(t, "asked again", position(0, 1), position(0, 1))
	different := map[geom.Point]bool{position(0, 0): true, position(0, 1): true, position(1, 0): true}
	equal(t, "different answers", len(different), 3)
}
