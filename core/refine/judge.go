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
	return text != "" && (s.Outcome != score.Answered && !all || all && utf8.RuneCountInString(text) > 1)
}

// Judge asks a second model which option a reply chose. It sees neither the picture nor the right answer.
func Judge(ctx context.Context, judge model.Model, item task.Item, s Step) (Step, error) {
	q := *item.Blind().Quiz
	text := "Below are a multiple-choice question and someone's reply. Do not answer the question. Say which option the reply settles on, " +
		"as one letter. If it settles on none, or on several, say NONE.\n\n<question>\n" + q.Wording() + "\n</question>\n\n<reply>\n" + s.Reply.Text + "\n</reply>"
	reply, err := judge.Ask(ctx, model.Request{Prompt: task.Prompt{{Text: text}}, Temperature: new(0.0)})
	if err != nil {
		return Step{}, fmt.Errorf("the judge: %w", err)
	}
	return verdict(item, s, reply), nil
}

func verdict(item task.Item, judged Step, reply model.Reply) Step {
	s := Read(item, reply, Options{})
	if s.Stage, s.Round, s.Milliseconds, s.Notes = ByJudge, 0, reply.Milliseconds, []string{"read by the judge"}; s.Said == "" {
		s.Outcome, s.Notes = cmp.Or(judged.Reply.Stopped, score.Unparseable), []string{"the judge found no one answer"}
	}
	return s
}
