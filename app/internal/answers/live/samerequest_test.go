package live_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/live"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// recorder is a model that keeps its requests. Each reply is both an answer and a move.
type recorder struct {
	mu       sync.Mutex
	requests []string
}

func (rec *recorder) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	rec.mu.Lock()
	defer rec.mu.Unlock()
	rec.requests = append(rec.requests, r.URL.Path+" "+string(body))

	_, _ = io.WriteString(w, `{"choices": [{"message": {"content": "{\"pos\": [1, 1]}", "tool_calls": [{"id": "a",
		"type": "function", "function": {"name": "place", "arguments": "{\"piece\": 1, \"pos\": [1, 1]}"}}]}}]}`)
}

func (rec *recorder) take() []string {
	rec.mu.Lock()
	defer rec.mu.Unlock()
	taken := rec.requests
	rec.requests = nil
	return taken
}

// runOneItem runs an experiment on one item, and returns that.
func runOneItem(t *testing.T, s *store.Store, text string) task.Item {
	t.Helper()
	e, err := experiment.Parse("model: compat:m\ntask: single-pos\nlimit: 1\ntemperature: 0\n" + text)
	check(t, err)
	plan, err := e.Plan(s)
	check(t, err)
	runner, err := plan.Prepare(t.Context(), &workspace.Keys{}, experiment.Shard{})
	check(t, err)
	check(t, runner.Run(t.Context()))

	figures, _, err := s.Figures("builtin")
	check(t, err)
	var all []task.Item
	for _, f := range figures {
		all = append(all, task.SinglePos.Items(f)...)
	}
	for a, err := range s.Answers() {
		check(t, err)
		return all[slices.IndexFunc(all, func(it task.Item) bool { return it.ID == a.Item })]
	}
	t.Fatal("the run has no answer")
	return task.Item{}
}

func TestTheScreenSendsWhatARunWithTheSameSettingsSends(t *testing.T) {
	const terms = "frame: permille-yx, image_size: 128, guides: grid, reasoning: low, max_tokens: 900"
	const loop = "shots: 2, loops: 3, feedback: picture, view: apart, example_set: builtin, same_piece: true, seed: 4"

	for name, c := range map[string]struct {
		way           live.Way
		settings, run string
		calls         int
	}{
		"ask":       {live.Once, "", "", 1},
		"no schema": {live.Once, "structured: false", "structured: false", 1},
		"own terms": {live.Once, terms + ", form: corners, moves: 5", terms + ", form: corners", 1},
		"samples":   {live.Once, "samples: 3", "samples: 3", 3},
		"refine":    {live.Refined, "shots: 2, loops: 2, moves: 5", "shots: 2, loops: 2", 2},
		"pictures":  {live.Refined, terms + ", " + loop, terms + ", " + loop, 3},
		"play":      {live.Played, terms + ", moves: 3, samples: 2", terms + ", moves: 3", 3},
	} {
		t.Run(name, func(t *testing.T) {
			asker, _ := newAsker(t)
			rec := &recorder{}
			server := httptest.NewServer(rec)
			defer server.Close()

			file := "models: [{name: compat:m, base_url: " + server.URL + "/v1}]\nrefine: {" + c.settings + "}"
			check(t, os.WriteFile(filepath.Join(asker.Store.Dir(), "settings.yaml"), []byte(file), 0o600))
			settings, err := workspace.LoadSettings(asker.Store.Dir())
			check(t, err)
			asker.Settings = settings

			item := runOneItem(t, asker.Store, strings.ReplaceAll(c.run, ", ", "\n"))
			inRun := rec.take()
			_, err = asker.Get(t.Context(), live.New(item, "compat:m", settings, c.way), func(refine.Step) {})
			check(t, err)

			if onScreen := rec.take(); len(inRun) != c.calls || !slices.Equal(onScreen, inRun) {
				t.Errorf("the screen sent %d: %.3000q\nthe run sent %d: %.3000q", len(onScreen), onScreen, len(inRun), inRun)
			}
		})
	}
}
