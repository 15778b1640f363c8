package model_test

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/model"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

func answer(name string, item task.Item, seed uint64) []tangram.Piece {
	m, _ := model.New(name, model.Connection{})
	reply, _ := m.Ask(context.Background(), model.Request{Question: item.Question(), Seed: seed})
	return item.Task.Read(reply.Text, item.Given()).Pieces
}

func TestMomentsFindsAnySinglePiece(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := tangram.Piece{
			Kind:  rapid.SampledFrom(tangram.Kinds()).Draw(t, "kind"),
			Flip:  rapid.Bool().Draw(t, "flip"),
			Pos:   geom.Pt(rapid.Float64Range(4.8, 5.2).Draw(t, "x"), rapid.Float64Range(4.8, 5.2).Draw(t, "y")),
			Angle: rapid.Float64Range(0, 360).Draw(t, "angle"),
			Size:  rapid.Float64Range(0.6, 3.2).Draw(t, "size"),
		}
		item := rapid.SampledFrom(task.All()[1:5]).Draw(t, "task").Items(tangram.Figure{Pieces: []tangram.Piece{p}})[0]
		if iou := score.IoU(item.Truth, answer("baseline:moments", item, 0)); iou < 0.95 {
			t.Fatalf("IoU %v", iou)
		}
	})
}

func TestCentreAndRandom(t *testing.T) {
	square := tangram.Piece{Kind: tangram.Square, Pos: geom.Pt(2, 2), Angle: 9, Size: 1}
	item := task.Item{Task: task.SingleAll, Truth: []tangram.Piece{square}}

	want := tangram.Piece{Kind: tangram.Square, Pos: geom.Pt(5, 5), Size: 1.8}
	if got := answer("baseline:centre", item, 0)[0]; got != want {
		t.Errorf("centre answers %+v", got)
	}

	random := func(seed uint64) tangram.Piece { return answer("baseline:random", item, seed)[0] }
	first, again, other := random(1), random(1), random(2)
	if again != first || other == first {
		t.Error("random does not follow its seed")
	}
}

func TestTheConstantGivesEachQuestionItsCommonestAnswer(t *testing.T) {
	count := func(text, right string) task.Item {
		return task.Quiz{Form: task.Count, Text: text, Right: right}.Item("set", "image/1", 1)
	}
	constant := model.Constant([]task.Item{
		count("sides", "3"), count("sides", "5"), count("sides", "5"), count("holes", "1"), count("holes", "2"),
	})

	for text, want := range map[string]string{"sides": "5", "holes": "1", "unseen": "0"} {
		reply, err := constant.Ask(t.Context(), model.Request{Question: count(text, "9").Blind()})
		if err != nil || reply.Text != want {
			t.Errorf("%s: got %q, %v, want %q", text, reply.Text, err, want)
		}
	}
}

func TestTheConstantIsTheBestOnItsTraining(t *testing.T) {
	var training []task.Item
	for _, size := range []float64{1, 2.4, 2.5, 2.6, 2.5} {
		truth := []tangram.Piece{{Kind: tangram.Square, Size: size}}
		training = append(training, task.Item{Task: task.SingleSize, Truth: truth})
	}

	reply, err := model.Constant(training).Ask(t.Context(), model.Request{Question: training[0].Blind()})
	if answer := training[0].Read(reply.Text); err != nil || answer.Pieces[0].Size != 2.5 {
		t.Errorf("got %s, %v", reply.Text, err)
	}
}

func TestBaselinesListsThoseThatNeedNoTraining(t *testing.T) {
	want := []string{"baseline:centre", "baseline:random", "baseline:blind", "baseline:moments", "baseline:solver"}
	if got := model.Baselines(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEachBaselineDoesWhatItsRowSays(t *testing.T) {
	square := task.Item{Task: task.SinglePos, Truth: []tangram.Piece{{
		Kind: tangram.Square, Pos: tangram.Canvas().Centre(), Size: 2,
	}}}
	count := task.Item{Task: task.Polygons, Quiz: &task.Quiz{Form: task.Count, Right: "4"}}

	for _, info := range model.AllBaselines() {
		m, err := model.New(info.Name, model.Connection{})
		got := model.BaselineInfo{Name: info.Name, Fitted: err != nil}
		if got.Fitted {
			m = model.Constant([]task.Item{square})
		}
		say := func(q task.Question, seed uint64) string {
			reply, _ := m.Ask(t.Context(), model.Request{Question: q, Seed: seed}) // what it cannot answer is ""
			return reply.Text
		}

		got.ReadsImage = say(square.Question(), 1) != say(square.Blind(), 1)
		got.Random = say(square.Question(), 1) != say(square.Question(), 2)
		got.AnswersQuestions = count.Read(say(count.Blind(), 1)).Said != ""
		if got != info {
			t.Errorf("it behaves as %+v, but its row is %+v", got, info)
		}
	}
}
