package experiment_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/zalando/go-keyring"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/store"
)

// template is a workspace with the built-in set, which is quicker to copy than to make.
var template string

func TestMain(m *testing.M) {
	keyring.MockInit()
	if err := makeTemplate(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}

	code := m.Run()
	_ = os.RemoveAll(template)
	os.Exit(code)
}

func makeTemplate() error {
	dir, err := os.MkdirTemp("", "workspace")
	if err != nil {
		return err
	}
	template = dir

	s, err := workspace.Open(dir)
	if err != nil {
		return err
	}
	return s.Close()
}

// lab is a workspace and a model's server. Each reply counts 100 tokens in and 20 out.
type lab struct {
	t     *testing.T
	store *store.Store
	url   string

	mu       sync.Mutex
	requests []string
	// respond takes the number of the call, from 1, and its body, and returns a status and the model's text.
	respond func(call int, body string) (int, string)
}

const atCentre = `{"pos": [5, 5]}`

func newLab(t *testing.T) *lab {
	t.Helper()
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(template)))
	s, err := store.Open(dir)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })

	l := &lab{t: t, store: s}
	l.always(http.StatusOK, atCentre)
	server := httptest.NewServer(l)
	t.Cleanup(server.Close)
	l.url = server.URL + "/v1"
	return l
}

func (l *lab) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	l.mu.Lock()
	l.requests = append(l.requests, string(body))
	call := len(l.requests)
	respond := l.respond
	l.mu.Unlock()

	status, text := respond(call, string(body))
	content, _ := json.Marshal(text)
	w.WriteHeader(status)
	if status == http.StatusBadRequest {
		_, _ = fmt.Fprintf(w, `{"error": {"message": %s}}`, content)
		return
	}

	const reply = `{"choices": [{"message": {"content": %s}}],
		"usage": {"prompt_tokens": 100, "completion_tokens": 20}}`
	_, _ = fmt.Fprintf(w, reply, content)
}

func (l *lab) onCall(respond func(call int, body string) (int, string)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.respond = respond
}

func (l *lab) always(status int, text string) {
	l.onCall(func(int, string) (int, string) { return status, text })
}

func (l *lab) received() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.requests)
}

func (l *lab) calls() int { return len(l.received()) }

// onePiece starts an experiment that asks the lab's model where one piece lies.
const onePiece = "model: compat:m\ntask: single-pos\n"

// inTurn makes one call at a time, and none twice.
const inTurn = "providers: {compat: {concurrency: 1, retries: 0}}\n"

// parse points an experiment's models at the lab's server.
func (l *lab) parse(text string) *experiment.Experiment {
	l.t.Helper()
	e, err := experiment.Parse(text)
	check(l.t, err)
	e.OverrideServer(workspace.Model{BaseURL: l.url, Server: "lab"})
	return e
}

func (l *lab) plan(text string) *experiment.Plan {
	l.t.Helper()
	p, err := l.parse(text).Plan(l.store)
	check(l.t, err)
	return p
}

func (l *lab) prepare(text string, shard experiment.Shard) *experiment.Runner {
	l.t.Helper()
	r, err := l.plan(text).Prepare(l.t.Context(), &workspace.Keys{}, shard)
	check(l.t, err)
	return r
}

func (l *lab) try(text string) (experiment.Progress, error) {
	l.t.Helper()
	r := l.prepare(text, experiment.Shard{})
	err := r.Run(l.t.Context())
	return r.Progress(), err
}

func (l *lab) run(text string) experiment.Progress {
	l.t.Helper()
	p, err := l.try(text)
	check(l.t, err)
	return p
}

func (l *lab) answers() []store.Answer {
	l.t.Helper()
	var all []store.Answer
	for a, err := range l.store.Answers() {
		check(l.t, err)
		all = append(all, a)
	}
	return all
}

// itemsOf returns the sorted ids of the items that a respondent has answered.
func (l *lab) itemsOf(respondent string) []string {
	var ids []string
	for _, a := range l.answers() {
		if a.Respondent == respondent {
			ids = append(ids, a.Item)
		}
	}
	slices.Sort(ids)
	return ids
}

// database opens the workspace's file as another program would.
func (l *lab) database() *sql.DB {
	l.t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(l.store.Dir(), "workspace.db"))
	check(l.t, err)
	l.t.Cleanup(func() { check(l.t, db.Close()) })
	return db
}

func (l *lab) exec(statement string) {
	l.t.Helper()
	_, err := l.database().Exec(statement)
	check(l.t, err)
}

// addSet stores copies of the first built-in figures under another set's name.
func (l *lab) addSet(name string, size int) {
	l.t.Helper()
	builtin, _, err := l.store.Figures("builtin")
	check(l.t, err)

	incoming := make([]store.Incoming, size)
	for i := range incoming {
		incoming[i].Name = builtin[i].Name
		incoming[i].Origin = builtin[i].Name
		incoming[i].Pieces = builtin[i].Pieces
	}
	_, err = l.store.Import(name, incoming, "test", time.Now())
	check(l.t, err)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-12 {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}
