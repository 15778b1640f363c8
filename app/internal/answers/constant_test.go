package answers_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

func answersOf(t *rapid.T, baseline answers.Respondent, asked []task.Item) map[string]refine.Step {
	rules := answers.BaselinesFor(asked)
	steps := map[string]refine.Step{}
	for _, it := range asked {
		own, err := rules.Answer(t.Context(), answers.SingleReply(baseline), it, 0)
		if err != nil {
			t.Fatal(err)
		}
		steps[it.ID] = own[0]
	}
	return steps
}

func TestTheConstantIsNeverBelowChanceInAnyCategory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var asked []task.Item
		for i := range rapid.IntRange(1, 40).Draw(t, "questions") {
			quiz := task.Quiz{Form: task.Letter, Text: "Which?"}
			quiz.Category = rapid.SampledFrom([]string{"near", "far"}).Draw(t, "category")
			quiz.Options = []string{"w", "x", "y", "z"}[:rapid.IntRange(2, 4).Draw(t, "options")]
			quiz.Right = rapid.SampledFrom(quiz.Answers()).Draw(t, "right")
			asked = append(asked, quiz.Item("made", fmt.Sprint(i, "/1"), 1))
		}

		said := answersOf(t, answers.Constant, asked)
		lead := map[string]float64{}
		for _, it := range asked {
			lead[it.Quiz.Category] -= 1 / float64(len(it.Quiz.Options))
			if said[it.ID].Said == it.Quiz.Right {
				lead[it.Quiz.Category]++
			}
		}
		if lead["near"] < -1e-9 || lead["far"] < -1e-9 {
			t.Fatalf("its lead over chance is %v", lead)
		}
	})
}

func TestTheConstantIsNeverBelowTheCentreAndIgnoresTheOrder(t *testing.T) {
	figures, err := workspace.ShippedFigures()
	check(t, err)
	tasks := []task.Task{task.SinglePos, task.SingleAngle, task.SingleSize, task.TwoPos}

	rapid.Check(t, func(t *rapid.T) {
		asking := rapid.SampledFrom(tasks).Draw(t, "task")
		asked := asking.Items(rapid.SampledFrom(figures).Draw(t, "figure"))
		asked = asked[:min(len(asked), rapid.IntRange(1, 4).Draw(t, "items"))]
		if len(asked) == 0 {
			t.Skip("no two of its pieces share an edge")
		}

		constant := answersOf(t, answers.Constant, asked)
		centre := answersOf(t, answers.Centre, asked)
		var lead float64
		for _, it := range asked {
			lead += constant[it.ID].IoU - centre[it.ID].IoU
		}
		if lead < -1e-12 {
			t.Fatalf("it is %v below the centre", -lead)
		}

		slices.Reverse(asked)
		if id := asked[0].ID; answersOf(t, answers.Constant, asked)[id].IoU != constant[id].IoU {
			t.Fatal("the order of the items changed its answer")
		}
	})
}
