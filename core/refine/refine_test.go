package refine_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// scripted gives its replies in turn, and then fails.
type scripted struct {
	replies []string
	prompts []task.Prompt
}

func (s *scripted) Ask(_ context.Context, r model.Request) (model.Reply, error) {
	s.prompts = append(s.prompts, r.Prompt)
	if len(s.prompts) > len(s.replies) {
		return model.Reply{}, errors.New("down")
	}
	return model.Reply{Text: s.replies[len(s.prompts)-1]}, nil
}

func square(name string, x float64) tangram.Figure {
	piece := tangram.Piece{Kind: tangram.Square, Pos: geom.Pt(x, 4.321), Size: 2}
	return tangram.Figure{Set: "s", Name: name, Pieces: []tangram.Piece{piece}}
}

func at(x float64) string { return fmt.Sprintf(`{"pos":[%v,4.321],"angle":30}`, x) }

func run(t *testing.T, tk task.Task, o refine.Options, replies ...string) ([]refine.Step, *scripted, error) {
	m := &scripted{replies: replies}
	item := tk.Items(square("own", 5.678))[0]

	reported := 0
	steps, err := refine.Run(t.Context(), m, item, nil, o, func(refine.Step) { reported++ })
	if reported != len(steps) {
		t.Errorf("%d steps, of which %d were reported", len(steps), reported)
	}
	return steps, m, err
}

func TestRoundsStopAtTheThresholdAndLeakNothing(t *testing.T) {
	steps, m, err := run(t, task.SinglePos, refine.Recommended(), at(6.678), "no idea", at(5.7), at(0))
	if err != nil || len(steps) != 3 || refine.Kept(steps) != 2 || steps[1].Outcome != score.Unparseable {
		t.Fatalf("got %+v, %v", steps, err)
	}
	if want := 1.0/3 - 0.1*1/10; math.Abs(steps[0].Reward-want) > 1e-12 {
		t.Errorf("the reward is %v, want %v", steps[0].Reward, want)
	}

	second := m.prompts[1].String()
	hasFeedback := strings.Contains(second, "[6.678, 4.321]") && strings.Contains(second, "was 0.333")
	if !hasFeedback || strings.Contains(second, "5.678") {
		t.Errorf("the second prompt is %s", second)
	}
}

func TestTheBestRewardIsKept(t *testing.T) {
	o := refine.Options{Loops: 4, Threshold: 0.9, Lambda: 0.1}
	steps, _, _ := run(t, task.SinglePos, o, "?", at(0), at(9), at(300))
	if len(steps) != 4 || refine.Kept(steps) != 2 { // all have IoU 0, and the third is the nearest
		t.Errorf("kept %d of %+v", refine.Kept(steps), steps)
	}
}

func TestSearch(t *testing.T) {
	o := refine.Options{Loops: 1, Threshold: 0.9, Lambda: 0.1, Search: true}
	steps, _, _ := run(t, task.SinglePos, o, at(7.328))
	for i, s := range steps[1:] {
		move := s.Pieces[0].Pos.Sub(steps[i].Pieces[0].Pos)
		size := max(math.Abs(move.X), math.Abs(move.Y))
		isSize := func(v float64) bool { return math.Abs(v-size) < 1e-9 }
		isStride := slices.ContainsFunc([]float64{0.6, 0.3, 0.15}, isSize)
		if s.Stage != refine.BySearch || s.IoU <= steps[i].IoU || !isStride {
			t.Errorf("step %d is %+v", i+1, s)
		}
	}

	// The first neighbour that helps is up and to the left, although straight left helps more.
	first := steps[1].Pieces[0].Pos
	if first.Dist(geom.Pt(6.728, 3.721)) > 1e-9 || steps[refine.Kept(steps)].IoU < 1-1e-9 {
		t.Errorf("got %+v", steps)
	}
}

func TestHowManyMovesTheSearchMakes(t *testing.T) {
	for _, c := range []struct {
		name       string
		task       task.Task
		singlePass bool
		x          float64
		moves      int
	}{
		{name: "no IoU to climb", task: task.SinglePos, x: 1, moves: 0},
		{name: "the position is given", task: task.SingleAngle, x: 1, moves: 0},
		{name: "a single pass", task: task.SinglePos, singlePass: true, x: 7.328, moves: 3},
	} {
		o := refine.Options{Loops: 1, Threshold: 0.9, Lambda: 0.1, Search: true, SinglePass: c.singlePass}
		steps, _, _ := run(t, c.task, o, at(c.x))
		if moves := len(steps) - 1; moves != c.moves {
			t.Errorf("%s: %d moves, want %d", c.name, moves, c.moves)
		}
	}
}

func TestEachRoundHasItsOwnRetries(t *testing.T) {
	o := refine.Options{Loops: 2, Threshold: 0.9, Retries: 1}
	steps, _, err := run(t, task.SinglePos, o, "?", at(1), "?", "?", at(1))

	var rounds []int
	for _, s := range steps {
		rounds = append(rounds, s.Round)
	}
	if err != nil || !slices.Equal(rounds, []int{1, 1, 2, 2}) {
		t.Errorf("the rounds are %v, %v", rounds, err)
	}
}

func TestAQuizHasOneRoundAndMayHaveAJudge(t *testing.T) {
	quiz := task.Quiz{Form: task.Letter, Text: "Which?", Options: []string{"North", "South"}, Right: "B"}
	item := quiz.Item("s", "image/1", 1)
	m := &scripted{replies: []string{"the one 100% away from the pole star", "B"}}

	steps, err := refine.Run(t.Context(), m, item, nil, refine.Recommended(), func(refine.Step) {})
	if err != nil || len(steps) != 1 || !refine.NeedsJudge(item, steps[0], false) {
		t.Fatalf("got %+v, %v", steps, err)
	}

	verdict, err := refine.Judge(t.Context(), m, item, steps[0])
	if err != nil || verdict.Stage != refine.ByJudge || verdict.Said != "B" {
		t.Errorf("the verdict is %+v, %v", verdict, err)
	}
	if asked := m.prompts[1].String(); !strings.Contains(asked, m.replies[0]) {
		t.Errorf("the judge was asked %s", asked)
	}
}

func TestAFailedCallKeepsTheStepsSoFar(t *testing.T) {
	if steps, _, err := run(t, task.SinglePos, refine.Recommended(), at(7)); err == nil || len(steps) != 1 {
		t.Errorf("got %+v, %v", steps, err)
	}
}

func TestTruncatedOnlyOnTheProvidersSignal(t *testing.T) {
	item := task.SinglePos.Items(square("own", 5))[0]
	for _, c := range []struct {
		reply model.Reply
		want  score.Outcome
	}{
		{model.Reply{Text: `{"pos":[1,`}, score.Unparseable},
		{model.Reply{Text: `{"pos":[1,`, Stopped: score.Truncated}, score.Truncated},
		{model.Reply{Text: at(1) + " because", Stopped: score.Truncated}, score.Answered},
	} {
		if got := refine.Read(item, c.reply, refine.Options{}).Outcome; got != c.want {
			t.Errorf("%+v is %s", c.reply, got)
		}
	}
}

func TestExamplesNeverShowTheItemsOwnFigure(t *testing.T) {
	own := square("own", 5)
	pool := []tangram.Figure{own, square("copy", 5), square("a", 2), square("b", 3), square("c", 7)}
	draw := func(shots int) (names []string) {
		for _, e := range refine.Examples(task.SinglePos.Items(own)[0], pool, refine.Options{Shots: shots}) {
			names = append(names, e.Figure.Name)
		}
		return names
	}

	all := draw(15)
	if !slices.Equal(slices.Sorted(slices.Values(all)), []string{"a", "b", "c"}) || !slices.Equal(draw(2), all[:2]) {
		t.Errorf("drew %v and %v", all, draw(2))
	}
}
