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
	asker.Settings.Refine = refine.Options{Shots: 2, Loops: 3, Threshold: 1}
	r := live.New(item, "compat:m", asker.Settings, live.Refined)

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
	asker.Settings.Refine = refine.Options{Loops: 3, Threshold: 1}
	r := live.New(item, "compat:m", asker.Settings, live.Refined)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()

	steps, err := asker.Get(ctx, r, func(refine.Step) { stop() })
	a := r.Conclude(steps, err)
	if len(steps) != 1 || a.Outcome != score.Failed || !live.WasStopped(a.Notes) {
		t.Errorf("%d steps, and %+v", len(steps), a)
	}
}

func TestABaselineKeepsOnlyTheOptionsThatItCanUse(t *testing.T) {
	asker, item := newAsker(t)
	got := live.New(item, "baseline:centre", asker.Settings, live.Refined).Setting.Options
	if want := (refine.Options{Loops: 1, Threshold: 0.9, Search: true}); got != want {
		t.Errorf("got %+v", got)
	}
}

func TestExamplesThatCannotBeHadAreRefusedBeforeAnyCall(t *testing.T) {
	asker, item := newAsker(t)
	for set, want := range map[string]string{"nowhere": `no usable figures in a set "nowhere"`, "builtin": "can serve"} {
		asker.Settings.Refine = refine.Options{Shots: 99, Loops: 1, ExampleSet: set}
		r := live.New(item, "compat:m", asker.Settings, live.Refined)

		steps, err := asker.Get(t.Context(), r, func(refine.Step) {})
		if len(steps) > 0 || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("from %s: %d steps, and %v", set, len(steps), err)
		}
	}
}
