package refine_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// listener gives its replies in turn, and keeps the whole requests.
type listener struct {
	replies  []string
	requests []model.Request
}

func (l *listener) Ask(_ context.Context, r model.Request) (model.Reply, error) {
	l.requests = append(l.requests, r)
	return model.Reply{Text: l.replies[len(l.requests)-1]}, nil
}

const trueX = 5.678

// converse returns the x of the answer that stands, too.
func converse(t *testing.T, o refine.Options, replies ...string) (float64, []model.Request) {
	t.Helper()
	m := &listener{replies: replies}
	item := task.SinglePos.Items(square("own", trueX))[0]
	steps, err := refine.Run(t.Context(), m, item, nil, o, func(refine.Step) {})
	if err != nil {
		t.Fatal(err)
	}

	kept := refine.Kept(steps)
	if again := refine.Kept(refine.Reread(item, steps, o)); again != kept {
		t.Errorf("step %d is kept, and %d once the replies are read again", kept, again)
	}
	return steps[kept].Pieces[0].Pos.X, m.requests
}

func TestWithPicturesAloneNoTruthPicksOrStops(t *testing.T) {
	o := refine.Options{Loops: 4, Threshold: 0.9, Feedback: refine.PictureFeedback}
	x, requests := converse(t, o, at(trueX), at(5), at(2), "no idea")
	if x != 2 || len(requests) != 4 {
		t.Fatalf("the answer is at %v, after %d calls", x, len(requests))
	}

	for i, turn := range requests[3].Turns {
		told := turn.Next.String()
		if strings.Contains(told, "IoU") || !strings.Contains(told, "[image]") || turn.Reply.Text == "" {
			t.Errorf("turn %d is %q, answered by %q", i+1, turn.Reply.Text, told)
		}
	}
}

func TestWithBothTheIoUIsToldAndPicksTheRound(t *testing.T) {
	o := refine.Options{Loops: 3, Threshold: 0.9, Feedback: refine.BothFeedback}
	x, requests := converse(t, o, at(6.678), at(5), at(2))
	told := requests[1].Turns[0].Next.String()
	if x != 5 || !strings.Contains(told, "was 0.333") || !strings.Contains(told, "[image]") {
		t.Errorf("the answer is at %v, and the model was told %q", x, told)
	}

	if _, requests := converse(t, o, at(6.678), at(trueX)); len(requests) != 2 {
		t.Errorf("it made %d calls", len(requests))
	}
}

func TestALongConversationKeepsItsLastThreePictures(t *testing.T) {
	o := refine.Options{Loops: 6, Feedback: refine.PictureFeedback}
	_, requests := converse(t, o, slices.Repeat([]string{at(3)}, 6)...)

	var has []bool
	for _, turn := range requests[5].Turns {
		has = append(has, strings.Contains(turn.Next.String(), "[image]"))
	}
	if !slices.Equal(has, []bool{false, false, true, true, true}) {
		t.Errorf("the turns that have a picture are %v", has)
	}
}

func TestFeedbackFollowsTheFrame(t *testing.T) {
	o := refine.Options{Loops: 2, Threshold: 0.9, Terms: task.Terms{Frame: task.PermilleYXFrame}}
	x, requests := converse(t, o, `{"pos": [432.1, 300]}`, `{"pos": [432.1, 500]}`)
	if told := requests[1].Prompt.String(); x != 5 || !strings.Contains(told, `"pos": [432.1, 300]`) {
		t.Errorf("the answer is at %v, and the model was told %s", x, told)
	}
}

func TestTheMostCentralSampleStandsWhateverItScores(t *testing.T) {
	for _, c := range []struct {
		name    string
		replies []string
		want    float64
	}{
		{"among those that overlap", []string{at(trueX), at(1.5), at(2), "?", at(2.5)}, 2},
		{"among those that do not", []string{at(trueX), at(-3), at(2)}, 2},
		{"the first of two", []string{at(2), at(trueX)}, 2},
		{"the only readable one", []string{"?", at(2), "?"}, 2},
	} {
		x, _ := converse(t, refine.Options{Loops: 1, Samples: len(c.replies)}, c.replies...)
		if x != c.want {
			t.Errorf("%s: the answer is at %v", c.name, x)
		}
	}
}

func TestALoopGoesOnFromEachRoundsCentralSample(t *testing.T) {
	o := refine.Options{Loops: 2, Samples: 3, Threshold: 0.9}
	x, requests := converse(t, o, at(trueX), at(2), at(1.9), at(5), at(5.1), at(trueX))
	if told := requests[3].Prompt.String(); x != 5.1 || !strings.Contains(told, `"pos": [2, 4.321]`) {
		t.Errorf("the answer is at %v, and the model was told %s", x, told)
	}
}

func TestSamplesOfAQuizVote(t *testing.T) {
	var steps []refine.Step
	for i, said := range []string{"A", "B", "C", "B"} {
		steps = append(steps, refine.Step{Stage: refine.ByModel, Round: 1, Sample: i + 1, Outcome: "answered", Said: said})
	}
	if said := steps[refine.Kept(steps)].Said; said != "B" {
		t.Errorf("got %s", said)
	}
}
