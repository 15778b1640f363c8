package results

import (
	"slices"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/score"
)

func TestRespondentsGetPlainNamesThatDiffer(t *testing.T) {
	for _, c := range []struct {
		ids  []answers.Respondent
		want []string
	}{
		{[]answers.Respondent{"openrouter:qwen/qwen2.5-vl-72b-instruct"}, []string{"Qwen2.5-VL 72B"}},
		{[]answers.Respondent{"anthropic:claude-sonnet-4-5-20250929"}, []string{"Claude Sonnet 4.5"}},
		{[]answers.Respondent{"ollama:llava:13b", "baseline:centre"}, []string{"LLaVA 13B", "Centre baseline"}},
		{[]answers.Respondent{"agent:Claude"}, []string{"Claude, outside agent"}},
		{[]answers.Respondent{"openai:gpt-4o", "openai:gpt-4o-2024-08-06"}, []string{"gpt-4o", "gpt-4o-2024-08-06"}},
		{
			[]answers.Respondent{"openai:gpt-4o", "openrouter:openai/gpt-4o"},
			[]string{"GPT-4o via OpenAI", "GPT-4o via OpenRouter"},
		},
		{[]answers.Respondent{peopleOf("a"), peopleOf("b")}, []string{"People in a", "People in b"}},
	} {
		if got := (Names{}).With(c.ids...).distinctNames(); !slices.Equal(got, c.want) {
			t.Errorf("%q are called %q, want %q", c.ids, got, c.want)
		}
	}
}

func TestAFailedCallsNoteNamesNoHost(t *testing.T) {
	for note, want := range map[string]string{
		"cannot reach http://gpu.example/v1 (lookup gpu.example: no such host)": "cannot reach the server (no such host)",
		"the connection to https://a.example failed (x509: for b.example)":      "the connection to the server failed",
		"gpu.example:8000 or [::1]:80":                                          "the server or the server",
	} {
		s := newSet("", nil)
		a := &Answer{Item: &Item{}, By: &Row{}, Outcome: score.Failed, Notes: []string{note}}
		s.itemsByEdition[""] = a.Item
		s.add(a)
		if a.Notes[0] != want {
			t.Errorf("%q became %q", note, a.Notes[0])
		}
	}
}
