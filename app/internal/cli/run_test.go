package cli_test

import (
	"bytes"
	"database/sql"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"tangram-workbench/app/internal/answers/experiment"
)

func TestEveryPresetRunsToAReport(t *testing.T) {
	inNewFolder(t)
	server := serveText(t, func(request []byte) string {
		if bytes.Contains(request, []byte("Your task")) {
			return nearCentre(request)
		}
		return "B"
	})

	for _, preset := range experiment.Presets() {
		if preset == "matched" { // it needs a study, and has its own test
			continue
		}
		for _, modelFlags := range []string{"", "--model compat:m --base-url " + server.url} {
			t.Setenv("TANGRAM_WORKSPACE", t.TempDir())
			printed := mustRun(t, "run "+preset+" --limit 3 "+modelFlags)
			mustRun(t, "report "+preset+" --out "+preset)

			page := readFile(t, filepath.Join(preset, "report.html"))
			wantText(t, page, "Constant baseline", "Random baseline")
			if modelFlags != "" {
				wantText(t, page, "M is compat:m.", "fake-1")
			}
			if strings.HasPrefix(preset, "table") {
				wantText(t, printed, "Assumed: The papers name no")
				wantText(t, page, "ublished by Zong and Tan", "raster IoU", "<polyline")
			}
		}
	}
}

func TestOnlyTheSameRequestAndRepeatShareAReply(t *testing.T) {
	inNewFolder(t)
	server := serveText(t, nearCentre)
	base := "run --model compat:m --task single-pos --vary jittered --base-url " + server.url

	for _, want := range []struct {
		flags string
		calls int
	}{
		{"--limit 4", 4},
		{"--limit 4", 0},
		{"--limit 6", 2},
		{"--limit 4 --repeats 3", 8},
		{"--limit 4 --temperature 1", 4},
		{"--limit 4 --shots 2", 4},
		{"--limit 4 --local-search", 0},
		{"--limit 4 --loops 3 --threshold 1", 8}, // the third round has the same words as the second
		{"--limit 4 --loops 2,3,4 --threshold 0.99,1", 4},
	} {
		calls := server.callsDuring(func() { mustRun(t, base+" "+want.flags) })
		if calls != want.calls {
			t.Errorf("%s made %d calls, want %d", want.flags, calls, want.calls)
		}
	}

	for _, a := range exportedAnswers(t) {
		figure, _, _ := strings.Cut(a.Item, "single-pos")
		sawOwnFigure := strings.Contains(strings.Join(a.Condition.Examples, " "), figure)
		if len(a.Condition.Examples) != a.Condition.Shots || sawOwnFigure {
			t.Errorf("%s has the examples %v", a.Item, a.Condition.Examples)
		}
		if !strings.HasPrefix(a.Condition.Prompt, "You are given") {
			t.Errorf("%s has the prompt %q", a.Item, a.Condition.Prompt)
		}
	}
}

func TestRunsStopForKeysCapsAndDeadServers(t *testing.T) {
	inNewFolder(t)
	var status atomic.Int32
	server := serve(t, func(w http.ResponseWriter, _ *http.Request, body []byte) {
		w.WriteHeader(int(status.Load()))
		writeCompletion(w, nearCentre(body), "stop")
	})
	base := "run --model compat:m --task single-pos --vary jittered --limit 100 --retries 0 --base-url " + server.url

	// Each takes up the same run where the one before left it.
	for _, want := range []struct {
		status             int32
		flags, says        string
		code               int
		minCalls, maxCalls int
	}{
		{status: 401, code: 1, says: "did not accept the key", minCalls: 1, maxCalls: 4},
		{status: 500, code: 1, says: "failures in a row", minCalls: 25, maxCalls: 29},
		{status: 200, flags: "--estimate --price 1,2", says: "100 calls, about"},
		{status: 200, flags: "--max-cost 1", code: 1, says: "give its price, or a cap on tokens"},
		{status: 200, flags: "--max-tokens 1000", code: 1, says: "the cap is reached", minCalls: 10, maxCalls: 10},
		{status: 200, flags: "--max-tokens 1000", code: 1, says: "the cap is reached"},
		{status: 200, flags: "--max-cost 2 --price 1000,1000", code: 1, says: "$2.", minCalls: 20, maxCalls: 21},
		{status: 200, says: "100 of 100", minCalls: 69, maxCalls: 70},
	} {
		status.Store(want.status)
		calls := server.callsDuring(func() { wantText(t, mustExit(t, want.code, base+" "+want.flags), want.says) })
		if calls < want.minCalls || calls > want.maxCalls {
			t.Errorf("%+v made %d calls", want, calls)
		}
	}

	outcomes := map[string]int{}
	for _, a := range exportedAnswers(t) {
		outcomes[a.Outcome]++
	}
	if len(outcomes) != 1 || outcomes["answered"] != 100 {
		t.Errorf("the outcomes are %v", outcomes)
	}
}

func TestShardsMergeIntoTheWholeRun(t *testing.T) {
	inNewFolder(t)
	server := serveText(t, nearCentre)
	base := "run --name job --model compat:m --task two-all --limit 30 --loops 2 --vary jittered " +
		"--base-url " + server.url
	for _, shard := range []string{"1", "2", "3"} {
		mustRun(t, base+" --shard "+shard+"/3 --workspace part"+shard)
	}

	mustRun(t, "merge part1 part2")
	wantText(t, mustRun(t, "report job"), "Not finished")
	wantText(t, mustRun(t, "merge part3 part1"), "part1: Added 0 participants, 0 answers")
	wantText(t, mustRun(t, base), "30 of 30")
	if calls := server.calls.Load(); calls != 60 {
		t.Errorf("%d calls for 60 rounds", calls)
	}

	mustRun(t, base+" --workspace whole")
	merged := reportOf(t, "job").find(t, "Two", "compat:m", "two-all")
	whole := reportOf(t, "job --workspace whole").find(t, "Two", "compat:m", "two-all")
	if merged.N != 30 || math.Abs(merged.Value-whole.Value)+math.Abs(merged.High-whole.High) > 1e-12 {
		t.Errorf("merged %+v, whole %+v", merged, whole)
	}
}

func TestRescoringReadsStoredRepliesAgain(t *testing.T) {
	inNewFolder(t)
	server := serveText(t, nearCentre)
	mustRun(t, "run --model compat:m --task single-pos --limit 5 --local-search --base-url "+server.url)
	before := mustRun(t, "export answers")
	wantText(t, mustRun(t, "rescore"), "5 answers again; 0 changed")

	// As an older parser would have left them.
	db, err := sql.Open("sqlite", databasePath())
	check(t, err)
	defer db.Close()
	_, err = db.Exec(`
		DELETE FROM events WHERE action = 'search';
		UPDATE answers SET outcome = 'unparseable', pieces = 'null';
		UPDATE events SET data = json_set(json_remove(data, '$.pieces'), '$.outcome', 'unparseable')`)
	check(t, err)

	wantText(t, mustRun(t, "rescore"), "5 changed")
	if mustRun(t, "export answers") != before {
		t.Error("the answers are not as they first were")
	}
}

func TestFaultyExperimentsNameTheirLine(t *testing.T) {
	inNewFolder(t)
	for _, c := range []struct{ text, want string }{
		{"task: full\nshot: 3", `line 2: unknown key "shot"`},
		{"task: full\nloops:\n- 1\n- 0", "line 4: loops: must be from 1"},
		{"task: full\nmodel:\n- {name: 'compat:m', url: x}", `line 3: unknown key "url"`},
		{"task: full\nmodel: gpt-4o", "line 2: model"},
		{"task: full\nsettings:\n- {}\n- {piece: circle}", "line 4: settings.piece"},
		{"task: full\nprompt: {task: place it}", "line 2: prompt: task must hold {{image}}"},
		{"task: full\nset: absent", "line 2: set"},
		{"task: full\nthreshold: .nan", "line 2: threshold"},
		{"task: full\nshots: 1.5", "line 2"},
		{"task: full\n---\ntask: two-all", "line 2"},
		{"task: full\nmodel: {name: 'compat:m', base_url: '" + serveText(t, nearCentre).url + "'}\nshots: 60",
			"line 3: shots"},
		{"", "task: name at least one"},
	} {
		writeFile(t, "bad.yaml", c.text)
		wantText(t, mustExit(t, 1, "run bad.yaml"), c.want)
	}
}

func TestFaultyRunFlagsAreWrongUsage(t *testing.T) {
	inNewFolder(t)
	for _, flags := range []string{
		"",
		"--model baseline:centre",
		"--task nope --model baseline:centre",
		"table1 --shard 5/4",
		"table1 --loops 0",
		"table1 --price 3",
		"table1 --model baseline:nope",
	} {
		mustExit(t, 2, "run "+flags)
	}
}

func TestEstimatesNeedNoKeyAndBaselinesNoModel(t *testing.T) {
	inNewFolder(t)
	t.Setenv("ANTHROPIC_API_KEY", "")
	keyless := "run --task full --model anthropic:any --base-url " + serveText(t, nearCentre).url

	wantText(t, mustRun(t, keyless+" --price 3,15 --limit 10 --estimate"), "10 calls", "$")
	wantText(t, mustExit(t, 1, keyless), "ANTHROPIC_API_KEY")
	wantText(t, mustRun(t, "run --task full --limit 10"), "30 of 30 answers")
}

// TestARealModel needs a server; the manual's page 06f-local-model.md has the recipe.
func TestARealModel(t *testing.T) {
	address := os.Getenv("TANGRAM_TEST_MODEL_URL")
	if address == "" {
		t.Skip("TANGRAM_TEST_MODEL_URL is not set")
	}
	inNewFolder(t)
	mustRun(t, "run --model compat:real --task single-pos --limit 30 --temperature 0 --reply-tokens 300 "+
		"--concurrency 1 --base-url "+address)

	all := exportedAnswers(t)
	read := 0
	for _, a := range all {
		reply := a.Steps[0].Reply
		if a.Outcome == "answered" && reply.InputTokens > 0 && reply.Structured {
			read++
		}
	}
	if len(all) != 30 || read < 25 {
		t.Errorf("%d of %d replies were read", read, len(all))
	}
}
