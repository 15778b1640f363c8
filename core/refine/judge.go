package refine

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"tangram-workbench/core/model"
	"tangram-workbench/core/score"
	"tangram-workbench/core/task"
)

// NeedsJudge reports whether a judge should see a reply to multiple choice: if the rules could
// not read it, or, with all, if it is more than a bare letter, as in the SpaCE-Eval paper.
func NeedsJudge(item task.Item, s Step, all bool) bool {
	if item.Task != task.Choice || s.Reply == nil {
		return false
	}

	text := strings.TrimSpace(s.Reply.Text)
	if all {
		return utf8.RuneCountInString(text) > 1
	}
	return text != "" && s.Outcome != score.Answered
}

// judgePrompt takes the question and the reply.
const judgePrompt = "Below are a multiple-choice question and someone's reply. Do not answer the question. " +
	"Say which option the reply settles on, as one letter. If it settles on none, or on several, say NONE.\n\n" +
	"<question>\n%s\n</question>\n\n<reply>\n%s\n</reply>"

// Judge asks a second model which option a reply chose. It sees neither the picture nor the right answer.
func Judge(ctx context.Context, judge model.Model, item task.Item, s Step) (Step, error) {
	text := fmt.Sprintf(judgePrompt, item.Quiz.Wording(), s.Reply.Text)
	reply, err := judge.Ask(ctx, model.Request{Prompt: task.Prompt{{Text: text}}, Temperature: new(0.0)})
	if err != nil {
		return Step{}, fmt.Errorf("the judge: %w", err)
	}
	return verdict(item, s, reply), nil
}

// verdict reads a judge's reply about the judged step.
func verdict(item task.Item, judged Step, reply model.Reply) Step {
	s := Read(item, reply, Options{})
	s.Stage = ByJudge
	s.Round = 0
	s.Milliseconds = reply.Milliseconds
	s.Notes = []string{"read by the judge"}

	if s.Said == "" {
		s.Outcome = cmp.Or(judged.Reply.Stopped, score.Unparseable)
		s.Notes = []string{"the judge found no one answer"}
	}
	return s
}
