package cli_test

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/study"
)

// serveBoardPlayer writes a position near the centre, or with tools places its piece there and submits.
func serveBoardPlayer(t *testing.T) *chatServer {
	return serve(t, func(w http.ResponseWriter, _ *http.Request, body []byte) {
		if !bytes.Contains(body, []byte(`"tools"`)) {
			writeCompletion(w, nearCentre(body), "stop")
			return
		}

		const call = `{"id": %[1]q, "type": "function", "function": {"name": %[1]q, "arguments": %q}}`
		place := fmt.Sprintf(call, "place", `{"piece": 1, "pos": [5, 5]}`)
		submit := fmt.Sprintf(call, "submit", "{}")
		fmt.Fprintf(w, `{"choices": [{"message": {"tool_calls": [%s, %s]}}]}`, place, submit)
	})
}

func TestMatchedGivesEveryConditionItsTwinAndItsGap(t *testing.T) {
	inNewFolder(t)
	s := openWorkspace(t)
	frozen := keepStudy(t, s, "name: s\nconsent: ok\nconditions: [numeric, feedback, apart, overlay]\nvary: free\n"+
		"feedback: {submissions: 2}\nblocks: [{task: single-pos, count: 4}, {task: single-size, count: 4}]")
	for record := range frozen.Rehearse(study.Rehearsal{Participants: 8}) {
		saveRecords(t, s, record)
	}

	server := serveBoardPlayer(t)
	command := "run matched --frame canvas,pixels --moves 4 --model compat:m --base-url " + server.url
	wantText(t, mustRun(t, command), "80 of 80 answers") // 8 items, 2 frames, and 2 single replies and 3 other twins
	if calls := server.callsDuring(func() { mustRun(t, command+" --study s") }); calls != 0 {
		t.Errorf("naming the study made %d more calls", calls)
	}

	twins := map[string]int{}
	gaps := map[string]int{}
	tasks := map[string]int{}
	for _, cell := range reportOf(t, "matched") {
		_, condition, _ := strings.Cut(cell.Row, " | ")
		switch {
		case strings.HasPrefix(cell.Table, "People and their twins") && cell.Column == "People's lead":
			twins[condition]++
		case strings.HasPrefix(cell.Table, "Where the gap goes") && cell.Column != "Items":
			gaps[condition]++
		case strings.HasPrefix(cell.Table, "The gap by task") && cell.Column == "Gap":
			tasks[condition]++
		}
	}
	wantText(t, fmt.Sprint(tasks), "single-pos (apart):1", "single-size (numeric):1")
	wantText(t, fmt.Sprint(twins), "map[apart:2 feedback:2 numeric:4 overlay:2]")
	wantText(t, fmt.Sprint(gaps), "map[apart:7 feedback:7 numeric:6 overlay:7]") // one reply has no board or tries
}
