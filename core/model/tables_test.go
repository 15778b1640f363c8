package model_test

import (
	"slices"
	"testing"

	"tangram-workbench/core/model"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

func TestEachProvidersFacts(t *testing.T) {
	prompt := task.Prompt{{Text: "nine long"}, {Image: []byte("PNG")}}
	var order []model.Provider
	for _, c := range []struct {
		provider            model.Provider
		concurrency, tokens int
	}{
		{"gemini", 4, 3 + 258},
		{"openrouter", 4, 3 + 400},
		{"openai", 4, 3 + 255},
		{"anthropic", 4, 3 + 350},
		{"ollama", 1, 3 + 400},
		{"compat", 4, 3 + 400},
	} {
		order = append(order, c.provider)
		if got := c.provider.Concurrency(); got != c.concurrency {
			t.Errorf("%s takes %d calls at once, want %d", c.provider, got, c.concurrency)
		}
		if got := model.Tokens(c.provider, prompt); got != c.tokens {
			t.Errorf("%s counts %d tokens, want %d", c.provider, got, c.tokens)
		}
	}

	if got := model.Providers(); !slices.Equal(got, order) {
		t.Errorf("the providers are %v, want %v", got, order)
	}
}

func TestTheEnvironmentMovesAProvider(t *testing.T) {
	const local = "http://localhost:8080/v1"
	for _, c := range []struct {
		provider                 model.Provider
		variable, value, address string
		moved                    bool
	}{
		{model.OpenAI, "OPENAI_BASE_URL", "", "https://api.openai.com/v1", false},
		{model.OpenAI, "OPENAI_BASE_URL", local, local, true},
		{model.OpenAI, "OPENAI_BASE_URL", "https://api.example.test/v1", "https://api.example.test/v1", false},
		{model.Anthropic, "ANTHROPIC_BASE_URL", local, local, true},
		{model.Ollama, "OLLAMA_BASE_URL", local, "http://localhost:11434", false},
		{model.Baseline, "BASELINE_BASE_URL", local, "", false},
	} {
		t.Setenv(c.variable, c.value)
		if c.provider.Address() != c.address || c.provider.Moved() != c.moved {
			t.Errorf("%+v: the address is %q, and moved is %v", c, c.provider.Address(), c.provider.Moved())
		}
	}
}

func TestAnUnknownNameIsToldTheKnownOnes(t *testing.T) {
	for name, want := range map[string]string{
		"x:m":        `unknown provider "x": use gemini, openrouter, openai, anthropic, ollama, compat or baseline`,
		"baseline:x": `unknown baseline "x": use centre, random, constant, moments or solver`,
	} {
		if _, err := model.New(name, model.Connection{}); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}

func TestBaselinesListsThoseThatNeedNoTraining(t *testing.T) {
	want := []string{"baseline:centre", "baseline:random", "baseline:moments", "baseline:solver"}
	if got := model.Baselines(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEachBaselineDoesWhatItsRowSays(t *testing.T) {
	square := task.Item{Task: task.SinglePos, Truth: []tangram.Piece{{
		Kind: tangram.Square, Pos: tangram.Canvas().Centre(), Size: 2,
	}}}
	count := task.Item{Task: task.Polygons, Quiz: &task.Quiz{Form: task.Count, Right: "4"}}

	for _, info := range model.AllBaselines() {
		m, err := model.New(info.Name, model.Connection{})
		got := model.BaselineInfo{Name: info.Name, Fitted: err != nil}
		if got.Fitted {
			m = model.Constant([]task.Item{square})
		}
		say := func(q task.Question, seed uint64) string {
			reply, _ := m.Ask(t.Context(), model.Request{Question: q, Seed: seed}) // what it cannot answer is ""
			return reply.Text
		}

		got.ReadsImage = say(square.Question(), 1) != say(square.Blind(), 1)
		got.Random = say(square.Question(), 1) != say(square.Question(), 2)
		got.AnswersQuestions = count.Read(say(count.Blind(), 1)).Said != ""
		if got != info {
			t.Errorf("it behaves as %+v, but its row is %+v", got, info)
		}
	}
}
