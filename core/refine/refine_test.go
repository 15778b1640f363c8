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
	if s.prompts = append(s.prompts, r.Prompt); len(s.prompts) > len(s.replies) {
		return model.Reply{}, errors.New("down")
	}
	return model.Reply{Text: s.replies[len(s.prompts)-1]}, nil
}

func square(name string, x float64) tangram.Figure {
	return tangram.Figure{Set: "s", Name: name, Pieces: []tangram.Piece{{Kind: tangram.Square, Pos: geom.Pt(x, 4.321), Size: 2}}}
}

func at(x float64) string { return fmt.Sprintf(`{"pos":[%v,4.321],"angle":30}`, x) }

func run(t *testing.T, tk task.Task, o refine.Options, replies ...string) ([]refine.Step, *scripted, error) {
	m, reported := &scripted{replies: replies}, 0
	steps, err := refine.Run(t.Context(), m, tk.Items(square("own", 5.678))[0], nil, o, func(refine.Step) { reported++ })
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
	if second := m.prompts[1].String(); !strings.Contains(second, "[6.678, 4.321]") || !strings.Contains(second, "was 0.333") || strings.Contains(second, "5.678") {
		t.Errorf("the second prompt is %s", second)
	}
}

func TestTheBestRewardIsKept(t *testing.T) {
	steps, _, _ := run(t, task.SinglePos, refine.Options{Loops: 4, Threshold: 0.9, Lambda: 0.1}, "?", at(0), at(9), at(300))
	if len(steps) != 4 || refine.Kept(steps) != 2 { // all have IoU 0, and the third is the nearest
		t.Errorf("kept %d of %+v", refine.Kept(steps), steps)
	}
}

func TestSearch(t *testing.T) {
	o := refine.Options{Loops: 1, Threshold: 0.9, Lambda: 0.1, Search: true}
	steps, _, _ := run(t, task.SinglePos, o, at(7.328))
	for i, s := range steps[1:] {
		move := s.Pieces[0].Pos.Sub(steps[i].Pieces[0].Pos)
		if size := max(math.Abs(move.X), math.Abs(move.Y)); s.Stage != refine.BySearch || s.IoU <= steps[i].IoU ||
			!slices.ContainsFunc([]float64{0.6, 0.3, 0.15}, func(v float64) bool { return math.Abs(v-size) < 1e-9 }) {
			t.Errorf("step %d is %+v", i+1, s)
		}
	}
	// The first neighbour that helps is up and to the left, although straight left helps more.
	if first := steps[1].Pieces[0].Pos; first.Dist(geom.Pt(6.728, 3.721)) > 1e-9 || steps[refine.Kept(steps)].IoU < 1-1e-9 {
		t.Errorf("got %+v", steps)
	}
	if steps, _, _ = run(t, task.SinglePos, o, at(1)); len(steps) != 1 {
		t.Errorf("with no IoU to climb, the search made %d moves", len(steps)-1)
	}
	if steps, _, _ = run(t, task.SingleAngle, o, at(1)); len(steps) != 1 {
		t.Error("the search moved a piece whose position is given")
	}
	o.SinglePass = true
	if steps, _, _ = run(t, task.SinglePos, o, at(7.328)); len(steps) != 4 {
		t.Errorf("a single pass made %d moves", len(steps)-1)
	}
}

func TestAFailedCallKeepsTheStepsSoFar(t *testing.T) {
	if steps, _, err := run(t, task.SinglePos, refine.Recommended(), at(7)); err == nil || len(steps) != 1 {
		t.Errorf("got %+v, %v", steps, err)
	}
}

func TestTruncatedOnlyOnTheProvidersSignal(t *testing.T) {
	item := task.SinglePos.Items(square("own", 5))[0]
	for reply, want := range map[*model.Reply]score.Outcome{
		{Text: `{"pos":[1,`}: score.Unparseable, {Text: `{"pos":[1,`, Stopped: score.Truncated}: score.Truncated,
		{Text: at(1) + " because", Stopped: score.Truncated}: score.Answered,
	} {
		if got := refine.Read(item, *reply, refine.Options{}).Outcome; got != want {
			t.Errorf("%+v is %s", reply, got)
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
	if all := draw(15); !slices.Equal(slices.Sorted(slices.Values(all)), []string{"a", "b", "c"}) || !slices.Equal(draw(2), all[:2]) {
		t.Errorf("drew %v and %v", all, draw(2))
	}
}
