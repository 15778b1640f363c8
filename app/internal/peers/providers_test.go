package peers

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/agent"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// service is a way to reach a model. Its protocol names its invented replies in testdata, and its types in
// providers.py. The first reply thinks, places the piece and makes a bad call. The second only talks, and
// the third submits.
type service struct {
	protocol, model string
	extras          model.Extras
	// returned is what the last request must hold of the first reply and of its results.
	returned string
}

var services = []service{
	{"openai", "openai:gpt-5", model.Extras{ImageDetail: "high"}, `"tool_call_id":"call_2"`},
	{"openai", "openai:azure", model.Extras{APIVersion: "2024-10-21"}, `"tool_call_id":"call_2"`},
	{"compat", "compat:qwen", model.Extras{}, `"reasoning_content":"Left." "tool_call_id":"call_2"`},
	{"responses", "openai:gpt-5", model.Extras{API: model.ResponsesAPI}, `"encrypted_content":"c2ln" "call_id":"call_2"`},
	{"openrouter", "openrouter:anthropic/claude", model.Extras{ImageDetail: "low"}, `"signature":"c2ln" "call_2"`},
	{"anthropic", "anthropic:claude-opus-4-6", model.Extras{}, `"signature":"c2ln" "data":"aGlk" "is_error":true`},
	{"anthropic", "anthropic:claude-sonnet-4-5", model.Extras{}, `"signature":"c2ln" "tool_use_id":"call_2"`},
	{"gemini", "gemini:gemini-3-pro", model.Extras{ImageDetail: "high"}, `"thoughtSignature":"c2ln" "bW9yZQ==" "error"`},
	{"gemini", "gemini:gemini-2.5-flash", model.Extras{}, `"thoughtSignature":"c2ln" "functionResponse"`},
	{"ollama", "ollama:qwen3-vl", model.Extras{}, `"thinking":"Left." "tool_name":"turn"`},
}

var square = task.Item{
	ID: "s/f/single-pos", Task: task.SinglePos,
	Truth: []tangram.Piece{{Kind: tangram.Square, Pos: geom.Pt(3, 7), Size: 2}},
}

type exchange struct {
	Protocol string          `json:"protocol"`
	Request  json.RawMessage `json:"request"`
	Response json.RawMessage `json:"response"`
}

// start returns a model that gives the protocol's replies in turn, and the record of its exchanges.
func (s service) start(t *testing.T) (model.Model, *[]exchange) {
	data, err := os.ReadFile(filepath.Join("testdata", "replies", s.protocol+".json"))
	if err != nil {
		t.Fatal(err)
	}
	var replies []json.RawMessage
	if err := json.Unmarshal(data, &replies); err != nil {
		t.Fatal(err)
	}

	var exchanges []exchange
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		reply := replies[len(exchanges)%len(replies)]
		exchanges = append(exchanges, exchange{s.protocol, request, reply})
		_, _ = w.Write(reply)
	}))
	t.Cleanup(server.Close)

	s.extras.System = "Look closely."
	m, err := model.New(s.model, model.Connection{BaseURL: server.URL, Key: "made up", Extras: s.extras})
	if err != nil {
		t.Fatal(err)
	}
	return m, &exchanges
}

func play(t *testing.T, m model.Model, reasoning model.Reasoning) []refine.Step {
	options := refine.Options{Loops: 1, Moves: 9, Reasoning: reasoning}
	steps, err := agent.Play(t.Context(), m, square, nil, options, func(refine.Step) {})
	if err != nil {
		t.Fatal(err)
	}
	return steps
}

func TestEachServicePlaysAnEpisodeAndGetsItsThoughtsBack(t *testing.T) {
	for _, s := range services {
		m, exchanges := s.start(t)
		steps := play(t, m, model.HighReasoning)
		if len(steps) != 4 || steps[3].IoU < 0.999 || len(*exchanges) != 3 {
			t.Fatalf("%s made %d calls for the steps %+v", s.model, len(*exchanges), steps)
		}

		last := (*exchanges)[2].Request
		for _, part := range append(strings.Fields(s.returned), `"Done?"`) {
			if !bytes.Contains(last, []byte(part)) {
				t.Errorf("%s was not sent %s back", s.model, part)
			}
		}
	}
}

// everyExchange has episodes at each kind of reasoning, and a request with every setting in each form.
func (s service) everyExchange(t *testing.T) []exchange {
	m, exchanges := s.start(t)
	for _, reasoning := range []model.Reasoning{"default", "off", "high", "4096"} {
		play(t, m, reasoning)
	}

	for _, form := range []task.PieceForm{"", task.CornersForm} {
		r := model.Request{
			Prompt:   task.Prompt{{Text: "The rules.", EndsPreamble: true}, {Image: []byte("PNG")}},
			Question: square.Blind(), Structured: true, SharedPreamble: true,
			Temperature: new(0.5), TopP: new(0.5), TopK: 5, MaxTokens: 500,
		}
		r.Question.Terms.Form = form
		if _, err := m.Ask(t.Context(), r); err != nil {
			t.Fatal(err)
		}
	}
	return *exchanges
}

// faultsIn returns, for each exchange, what its provider's SDK finds wrong with it.
func faultsIn(t *testing.T, exchanges []exchange) []string {
	input, err := json.Marshal(exchanges)
	if err != nil {
		t.Fatal(err)
	}

	var faults []string
	if err := json.Unmarshal(runPython(t, "providers.py", input), &faults); err != nil || len(faults) != len(exchanges) {
		t.Fatalf("%d verdicts on %d exchanges: %v", len(faults), len(exchanges), err)
	}
	return faults
}

// spoilt returns an exchange whose request has a field, deep in its first message, that no service knows.
func spoilt(e exchange) exchange {
	e.Request = bytes.Replace(e.Request, []byte(`"role":"user"`), []byte(`"role":"user","mood":1`), 1)
	return e
}

func TestRequestsFitEachProvidersOwnTypes(t *testing.T) {
	var sound, controls []exchange
	for _, s := range services {
		sound = append(sound, s.everyExchange(t)...)
		controls = append(controls, spoilt(sound[len(sound)-1]))
	}

	faults := faultsIn(t, append(sound, controls...))
	for i, e := range sound {
		if faults[i] != "" {
			t.Errorf("exchange %d, with %s: %s", i, e.Protocol, faults[i])
		}
	}
	for i, e := range controls {
		if faults[len(sound)+i] == "" {
			t.Errorf("the check of %s lets an unknown field pass", e.Protocol)
		}
	}
	t.Logf("%d exchanges were checked", len(sound))
}
