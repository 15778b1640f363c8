package task_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/internal/corpus"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

var (
	choice = task.Quiz{
		Form:    task.Letter,
		Text:    "Which?",
		Options: []string{"A stone wall", "North", "South", "A raised timber floor"},
		Right:   "B",
	}
	count = task.Quiz{Form: task.Count, Text: "How many?", Right: "1"}
	shape = task.Quiz{
		Form:    task.Word,
		Text:    "What shape?",
		Options: []string{"triangle", "pentagon", "hexagon", "none of above"},
		Right:   "hexagon",
	}
)

func TestListedQuizReplies(t *testing.T) {
	quizzes := map[string]task.Quiz{"choice": choice, "count": count}
	seen := 0
	for _, c := range corpus.Lines[listedReply](t, "testdata/replies.jsonl") {
		q, ok := quizzes[c.Task]
		if !ok {
			continue
		}
		seen++

		want := strings.Trim(string(c.Expect), `"`)
		outcome := score.Answered
		if want == "null" {
			want = ""
			outcome = score.Unparseable
		}
		if got := q.Read(c.Reply); got.Said != want || got.Outcome != outcome {
			t.Errorf("%q: got %+v, want %s. %s", c.Reply, got, c.Expect, c.Why)
		}
	}

	if seen != 25 {
		t.Errorf("read %d cases", seen)
	}
}

func TestMoreQuizReplies(t *testing.T) {
	type reading struct{ reply, want string }
	for _, group := range []struct {
		quiz    task.Quiz
		replies []reading
	}{
		{choice, []reading{
			{`{"answer": "C"}`, "C"},
			{"(a)", "A"},
			{"north", "B"},
			{"The answer is A because it fits.", "A"},
			{"Answer: B or C", ""},
			{"Answer: A, B", ""},
			{"Option C is correct.", "C"},
			{"The correct option is (D).", "D"},
			{"It faces the sun.\n\nC", "C"},
			{"A. no door\nB. no roof\nC.", ""},
			{"", ""},
			{"I cannot see the image.", ""},
			{"A good guess is hard.", ""},
			{"The answer is not B.", ""},
			{"Answer: A\nNo wait. Answer: B or D", ""},
			{"答案：C", "C"},
			{"The answer is C. I hope this answer is useful.", "C"},
			{"B) North", "B"},
			{"The matching view is B.", "B"},
			{"The wrong one is B.", ""},
			{"Answer:\n\n**D**", "D"},
			{"<think>B", ""},
			{"A/B", ""},
			{"Answer: A raised timber floor", "D"},
		}},
		{count, []reading{
			{"twenty-one", "21"},
			{"8.", "8"},
			{"-3", ""},
			{"5 or 6", ""},
			{"It has 6 sides, so 6.", "6"},
			{"5 vertices and 3 points", ""},
			{"At least 4.", ""},
			{"The answer is 5 + 3 = 8", "8"},
			{"Answer: 5 +", ""},
			{"Counting gives a total of 11 segments", "11"},
			{"1,000", ""},
			{"007", "7"},
			{"No one side has any.", ""},
			{"Answer: 3\nWait. Answer: 4", "4"},
			{"I see 5 sides and 2 more lines.\n7", "7"},
			{`{"answer": 12}`, "12"},
		}},
		{shape, []reading{
			{"**Hexagon**", "hexagon"},
			{"None of the above.", "none of above"},
			{"A pentagon or a hexagon", ""},
			{"It is a hexagon, not a pentagon.", "hexagon"},
			{"an octagon", "none of above"},
			{"Pentagon\nIt holds a triangle.", "pentagon"},
			{"There are triangles inside. The answer is hexagon.", "hexagon"},
		}},
	} {
		for _, c := range group.replies {
			if got := group.quiz.Read(c.reply).Said; got != c.want {
				t.Errorf("%q: got %q, want %q", c.reply, got, c.want)
			}
		}
	}
}

func TestMentions(t *testing.T) {
	if !count.Mentions("12") || count.Mentions("2") {
		t.Error("the paper's rule is a search for the truth anywhere")
	}
}

func TestShufflingKeepsTheRightOptionAndTheWording(t *testing.T) {
	q := choice
	q.Prompt = "North or South?\nA. A stone wall\nB. North\nC. South\nD. A raised timber floor\nGive a letter."
	for seed := range uint64(20) {
		it, ok := task.Variation{Change: task.Shuffled, Seed: seed}.Of(q.Item("s", "image/1", 1))
		if !ok || it.Quiz.Right == "B" || !strings.Contains(it.Quiz.Prompt, it.Quiz.Right+". North\n") {
			t.Fatalf("the right option has not moved: %+v", it.Quiz)
		}
		if !strings.HasPrefix(it.Quiz.Prompt, "North or South?") || len(it.Quiz.Prompt) != len(q.Prompt) {
			t.Fatalf("the wording has changed: %q", it.Quiz.Prompt)
		}
	}

	q.Prompt = ""
	q.Options = []string{"North", "South", "Both A and B"}
	if _, ok := (task.Variation{Change: task.Shuffled}).Of(q.Item("s", "image/1", 1)); ok {
		t.Error("options that name each other were moved")
	}
}

func TestVariedItemsStayOnTheCanvasAndKeepTheirShape(t *testing.T) {
	moves := []task.Change{task.Rotated, task.Mirrored, task.Rescaled, task.Jittered, task.Free}
	rapid.Check(t, func(t *rapid.T) {
		f := figure()
		f.Pieces, _ = tangram.Normalize(f.Pieces)
		v := task.Variation{
			Change: rapid.SampledFrom(moves).Draw(t, "change"),
			Seed:   rapid.Uint64().Draw(t, "seed"),
		}
		item := rapid.SampledFrom(append(task.SingleAll.Items(f), task.Full.Items(f)...)).Draw(t, "item")

		varied, _ := v.Of(item)
		id, back := task.Unvaried(varied.ID)
		switch {
		case !tangram.Canvas().Contains(geom.Bounds(tangram.Region(varied.Truth)...)):
			t.Errorf("%v leaves the canvas", varied.Truth)
		case math.Abs(tangram.Overlap(varied.Truth)-tangram.Overlap(item.Truth)) > 1e-6:
			t.Errorf("%v is not a copy", varied.Truth)
		case varied.Edition() == item.Edition():
			t.Errorf("%v has the edition of the original", varied.Truth)
		case id != item.ID || !slices.Equal(back.Carry(item, item.Truth), varied.Truth):
			t.Errorf("%s does not give its variation back", varied.ID)
		}
	})
}

func TestAChangeAppliesToOneKindOfItem(t *testing.T) {
	placement := task.Full.Items(figure())[0]
	question := choice.Item("s", "image/1", 1)
	for _, change := range task.Changes() {
		if change == task.Again {
			continue
		}
		v := task.Variation{Change: change}
		_, movesPieces := v.Of(placement)
		_, movesOptions := v.Of(question)
		if movesOptions != (change == task.Shuffled) || movesPieces == movesOptions {
			t.Errorf("%s: applies to pieces %v, to options %v", change, movesPieces, movesOptions)
		}
	}
}

func TestAQuizsRightAnswerIsNeitherShownNorPartOfItsEdition(t *testing.T) {
	q := choice
	q.Image = []byte("picture")
	item := q.Item("s", "image/1", 1)
	if shown := item.Question(); shown.Quiz.Right != "" || string(shown.Image) != "picture" || item.Quiz.Right != "B" {
		t.Errorf("%+v is shown as %+v", item.Quiz, shown.Quiz)
	}
	if blind := item.Blind(); blind.Image != nil || blind.Quiz.Image != nil || len(blind.Prompt()) != 1 {
		t.Errorf("the blind question is %+v", blind)
	}

	q.Right = "C"
	if q.Item("s", "image/1", 1).Edition() != item.Edition() {
		t.Error("a corrected answer made a new edition")
	}
	q.Picture = "another"
	if q.Item("s", "image/1", 1).Edition() == item.Edition() {
		t.Error("another picture made no new edition")
	}
}

func TestTemplates(t *testing.T) {
	items := task.SinglePos.Items(figure())
	own := task.Template{Rules: "Rules.", Task: "{{image}} Say {{form}}"}

	got := own.Prompt(items[0].Question(), items[1])
	text := got.String()
	if !strings.HasPrefix(text, "Rules.\n\nExample 1.") || strings.Count(text, "[image]") != 2 || !got[3].EndsPreamble {
		t.Errorf("got %s", got)
	}
	if got := own.Prompt(items[0].Blind(), items[1]).String(); strings.Contains(got, "image") {
		t.Errorf("a blind prompt is %s", got)
	}

	for _, bad := range []task.Template{{Task: "no picture"}, {Feedback: "{{truth}}"}, {Rules: "{{image}}"}} {
		if bad.Validate() == nil {
			t.Errorf("%+v passed", bad)
		}
	}
}

func FuzzReadQuiz(f *testing.F) {
	f.Add("<think>A</think> Answer: **B** 5 + 3 = 8 hexagon")
	f.Add("◁think▷A◁/think▷(A) is wrong. Wait, it must be (B) North, or maybe C.<|im_end|>")
	f.Add("答案：Ｃ\nIf it were flat, the answer would be \\boxed{\\frac{1}{2}}. 9 (7 sides and 2 lines)")
	f.Add(`{"answer": ["A", "B"], "why": "It is a heptagon."}`)
	f.Fuzz(func(t *testing.T, reply string) {
		for _, q := range []task.Quiz{choice, count, shape} {
			q.Right = q.Read(reply).Said
			if q.Right != "" && q.Validate() != nil {
				t.Errorf("read %q", q.Right)
			}
		}
	})
}
