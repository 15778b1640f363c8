package task_test

import (
	"encoding/json"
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
	choice = task.Quiz{Form: task.Letter, Text: "Which?", Options: []string{"A stone wall", "North", "South", "A raised timber floor"}, Right: "B"}
	count  = task.Quiz{Form: task.Count, Text: "How many?", Right: "1"}
	shape  = task.Quiz{Form: task.Word, Text: "What shape?", Options: []string{"triangle", "pentagon", "hexagon", "none of above"}, Right: "hexagon"}
)

func TestListedQuizReplies(t *testing.T) {
	seen := 0
	for _, c := range corpus.Lines[struct {
		Task, Reply, Why string
		Expect           json.RawMessage
	}](t, "testdata/replies.jsonl") {
		if q, ok := map[string]task.Quiz{"choice": choice, "count": count}[c.Task]; ok {
			seen++
			if got := q.Read(c.Reply); got.Said != strings.Trim(strings.TrimPrefix(string(c.Expect), "null"), `"`) || (got.Said == "") != (got.Outcome == score.Unparseable) {
				t.Errorf("%q: got %+v, want %s. %s", c.Reply, got, c.Expect, c.Why)
			}
		}
	}
	if seen != 25 {
		t.Errorf("read %d cases", seen)
	}
}

func TestMoreQuizReplies(t *testing.T) {
	for _, group := range []struct {
		quiz    task.Quiz
		replies map[string]string
	}{
		{choice, map[string]string{
			`{"answer": "C"}`: "C", "(a)": "A", "north": "B", "The answer is A because it fits.": "A", "Answer: B or C": "", "Answer: A, B": "",
			"Option C is correct.": "C", "The correct option is (D).": "D", "It faces the sun.\n\nC": "C", "A. no door\nB. no roof\nC.": "", "": "",
			"I cannot see the image.": "", "A good guess is hard.": "", "The answer is not B.": "", "Answer: A\nNo wait. Answer: B or D": "", "答案：C": "C",
			"The answer is C. I hope this answer is useful.": "C", "B) North": "B", "The matching view is B.": "B", "The wrong one is B.": "",
			"Answer:\n\n**D**": "D", "<think>B": "", "A/B": "", "Answer: A raised timber floor": "D",
		}},
		{count, map[string]string{
			"twenty-one": "21", "8.": "8", "-3": "", "5 or 6": "", "It has 6 sides, so 6.": "6", "5 vertices and 3 points": "", "At least 4.": "",
			"The answer is 5 + 3 = 8": "8", "Answer: 5 +": "", "Counting gives a total of 11 segments": "11", "1,000": "", "007": "7",
			"No one side has any.": "", "Answer: 3\nWait. Answer: 4": "4", "I see 5 sides and 2 more lines.\n7": "7", `{"answer": 12}`: "12",
		}},
		{shape, map[string]string{
			"**Hexagon**": "hexagon", "None of the above.": "none of above", "A pentagon or a hexagon": "", "It is a hexagon, not a pentagon.": "hexagon",
			"an octagon": "", "Pentagon\nIt holds a triangle.": "pentagon", "There are triangles inside. The answer is hexagon.": "hexagon",
		}},
	} {
		for reply, want := range group.replies {
			if got := group.quiz.Read(reply).Said; got != want {
				t.Errorf("%q: got %q, want %q", reply, got, want)
			}
		}
	}
	if !count.Mentions("12") || count.Mentions("2") {
		t.Error("the paper's rule is a search for the truth anywhere")
	}
}

func TestShufflingKeepsTheRightOptionAndTheWording(t *testing.T) {
	q := choice
	q.Prompt = "North or South?\nA. A stone wall\nB. North\nC. South\nD. A raised timber floor\nGive a letter."
	for seed := range uint64(20) {
		it, ok := task.Variation{Change: task.Shuffled, Seed: seed}.Of(q.Item("s", "image/1", 1))
		if !ok || it.Quiz.Right == "B" || !strings.Contains(it.Quiz.Prompt, it.Quiz.Right+". North\n") || !strings.HasPrefix(it.Quiz.Prompt, "North or South?") || len(it.Quiz.Prompt) != len(q.Prompt) {
			t.Fatalf("got %+v", it.Quiz)
		}
	}
	q.Prompt, q.Options = "", []string{"North", "South", "Both A and B"}
	if _, ok := (task.Variation{Change: task.Shuffled}).Of(q.Item("s", "image/1", 1)); ok {
		t.Error("options that name each other were moved")
	}
}

func TestVariedItemsStayOnTheCanvasAndKeepTheirShape(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := figure()
		f.Pieces, _ = tangram.Normalize(f.Pieces)
		v := task.Variation{Change: rapid.SampledFrom(task.Changes()[:4]).Draw(t, "change"), Seed: rapid.Uint64().Draw(t, "seed")}
		item := rapid.SampledFrom(append(task.SingleAll.Items(f), task.Full.Items(f)...)).Draw(t, "item")
		varied, _ := v.Of(item)
		id, back := task.Unvaried(varied.ID)
		switch {
		case !tangram.Canvas().Contains(geom.Bounds(tangram.Region(varied.Truth)...)):
			t.Errorf("%v leaves the canvas", varied.Truth)
		case math.Abs(tangram.Overlap(varied.Truth)-tangram.Overlap(item.Truth)) > 1e-6 || varied.Edition() == item.Edition():
			t.Errorf("%v is not a moved copy", varied.Truth)
		case id != item.ID || !slices.Equal(back.Carry(item, item.Truth), varied.Truth):
			t.Errorf("%s does not give its variation back", varied.ID)
		}
	})
}

func TestTemplates(t *testing.T) {
	items := task.SinglePos.Items(figure())
	own := task.Template{Rules: "Rules.", Task: "{{image}} Say {{form}}"}
	if got := own.Prompt(items[0].Question(), items[1]); !strings.HasPrefix(got.String(), "Rules.\n\nExample 1.") || strings.Count(got.String(), "[image]") != 2 || !got[3].EndsPreamble {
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
	f.Fuzz(func(t *testing.T, reply string) {
		for _, q := range []task.Quiz{choice, count, shape} {
			if q.Right = q.Read(reply).Said; q.Right != "" && q.Validate() != nil {
				t.Errorf("read %q", q.Right)
			}
		}
	})
}
