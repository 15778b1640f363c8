package live_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/zalando/go-keyring"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/live"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/task"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newAsker returns an asker whose model compat:m always answers (5, 5), and an item for it.
func newAsker(t *testing.T) (live.Asker, task.Item) {
	t.Helper()
	keyring.MockInit()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"choices": [{"message": {"content": "pos: (5, 5)"}}]}`)
	}))
	t.Cleanup(server.Close)

	s, err := workspace.Open(t.TempDir())
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	figures, _, err := s.Figures("builtin")
	check(t, err)

	asker := live.Asker{
		Store:    s,
		Keys:     &workspace.Keys{},
		Settings: workspace.DefaultSettings(),
		Save:     func(write func() error) { check(t, write()) },
	}
	asker.Settings.Models = []workspace.Model{{Name: "compat:m", BaseURL: server.URL + "/v1"}}
	return asker, task.Task("single-pos").Items(figures[0])[0]
}

func TestEachReplyIsSavedAtOnceUnderAnUnfinishedAnswer(t *testing.T) {
	asker, item := newAsker(t)
	r := live.New(item, "compat:m", refine.Options{Shots: 2, Loops: 3, Threshold: 1})

	var savedSoFar []int
	steps, err := asker.Get(t.Context(), r, func(refine.Step) {
		saved, err := answers.Steps(asker.Store, r.Answer)
		check(t, err)
		savedSoFar = append(savedSoFar, len(saved))
	})
	check(t, err)
	if !slices.Equal(savedSoFar, []int{1, 2, 3}) {
		t.Errorf("steps saved at each report: %v", savedSoFar)
	}

	stored, err := asker.Store.Answer(r.Answer.ID)
	check(t, err)
	if stored.Outcome != score.Failed {
		t.Errorf("before it is concluded the answer is %s", stored.Outcome)
	}

	c, err := answers.Settings{}.ConditionOf(stored)
	check(t, err)
	if c.Loops != 3 || len(c.Examples) != 2 || strings.Count(c.Prompt, "[image]") != 3 {
		t.Errorf("condition: %+v", c)
	}

	if a := r.Conclude(steps, nil); a.Outcome != score.Answered || a.Pieces[0].Pos != geom.Pt(5, 5) {
		t.Errorf("answer: %+v", a)
	}
}

func TestAStoppedAnswerKeepsItsStepsAndHasNoResult(t *testing.T) {
	asker, item := newAsker(t)
	r := live.New(item, "compat:m", refine.Options{Loops: 3, Threshold: 1})
	ctx, stop := context.WithCancel(t.Context())
	defer stop()

	steps, err := asker.Get(ctx, r, func(refine.Step) { stop() })
	a := r.Conclude(steps, err)
	if len(steps) != 1 || a.Outcome != score.Failed || a.Notes[0] != "stopped before the answer was complete" {
		t.Errorf("%d steps, and %+v", len(steps), a)
	}
}

func TestABaselineKeepsOnlyTheOptionsThatItCanUse(t *testing.T) {
	got := live.New(task.Item{}, "baseline:centre", refine.Recommended()).Setting.Options
	if want := (refine.Options{Loops: 1, Threshold: 0.9, Lambda: 0.1, Search: true}); got != want {
		t.Errorf("got %+v", got)
	}
}

func TestOneCallKeepsHowTheModelSamples(t *testing.T) {
	got := live.OneCall(refine.Options{Shots: 3, Loops: 4, Search: true, Polish: true, TopK: 5})
	if want := (refine.Options{Loops: 1, TopK: 5}); got != want {
		t.Errorf("got %+v", got)
	}
}
