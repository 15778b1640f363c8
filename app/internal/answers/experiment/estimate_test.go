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

func (l *lab) estimates(text string) []experiment.Estimate {
	l.t.Helper()
	all, err := l.plan(text).Estimate(l.t.Context(), &workspace.Keys{}, experiment.Shard{})
	check(l.t, err)
	return all
}

func TestAnEstimateCountsWhatIsLeftToAsk(t *testing.T) {
	l := newLab(t)
	text := "model: [{name: compat:m, price: {input: 2, output: 10}}, baseline:centre]\ntask: single-pos\n" +
		"loops: 3\nretry_unreadable: 1\nmax_tokens: 200\n"

	all := l.estimates(text + "limit: 5")
	e := all[0]
	near(t, "cost, with 50 tokens a reply", *e.Cost, float64(2*(e.Tokens-5*50)+10*5*50)/1e6)
	near(t, "most cost, with 200", *e.MostCost, float64(2*(e.MostTokens-30*200)+10*30*200)/1e6)

	start := "compat:m at " + l.url + ": 5 answers to get, 5 to 30 calls, about "
	end := fmt.Sprintf(" tokens, about $%.4f to $%.4f. Tokens are guessed, thinking included. Not counted: failed "+
		"calls that are billed; savings from stored replies and cached prompts.", *e.Cost, *e.MostCost)
	if !strings.HasPrefix(e.String(), start) || !strings.HasSuffix(e.String(), end) {
		t.Errorf("got %q", e)
	}
	equal(t, "the baseline", all[1].String(), "baseline:centre: 5 answers to get, without a call")
	equal(t, "calls made", l.calls(), 0)

	l.run(text + "limit: 2")
	equal(t, "answers left", l.estimates(text + "limit: 5")[0].Answers, 3)
}

func TestAnEstimatesRangeHoldsWhatARunThenTakes(t *testing.T) {
	for _, c := range []struct {
		text        string
		least, most int
	}{
		{"", 2, 2},
		{"loops: 3\nthreshold: 1", 2, 6},
		{"samples: 3", 6, 6},
		{"loops: 2\nsamples: 2\nfeedback: picture", 8, 8},
		{"moves: 4", 2, 8},
	} {
		l := newLab(t)
		text := onePiece + "limit: 2\n" + c.text

		e := l.estimates(text)[0]
		equal(t, c.text+": least calls", e.Calls, c.least)
		equal(t, c.text+": most calls", e.MostCalls, c.most)
		equal(t, c.text+": calls of a model that never finishes early", l.run(text).Calls, c.most)
	}
}

func TestAnEstimateGrowsWithThinkingAndWithTheTurnsThatAreSentAgain(t *testing.T) {
	l := newLab(t)
	estimate := func(text string) experiment.Estimate { return l.estimates(onePiece + "limit: 1\n" + text)[0] }

	plain, thinking := estimate("reasoning: 'off'"), estimate("reasoning: 8000")
	equal(t, "the thinking at the high end", thinking.MostTokens-plain.MostTokens, 8000)
	if thinking.Tokens <= plain.Tokens {
		t.Errorf("the low end is %d with thinking and %d without", thinking.Tokens, plain.Tokens)
	}

	one, ten := estimate("reasoning: 'off'\nmoves: 1"), estimate("reasoning: 'off'\nmoves: 10")
	if ten.MostTokens < 15*one.MostTokens {
		t.Errorf("ten moves take %d tokens, and one %d", ten.MostTokens, one.MostTokens)
	}
}

func TestAnEstimateFindsAListedPriceWithoutAKey(t *testing.T) {
	t.Setenv("OPENROUTER_API_KEY", "")
	l := newLab(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, `{"data": [{"id": "a/b", "pricing": {"prompt": "0.001", "completion": "0.001"}}]}`)
	}))
	defer server.Close()
	l.url = server.URL + "/v1"

	e := l.estimates("model: openrouter:a/b\ntask: single-pos\nlimit: 1")[0]
	if e.Cost == nil {
		t.Fatalf("no price: %s", e)
	}
	near(t, "cost", *e.Cost, float64(e.Tokens)/1000)
}
