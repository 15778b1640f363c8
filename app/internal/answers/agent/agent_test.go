package agent_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/agent"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

var slanted = tangram.Piece{Kind: tangram.Parallelogram, Pos: geom.Pt(3, 7), Angle: 30, Size: 2, Flip: true}

func itemOf(asked task.Task) task.Item {
	return task.Item{ID: "s/f/" + string(asked), Task: asked, Truth: []tangram.Piece{slanted}}
}

// callOf parts a line such as `turn {"piece": 1}` at its first space.
func callOf(line string) model.ToolCall {
	name, arguments, _ := strings.Cut(line, " ")
	return model.ToolCall{Name: name, Arguments: arguments}
}

func TestMovesReachTheTruth(t *testing.T) {
	for _, c := range []struct {
		asked task.Task
		frame task.Frame
		calls []string
	}{
		{task.Full, "", []string{`place {"piece":1,"pos":[3,7],"angle":30,"flip":true}`}},
		{task.Full, "", []string{`turn {"piece":1,"degrees":-30}`, `flip {"piece":1}`, `move {"piece":1,"by":[-2,2]}`}},
		{task.SinglePos, "", []string{`place {"piece":1,"pos":[3,7],"angle":30,"size":2,"flip":null}`}},
		{task.SingleSize, "", []string{`place {"piece":1,"size":1}`, `resize {"piece":1,"factor":2}`}},
		{task.SingleAll, task.PermilleYXFrame, []string{
			`place {"piece":1,"pos":[600,300],"angle":30,"size":200}`, `move {"piece":1,"by":[100,0]}`,
		}},
	} {
		board := agent.NewBoard(itemOf(c.asked), refine.Options{Moves: 9, Terms: task.Terms{Frame: c.frame}})
		var last refine.Step
		for _, line := range append(c.calls, "submit") {
			last = board.Do(callOf(line))
		}
		if last.IoU < 1-1e-9 || !board.IsOver() {
			t.Errorf("%q ends in %+v", c.calls, last)
		}
	}
}

func TestABadCallIsToldWhyChangesNothingAndCounts(t *testing.T) {
	for line, why := range map[string]string{
		``:                                                        "used no tool",
		`jump {}`:                                                 "the tools are place, move, submit",
		`place {"piece":1,"pos":[1,1]`:                            "not a valid JSON object",
		`place {"pos":[1,1]}`:                                     "piece is missing",
		`place {"piece":2,"pos":[1,1]}`:                           "no piece 2",
		`place {"piece":0.5,"pos":[1,1]}`:                         "no piece 0.5",
		`place {"piece":"one"}`:                                   "piece must be a number",
		`place {"piece":1,"pos":[1]}`:                             "pos must be two numbers",
		`place {"piece":1,"pos":[1,null]}`:                        "pos must be two numbers",
		`place {"piece":1,"position":[1,1]}`:                      `takes no "position"`,
		`place {"piece":1,"pos":[256,300]}`:                       "off the canvas, which runs from 0 to 10",
		`place {"piece":1,"pos":[1e300,1]}`:                       "huge",
		`place {"piece":1,"pos":[1,1],"size":3}`:                  "size is given",
		`place {"piece":1,"pos":[1,1],"angle":0}`:                 "angle is given",
		`move {"piece":1,"by":[9,0]}`:                             "off the canvas",
		`turn {"piece":1,"degrees":0}`:                            "angle is given",
		`resize {"piece":1,"factor":2}`:                           "size is given",
		`flip {"piece":1}`:                                        "flip is given",
		`move {"piece":1,"by":[1,0]}` + strings.Repeat(" ", 3000): "longer than",
	} {
		board := agent.NewBoard(itemOf(task.SinglePos), refine.Options{Moves: 3})
		before := board.Do(callOf(`place {"piece":1,"pos":[4,4]}`))
		after := board.Do(callOf(line))

		told := board.Result(*after.Move)
		if !told.Refused || !strings.Contains(told.Text, why) || !strings.HasSuffix(told.Text, "Moves left: 1.") {
			t.Errorf("%.60s is told %+v, want %q", line, told, why)
		}
		if !slices.Equal(before.Pieces, after.Pieces) {
			t.Errorf("%.60s left %+v", line, after.Pieces)
		}
	}
}

func TestNothingButTheSilhouetteDependsOnTheTruth(t *testing.T) {
	transcript := func(truth geom.Point) string {
		item := itemOf(task.SinglePos)
		item.Truth[0].Pos = truth
		board := agent.NewBoard(item, refine.Options{Moves: 3, Terms: task.Terms{View: task.ApartView}})
		opening := board.Opening(nil).Prompt.String()
		step := board.Do(callOf(`place {"piece":1,"pos":[3,7]}`))
		return fmt.Sprint(opening, board.Result(*step.Move), string(board.Picture()[1].Image))
	}
	if transcript(geom.Pt(3, 7)) != transcript(geom.Pt(6, 2)) {
		t.Error("a right move and a wrong one are answered differently")
	}
}

// scripted gives its replies in turn.
type scripted struct {
	takesTools bool
	replies    []model.Reply
	requests   []model.Request
}

func (s *scripted) Ask(_ context.Context, r model.Request) (model.Reply, error) {
	if len(r.Tools) > 0 && !s.takesTools {
		return model.Reply{}, fmt.Errorf("refused: %w", model.ErrNoTools)
	}
	s.requests = append(s.requests, r)
	return s.replies[len(s.requests)-1], nil
}

func calling(lines ...string) model.Reply {
	var reply model.Reply
	for _, line := range lines {
		reply.Calls = append(reply.Calls, callOf(line))
	}
	return reply
}

func play(t *testing.T, m *scripted, asked task.Task, moves int) []refine.Step {
	t.Helper()
	o := refine.Options{Loops: 1, Moves: moves}
	steps, err := agent.Play(t.Context(), m, itemOf(asked), nil, o, func(refine.Step) {})
	if err != nil {
		t.Fatal(err)
	}
	return steps
}

func TestWhenTheMovesRunOutTheBoardCountsAsItStands(t *testing.T) {
	const right, away = `place {"piece":1,"pos":[3,7]}`, `move {"piece":1,"by":[5,-5]}`
	m := &scripted{takesTools: true, replies: []model.Reply{calling(right, "jump"), calling(away, right)}}
	steps := play(t, m, task.SinglePos, 3)

	kept := steps[refine.Kept(steps)]
	if len(steps) != 3 || kept.IoU != 0 || kept.Outcome != score.Answered {
		t.Errorf("of %d steps, %+v stands", len(steps), kept)
	}
	if steps[0].Reply == nil || steps[1].Reply != nil {
		t.Error("a reply that made two moves is not counted once")
	}

	turn := m.requests[1].Turns[0]
	if len(turn.Results) != 2 || !turn.Results[1].Refused || !strings.Contains(turn.Next.String(), "[image]") {
		t.Errorf("the first reply was answered with %+v and %q", turn.Results, turn.Next)
	}
}

func TestABoardThatWasNeverWorkedIsNoAnswer(t *testing.T) {
	for want, reply := range map[score.Outcome]model.Reply{
		score.Unparseable: {Text: "It looks like a bird."},
		score.Truncated:   {Stopped: score.Truncated},
		score.Answered:    calling("submit"),
	} {
		steps := play(t, &scripted{takesTools: true, replies: []model.Reply{reply, reply}}, task.SingleAngle, 2)
		if got := steps[refine.Kept(steps)].Outcome; got != want {
			t.Errorf("%+v gives %s", reply, got)
		}
	}
}

func TestAModelWithoutToolsPlaysInText(t *testing.T) {
	m := &scripted{replies: []model.Reply{
		{Text: "<think>{\"tool\": \"submit\"}</think>```json\n{\"tool\": \"place\", \"piece\": 1, \"pos\": [2, 7]}\n```"},
		{Text: `{"tool": "move", "piece": 1, "by": [dx, dy]}`},
		{Text: `Nearly. {"name": "move", "arguments": {"piece": 1, "by": [1, 0]}} and {"tool": "submit"}`},
	}}
	steps := play(t, m, task.SinglePos, 9)

	last := steps[len(steps)-1]
	if len(steps) != 4 || last.IoU < 1-1e-9 || !last.Move.InText || steps[1].Move.Refusal == "" {
		t.Fatalf("got %+v", steps)
	}
	if prompt := m.requests[0].Prompt.String(); !strings.Contains(prompt, `{"tool": "move", "piece": number`) {
		t.Errorf("the prompt does not say how to call:\n%s", prompt)
	}
}

func TestAModelWhoseFirstReplyHasNoCallIsToldHowToWriteOne(t *testing.T) {
	for name, second := range map[string]model.Reply{
		"its server dropped the tools": {Text: `{"tool": "place", "piece": 1, "pos": [3, 7]}`},
		"it only talked first":         calling(`place {"piece":1,"pos":[3,7]}`),
	} {
		m := &scripted{takesTools: true, replies: []model.Reply{{Text: " 3."}, second}}
		steps := play(t, m, task.SinglePos, 2)

		if told := m.requests[1].Turns[0].Next.String(); !strings.Contains(told, `{"tool": "move", "piece": number`) {
			t.Errorf("%s: it was told %q", name, told)
		}
		if last := steps[1]; last.IoU < 1-1e-9 || last.Move.InText != (second.Text != "") {
			t.Errorf("%s: its move was %+v", name, last.Move)
		}
	}
}

func FuzzPlayInText(f *testing.F) {
	f.Add(`<think>{"tool": "submit"}</think>{"tool": "place", "piece": 1, "pos": [3, 7], "size": 1e3}`)
	f.Add(`{"name": "turn", "arguments": {"piece": 1, "degrees": -1e308}} {"tool": "resize", "factor": 0`)
	f.Fuzz(func(t *testing.T, text string) {
		const moves = 3
		m := &scripted{replies: slices.Repeat([]model.Reply{{Text: text}}, moves)}
		steps := play(t, m, task.SingleAll, moves)
		if len(steps) == 0 || len(steps) > moves || tangram.Validate(steps[len(steps)-1].Pieces) != nil {
			t.Fatalf("got %+v", steps)
		}
	})
}
