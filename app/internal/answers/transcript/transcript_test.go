package transcript_test

import (
	"context"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/transcript"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// scripted gives its replies in turn, and keeps the last request.
type scripted struct {
	replies []model.Reply
	noTools bool
	last    model.Request
}

func (s *scripted) Ask(_ context.Context, r model.Request) (model.Reply, error) {
	if s.noTools && len(r.Tools) > 0 {
		return model.Reply{}, model.ErrNoTools
	}

	s.last = r
	reply := s.replies[0]
	s.replies = s.replies[1:]
	return reply, nil
}

func squareItem(size float64) task.Item {
	square := tangram.Piece{Kind: tangram.Square, Pos: geom.Pt(5, 5), Size: size}
	return task.SinglePos.Items(tangram.Figure{Set: "s", Name: "f", Pieces: []tangram.Piece{square}})[0]
}

func stepsOf(t *testing.T, m *scripted, o refine.Options) []refine.Step {
	t.Helper()
	steps, err := answers.Setting{Options: o}.Method().Ask(t.Context(), answers.Inquiry{Item: squareItem(2), Model: m})
	if err != nil {
		t.Fatal(err)
	}
	return steps
}

func textOf(o refine.Options, steps []refine.Step) string {
	return strings.Join(transcript.Paragraphs(squareItem(2), o, steps, true), "\n\n")
}

// inOrder checks that each part follows the one before.
func inOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of place in:\n%s", part, text)
		}
	}
}

func saying(texts ...string) *scripted {
	m := &scripted{}
	for _, text := range texts {
		m.replies = append(m.replies, model.Reply{Text: text})
	}
	return m
}

func TestATraceAndItsTokensComeWithTheReply(t *testing.T) {
	o := refine.Options{Loops: 1}
	reply := model.Reply{
		Text: `{"pos": [6, 5]}`, Thinking: "It is near the middle.",
		InputTokens: 90, OutputTokens: 40, ThinkingTokens: 30, Milliseconds: 2500,
	}

	inOrder(t, textOf(o, stepsOf(t, &scripted{replies: []model.Reply{reply}}, o)),
		"Thinking (model, round 1):\nIt is near the middle.",
		"Raw reply (model, round 1):\n"+reply.Text,
		"IoU 0.333. The call: 2.5 s, 90 tokens in and 40 out, 30 of them for thinking.")
}

func TestPictureRoundsShowTheirFeedbackOnceAndTheSampleThatStood(t *testing.T) {
	o := refine.Options{Loops: 2, Samples: 3, Feedback: refine.PictureFeedback}
	steps := stepsOf(t, saying(
		`{"pos": [4.5, 5]}`, `{"pos": [5, 5]}`, `{"pos": [5.5, 5]}`,
		`{"pos": [6, 5]}`, `{"pos": [5.5, 5]}`, `{"pos": [6.5, 5]}`), o)

	const central = " It is the most central of the round's samples."
	text := textOf(o, steps)
	inOrder(t, text,
		"round 1, sample 2", "IoU 1.000."+central+"\n",
		"Feedback sent, as the next turn of the conversation:", "[image]",
		"round 2, sample 1", "IoU 0.333."+central+" This is the answer.", "round 2, sample 2")
	if strings.Count(text, "Feedback sent") != 1 || strings.Count(text, central) != 2 || strings.Contains(text, "reward") {
		t.Errorf("the transcript is:\n%s", text)
	}

	brokenOff := strings.Join(transcript.Paragraphs(squareItem(2), o, steps[:5], false), "\n")
	if strings.Count(brokenOff, central) != 1 || strings.Contains(brokenOff, "the answer.") {
		t.Errorf("the transcript of a failed call is:\n%s", brokenOff)
	}
}

func episode() *scripted {
	return &scripted{replies: []model.Reply{
		{Thinking: "Start.", Calls: []model.ToolCall{
			{Name: "place", Arguments: `{"piece": 1, "pos": [400, 500]}`},
			{Name: "turn", Arguments: `{"piece": 1, "degrees": 10}`},
		}},
		{Text: "A little more.", Calls: []model.ToolCall{{Name: "move", Arguments: `{"piece": 1, "by": [100, 0]}`}}},
		{Calls: []model.ToolCall{{Name: "submit"}}},
	}}
}

var atBoard = refine.Options{Loops: 1, Moves: 9, Terms: task.Terms{Frame: task.PermilleFrame}}

func TestAnAgentsCallsHaveTheResultsThatItWasSent(t *testing.T) {
	m := episode()
	text := textOf(atBoard, stepsOf(t, m, atBoard))

	first, second := m.last.Turns[0].Results, m.last.Turns[1].Results
	inOrder(t, text,
		"Thinking (before move 1):\nStart.",
		`Move 1: place {"piece": 1, "pos": [400, 500]}`+"\nResult: "+first[0].Text,
		"Move 2, a bad call: turn", "Result: "+first[1].Text,
		"Raw reply (before move 3):\nA little more.",
		"Move 3: move", "Result: "+second[0].Text,
		"Move 4: submit\nResult: The board is submitted.")
}

func TestNoResultIsMadeUpOnAFigureThatHasChanged(t *testing.T) {
	steps := stepsOf(t, episode(), atBoard)
	text := strings.Join(transcript.Paragraphs(squareItem(3), atBoard, steps, true), "\n")

	inOrder(t, text, "Move 1: place", "Result: Nothing changed", "Move 4: submit")
	if strings.Count(text, "Result:") != 1 {
		t.Errorf("the transcript is:\n%s", text)
	}
}

func TestMovesInTextAreMarked(t *testing.T) {
	m := saying("Hello.", `{"tool": "submit"}`)
	m.noTools = true

	inOrder(t, textOf(atBoard, stepsOf(t, m, atBoard)),
		"Move 1, a bad call, written in text: (no call)\nResult: Nothing changed: the reply used no tool.",
		"Move 2, written in text: submit")
}

func TestLongRepliesShareALimitAndSayWhatIsLeftOut(t *testing.T) {
	o := refine.Options{Loops: 1, Samples: 40}
	m := &scripted{}
	for range o.Samples {
		m.replies = append(m.replies, model.Reply{Text: "no", Thinking: strings.Repeat("é", 50_000)})
	}

	text := textOf(o, stepsOf(t, m, o))
	if n := strings.Count(text, "é"); n > 2_000_000 || strings.Count(text, "more characters are not shown") != o.Samples {
		t.Errorf("%d characters of the traces are shown", n)
	}
}

func TestThinkingIsSummedAndNeverGuessed(t *testing.T) {
	counted := refine.Step{Reply: &model.Reply{ThinkingTokens: 30}}
	uncounted := refine.Step{Reply: &model.Reply{Thinking: "Hm."}}
	judge := refine.Step{Stage: refine.ByJudge, Reply: &model.Reply{ThinkingTokens: 7}}

	for want, steps := range map[string][]refine.Step{
		"":                                   {{Reply: &model.Reply{}}, judge},
		"It thought for 60 tokens.":          {counted, {}, counted, judge},
		"It thought for at least 30 tokens.": {counted, uncounted},
		"It thought first; the service did not count those tokens apart.": {uncounted},
	} {
		if got := transcript.Thinking(steps); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
