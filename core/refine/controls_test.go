package refine_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"tangram-workbench/core/refine"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

func TestWithoutFeedbackEveryRoundSendsTheFirstPrompt(t *testing.T) {
	o := refine.Options{Loops: 6, Threshold: 0.9, Feedback: refine.NoFeedback}
	steps, m, err := run(t, task.SinglePos, o, at(6.678), "no idea", at(1), at(5.7), at(0))
	if err != nil || len(steps) != 4 || refine.Kept(steps) != 3 {
		t.Fatalf("got %+v, %v", steps, err)
	}

	for i, prompt := range m.prompts {
		if !reflect.DeepEqual(prompt, m.prompts[0]) || steps[i].Feedback != "" {
			t.Errorf("round %d sent %s", i+1, prompt)
		}
	}
}

func TestAnUnknownFeedbackIsRefused(t *testing.T) {
	err := refine.Options{Loops: 2, Feedback: "praise"}.Validate()
	if err == nil || err.Error() != "feedback must be iou, picture, both or none" {
		t.Errorf("got %v", err)
	}
}

func TestExamplesFollowAnItemsVariations(t *testing.T) {
	var pool []tangram.Figure
	for i := range 20 {
		pool = append(pool, square(fmt.Sprint(i), 2+0.3*float64(i)))
	}
	o := refine.Options{Shots: 5, Loops: 1, Seed: 3}
	plain := task.SinglePos.Items(pool[0])[0]
	free, _ := task.Variation{Change: task.Free, Seed: 3}.Of(plain)

	for _, example := range refine.Examples(free, pool, o) {
		if !strings.HasSuffix(example.ID, "@free-3") || example.Truth[0].Size == 2 {
			t.Errorf("a free item has the example %+v", example)
		}
	}

	for _, original := range []task.Item{plain, free} {
		again, _ := task.Variation{Change: task.Again, Seed: 3}.Of(original)
		want := refine.Examples(original, pool, o)
		got := refine.Examples(again, pool, o)
		if len(got) != 5 || !reflect.DeepEqual(got, want) {
			t.Errorf("%s has the examples %v, want %v", again.ID, got, want)
		}
		if !reflect.DeepEqual(o.Pose(again, got), o.Pose(original, want)) {
			t.Errorf("%s has a request of its own", again.ID)
		}
	}
}
