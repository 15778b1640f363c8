package cli_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"tangram-workbench/app/internal/answers/experiment"
)

// mover nudges a piece in every turn, and never alike, so a reply that is bought again changes all later requests.
type mover struct {
	takesTools bool
	// stalled gets a signal in place of the reply that would follow so many as stallAfter.
	stallAfter atomic.Int32
	stalled    chan struct{}

	mu sync.Mutex
	// sold counts the replies to each request.
	sold    map[string]int
	replies int
}

// sell returns the reply's number, from 1, or 0 to stall.
func (m *mover) sell(request string) int {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.replies == int(m.stallAfter.Load()) {
		return 0
	}

	m.sold[request]++
	m.replies++
	return m.replies
}

func (m *mover) reply(w http.ResponseWriter, r *http.Request, body []byte) {
	if !m.takesTools && strings.Contains(string(body), `"tools":`) {
		http.Error(w, `{"error":{"message":"m does not support tools"}}`, http.StatusBadRequest)
		return
	}
	serial := m.sell(string(body))
	if serial == 0 {
		m.stalled <- struct{}{}
		<-r.Context().Done()
		return
	}

	arguments := fmt.Sprintf(`{"piece":1,"by":[%.2f,0]}`, 0.01*float64(serial))
	if !m.takesTools {
		writeCompletion(w, `{"name":"move","arguments":`+arguments+"}", "stop")
		return
	}
	quoted, _ := json.Marshal(arguments)
	fmt.Fprintf(w, `{"choices":[{"finish_reason":"tool_calls","message":{"tool_calls":[{"id":"call%d",`+
		`"type":"function","function":{"name":"move","arguments":%s}}]}}],`+
		`"usage":{"prompt_tokens":90,"completion_tokens":10}}`, serial, quoted)
}

func TestAnAgentThatIsKilledMidwayFinishesWithNoReplyBoughtTwice(t *testing.T) {
	for _, takesTools := range []bool{true, false} {
		inNewFolder(t)
		model := &mover{takesTools: takesTools, stalled: make(chan struct{}), sold: map[string]int{}}
		writeFile(t, "agent.yaml", "model: {name: 'compat:m', base_url: '"+serve(t, model.reply).url+"'}\n"+
			"task: single-pos\nlimit: 2\nmoves: 6\ncap: {tokens: 9000000}\nproviders: {compat: {concurrency: 1}}\n")

		kills := []int32{2, 5, 9} // twice in the first episode, and once in the second
		for _, replies := range kills {
			model.stallAfter.Store(replies)
			process := childProcess(t, "run", "agent.yaml")
			check(t, process.Start())
			<-model.stalled
			kill(process)
		}
		model.stallAfter.Store(-1)
		wantText(t, mustRun(t, "run agent.yaml"), "2 of 2 answers, 12 calls", "3 cut-off calls")

		if model.replies != 12 || len(model.sold) != 12 {
			t.Errorf("with tools %t: %d replies to %d requests", takesTools, model.replies, len(model.sold))
		}
		for _, a := range exportedAnswers(t) {
			if len(a.Steps) != 6 || a.Outcome != "answered" {
				t.Errorf("with tools %t: %s is %s after %d steps", takesTools, a.Item, a.Outcome, len(a.Steps))
			}
		}
	}
}

func TestTheCallsOfAKilledProgramCountAgainstTheCap(t *testing.T) {
	inNewFolder(t)
	called := make(chan struct{}, 10)
	server := serve(t, func(_ http.ResponseWriter, r *http.Request, _ []byte) {
		called <- struct{}{}
		<-r.Context().Done()
	})
	line := "run --model compat:m --task single-pos --reply-tokens 20000 --max-tokens 50000 --base-url " + server.url

	for range 3 {
		process := childProcess(t, strings.Fields(line)...)
		check(t, process.Start())
		<-called
		kill(process)
	}

	wantText(t, mustExit(t, 1, line+" --timeout 1"), "the cap is reached", "3 cut-off calls that may have been billed")
	wantText(t, mustRun(t, "runs"), "no reply. Not counted: 3 cut-off calls")
	spent := decodeLines[experiment.Spending](t, mustRun(t, "runs --json"))[0]
	if calls := server.calls.Load(); calls != 3 || spent.UnsureTokens < 60_000 {
		t.Errorf("%d calls, counted as %+v", calls, spent)
	}
}

func TestACapOfZeroOnTheCommandLineReplacesTheFilesAndSpendsNothing(t *testing.T) {
	inNewFolder(t)
	server := serveText(t, nearCentre)
	writeFile(t, "paid.yaml", "model: {name: 'compat:m', base_url: '"+server.url+"', price: {input: 1, output: 1}}\n"+
		"task: single-pos\nlimit: 3\ncap: {cost: 5}\n")

	for _, flag := range []string{"--max-cost", "--max-tokens"} {
		wantText(t, mustExit(t, 1, "run paid.yaml "+flag+" 0"), "0 of 3 answers", "the cap is reached")
	}
	wantText(t, mustRun(t, "runs paid"), "tokens: 0")
	if calls := server.calls.Load(); calls != 0 {
		t.Errorf("%d calls", calls)
	}
}
