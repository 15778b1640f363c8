package experiment_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/workspace"
)

func TestEachServerOfARunGetsOnlyItsOwnKey(t *testing.T) {
	t.Setenv("TANGRAM_COMPAT_KEY", "shared")
	t.Setenv("LAB_KEY", "own")

	var models []string
	sent := make([]string, 3)
	for i, more := range []string{"key_env: LAB_KEY", "", ""} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			sent[i] = "[" + r.Header.Get("Authorization") + "]"
			fmt.Fprint(w, `{"choices": [{"message": {"content": "no"}}]}`)
		}))
		defer server.Close()
		models = append(models, fmt.Sprintf("{name: 'compat:m%d', base_url: '%s', %s}", i, server.URL, more))
	}

	for n, want := range map[int]string{2: "[Bearer own][Bearer shared]", 3: "[Bearer own][][]"} {
		clear(sent)
		e, err := experiment.Parse("task: single-pos\nlimit: 1\nmodel: [" + strings.Join(models[:n], ", ") + "]")
		check(t, err)
		plan, err := e.Plan(newLab(t).store)
		check(t, err)
		runner, err := plan.Prepare(t.Context(), &workspace.Keys{}, experiment.Shard{})
		check(t, err)
		check(t, runner.Run(t.Context()))

		if got := strings.Join(sent, ""); got != want {
			t.Errorf("%d servers were sent %s", n, got)
		}
	}
}

func TestAModelsOwnSettingsPartItsAnswersAndReplies(t *testing.T) {
	l := newLab(t)
	for _, c := range []struct {
		settings string
		calls    int
	}{
		{"", 1},
		{"key_env: LAB_KEY, tools: text", 1},
		{"system: Look.", 2},
		{"body: {seed: 1, n: 1}", 3},
		{"body: {n: 1, seed: 1}", 3},
	} {
		l.run("task: single-pos\nlimit: 1\ntemperature: 0\nmodel: {name: 'compat:m', " + c.settings + "}")
		if l.calls() != c.calls {
			t.Errorf("after %q there were %d calls, want %d", c.settings, l.calls(), c.calls)
		}
	}
}

func TestAKeyInPlaceOfItsVariableIsRefusedUnrepeated(t *testing.T) {
	const key = "sk-madeup0123456789"
	l := newLab(t)
	e := l.parse(onePiece)
	e.OverrideServer(workspace.Model{KeyEnv: key})

	_, err := e.Plan(l.store)
	if err == nil || strings.Contains(err.Error(), key) {
		t.Errorf("got %v", err)
	}
}
