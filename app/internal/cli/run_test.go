package cli_test

import (
	"bytes"
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

func TestEveryPresetRunsToAReport(t *testing.T) {
	folder(t)
	server := serve(t, func(w http.ResponseWriter, _ *http.Request, body []byte) {
		if bytes.Contains(body, []byte("Your task")) {
			completion(w, nearCentre(body), "stop")
		} else {
			completion(w, "B", "stop")
		}
	})
	for _, preset := range experiment.Presets() {
		for _, models := range []string{"", " --model compat:m --base-url " + server.url} {
			t.Setenv("TANGRAM_WORKSPACE", t.TempDir())
			out := do(t, 0, "run "+preset+" --limit 3"+models)
			if strings.HasPrefix(preset, "table") {
				has(t, out, "Assumed: The papers name no")
			}
			do(t, 0, "report "+preset+" --out "+preset)
			page, _ := os.ReadFile(filepath.Join(preset, "report.html"))
			if has(t, string(page), "baseline:constant", "baseline:random"); models != "" {
				has(t, string(page), "compat:m", "fake-1")
			}
			if strings.HasPrefix(preset, "table") {
				has(t, string(page), "ublished by Zong and Tan", "raster IoU", "data:image/svg")
			}
		}
	}
}

// unruly misbehaves in every way. What it says in the end follows from the request's image, so the right outcome is known.
type unruly struct {
	sync.Mutex
	random *rand.Rand
	// served has the request behind each reply's serial number, and stored those whose reply a killed run had saved.
	served []string
	stored map[string]bool
	wake   chan struct{}
}

var (
	firstImage = regexp.MustCompile(`base64,([^"]+)`)
	serial     = regexp.MustCompile(`serial (\d+)`)
)

func fateOf(image string) string {
	return []string{"answered", "answered", "unparseable", "truncated", "refused"}[crc32.ChecksumIEEE([]byte(image))%5]
}

func (u *unruly) reply(t *testing.T, w http.ResponseWriter, r *http.Request, body []byte) {
	u.Lock()
	if u.stored[string(body)] {
		t.Error("a stored reply was requested again")
	}
	u.served = append(u.served, string(body))
	mood, mark := u.random.IntN(12), fmt.Sprint("serial ", len(u.served)-1)
	u.Unlock()
	select {
	case u.wake <- struct{}{}:
	default:
	}
	switch fate := fateOf(string(firstImage.FindSubmatch(body)[1])); {
	case mood == 0:
		w.Header().Set("Retry-After", "0.01")
		w.WriteHeader(http.StatusTooManyRequests)
	case mood == 1:
		w.WriteHeader(http.StatusInternalServerError)
	case mood == 2:
		fmt.Fprint(w, `{"choices":[{"message":{"content":"{\"pos\":[1,1]}"},"error":{"code":502}}]}`)
	case mood == 3:
		fmt.Fprint(w, `{"choices":[{"mess`)
	case mood == 4 && len(body)%4 == 0:
		<-r.Context().Done()
	case fate == "answered":
		completion(w, mark+` {"pos":[-9,-9]}`, "stop")
	default:
		completion(w, mark+` {"pos":[`, map[string]string{"unparseable": "stop", "truncated": "length", "refused": "content_filter"}[fate])
	}
}

func (u *unruly) noteStored(t *testing.T) {
	db, err := sql.Open("sqlite", filepath.Join(os.Getenv("TANGRAM_WORKSPACE"), "workspace.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	var all string
	if err := db.QueryRow(`SELECT coalesce(group_concat(data), '') FROM replies`).Scan(&all); err != nil {
		t.Fatal(err)
	}
	u.Lock()
	defer u.Unlock()
	for _, m := range serial.FindAllStringSubmatch(all, -1) {
		n, _ := strconv.Atoi(m[1])
		u.stored[u.served[n]] = true
	}
}

func TestAKilledRunAgainstAnUnrulyServerLosesAndRepeatsNothing(t *testing.T) {
	folder(t)
	u := &unruly{random: rand.New(rand.NewPCG(1, 1)), stored: map[string]bool{}, wake: make(chan struct{})}
	server := serve(t, func(w http.ResponseWriter, r *http.Request, body []byte) { u.reply(t, w, r, body) })
	write(t, "chaos.yaml", "model: {name: 'compat:m', base_url: '"+server.url+"'}\ntask: single-pos\nvary: jittered\nlimit: 120\nloops: 2\n"+
		"providers: {compat: {retries: 40, backoff: 0.001, timeout: 0.5, concurrency: 6}}\n")
	for range 3 {
		process := child(t, "run", "chaos.yaml")
		if err := process.Start(); err != nil {
			t.Fatal(err)
		}
		for range 70 {
			<-u.wake
		}
		_ = errors.Join(process.Process.Kill(), process.Wait())
		u.noteStored(t)
	}
	if len(u.stored) < 30 {
		t.Errorf("the killed runs had stored only %d replies", len(u.stored))
	}
	has(t, do(t, 0, "run chaos.yaml"), "120 of 120")
	seen := map[string]bool{}
	for _, a := range exportedAnswers(t) {
		n, _ := strconv.Atoi(serial.FindStringSubmatch(a.Replies[0])[1])
		if want := fateOf(firstImage.FindStringSubmatch(u.served[n])[1]); a.Outcome != want || seen[a.Item] || len(a.Replies) != 2 || a.IoU != 0 {
			t.Errorf("%s is %s with %d replies, want %s once", a.Item, a.Outcome, len(a.Replies), want)
		}
		seen[a.Item] = true
	}
	calls := server.calls.Load()
	if do(t, 0, "run chaos.yaml"); len(seen) != 120 || server.calls.Load() != calls {
		t.Errorf("%d items, and %d calls for a finished run", len(seen), server.calls.Load()-calls)
	}
}

func TestOnlyTheSameRequestAndRepeatShareAReply(t *testing.T) {
	folder(t)
	server := serve(t, nil)
	base := "run --model compat:m --task single-pos --vary jittered --base-url " + server.url
	for _, c := range []struct {
		flags string
		calls int32
	}{
		{"--limit 4", 4}, {"--limit 4", 0}, {"--limit 6", 2}, {"--limit 4 --repeats 3", 8}, {"--limit 4 --temperature 1", 4}, {"--limit 4 --shots 2", 4},
		{"--limit 4 --local-search", 0},
		{"--limit 4 --loops 3 --threshold 1", 8}, // the third round has the same words as the second
		{"--limit 4 --loops 2,3,4 --threshold 0.99,1", 4},
	} {
		before := server.calls.Load()
		if do(t, 0, base+" "+c.flags); server.calls.Load()-before != c.calls {
			t.Errorf("%s made %d calls, want %d", c.flags, server.calls.Load()-before, c.calls)
		}
	}
	for _, a := range exportedAnswers(t) {
		figure := strings.Join(strings.Split(a.Item, "/")[:2], "/") + "/"
		if len(a.Condition.Examples) != a.Condition.Shots || strings.Contains(strings.Join(a.Condition.Examples, " "), figure) || !strings.HasPrefix(a.Condition.Prompt, "You are given") {
			t.Errorf("%s has the condition %+v", a.Item, a.Condition)
		}
	}
}

func TestRunsStopForKeysCapsAndDeadServers(t *testing.T) {
	folder(t)
	var status atomic.Int32
	server := serve(t, func(w http.ResponseWriter, _ *http.Request, body []byte) {
		w.WriteHeader(int(status.Load()))
		completion(w, nearCentre(body), "stop")
	})
	base := "run --model compat:m --task single-pos --vary jittered --limit 100 --retries 0 --base-url " + server.url
	for _, c := range []struct {
		status, code int
		flags, says  string
		least, most  int32
	}{
		{401, 1, "", "did not accept the key", 1, 4},
		{500, 1, "", "failures in a row", 25, 29},
		{200, 0, "--estimate --price 1,2", "100 calls, about", 0, 0},
		{200, 1, "--max-cost 1", "give its price, or a cap on tokens", 0, 0},
		{200, 1, "--max-tokens 1000", "the cap is reached", 10, 10},
		{200, 1, "--max-tokens 1000", "the cap is reached", 0, 0},
		{200, 1, "--max-cost 2 --price 1000,1000", "$2.", 20, 21},
		{200, 0, "", "100 of 100", 69, 70},
	} {
		status.Store(int32(c.status))
		before := server.calls.Load()
		has(t, do(t, c.code, base+" "+c.flags), c.says)
		if made := server.calls.Load() - before; made < c.least || made > c.most {
			t.Errorf("%+v made %d calls", c, made)
		}
	}
	if all := exportedAnswers(t); len(all) != 100 || slices.ContainsFunc(all, func(a exported) bool { return a.Outcome != "answered" }) {
		t.Errorf("%d answers, or some that still count as failed", len(all))
	}
}

func TestShardsMergeIntoTheWholeRun(t *testing.T) {
	folder(t)
	server := serve(t, nil)
	base := "run --name job --model compat:m --task two-all --limit 30 --loops 2 --vary jittered --base-url " + server.url
	for _, shard := range []string{"1", "2", "3"} {
		do(t, 0, base+" --shard "+shard+"/3 --workspace part"+shard)
	}
	do(t, 0, "merge part1 part2")
	has(t, do(t, 0, "report job"), "Not finished")
	has(t, do(t, 0, "merge part3 part1"), "part1: Added 0 participants and 0 answers")
	if has(t, do(t, 0, base), "30 of 30"); server.calls.Load() != 60 {
		t.Errorf("%d calls for 60 rounds", server.calls.Load())
	}
	do(t, 0, base+" --workspace whole")
	merged, whole := cell(t, report(t, "job"), "Two", "compat:m", "two-all"), cell(t, report(t, "job --workspace whole"), "Two", "compat:m", "two-all")
	if merged.N != 30 || math.Abs(merged.Value-whole.Value)+math.Abs(merged.High-whole.High) > 1e-12 {
		t.Errorf("merged %+v, whole %+v", merged, whole)
	}
}

func TestAReportsNumbersFollowFromTheAnswers(t *testing.T) {
	folder(t)
	server := serve(t, nil)
	do(t, 0, "run --name r --model compat:<b>&_%|=x --task single-pos --limit 40 --loops 2 --local-search --base-url "+server.url)
	var first, final float64
	for _, a := range exportedAnswers(t) {
		first, final = first+a.Steps[0].IoU/40, final+a.IoU/40
	}
	cells := report(t, "")
	for column, want := range map[string]float64{"First": first, "+ model": 0, "+ search": final - first, "Final": final, "Search alone, from": final} {
		if got := cell(t, cells, "Where the gain", "compat:", column); math.Abs(got.Value-want) > 1e-9 || got.N != 40 || final <= first {
			t.Errorf("%s is %+v, want %v", column, got, want)
		}
	}
	constant := cell(t, cells, "One piece", "baseline:constant", "single-pos")
	if gap := cell(t, cells, "Paired", "compat:", "single-pos"); constant.N != 40 || math.Abs(gap.Value-(final-constant.Value)) > 1e-9 || gap.Low >= gap.High {
		t.Errorf("the difference is %+v, from %+v", gap, constant)
	}
	if theirs := cell(t, cells, "One piece", "Qwen-72B", "single-pos"); theirs.Value != 0.415 || theirs.Source != "published" {
		t.Errorf("got %+v", theirs)
	}
	do(t, 0, "report r --out out --items")
	for file, never := range map[string]string{"report.html": "<b>&", "report.md": "<b>", "report.tex": "&_%", "plots/plot-1.svg": "<b>", "iou-summary.csv": "\n="} {
		if data, err := os.ReadFile(filepath.Join("out", file)); err != nil || bytes.Contains(data, []byte(never)) || !bytes.Contains(data, []byte("compat")) {
			t.Errorf("%s: %v, or it holds %q", file, err, never)
		}
	}
	if files, _ := filepath.Glob("out/*/builtin/*_single-pos.*"); len(files) != 4*40 {
		t.Errorf("%d files for 40 items", len(files))
	}
	has(t, do(t, 0, "predictions out --as again"), "40 answers, of which 0")
	do(t, 0, "export run r --out r.tangram")
	for _, got := range []reported{cell(t, report(t, ""), "One piece", "imported:again", "single-pos"), cell(t, report(t, "r.tangram --workspace other"), "One piece", "compat:", "single-pos")} {
		if math.Abs(got.Value-final) > 1e-9 {
			t.Errorf("%+v, want %v", got, final)
		}
	}
}

func TestStressTestsMeasureFollowing(t *testing.T) {
	folder(t)
	do(t, 0, "run stress --task single-all --limit 12 --model baseline:centre")
	cells := report(t, "stress")
	for _, change := range []string{"rotated", "mirrored", "rescaled"} {
		if follows, fixed := cell(t, cells, "How far", "baseline:moments | single-all | "+change, "1 - IoU"), cell(t, cells, "How far", "baseline:centre | single-all | "+change, "1 - IoU"); follows.Value > 0.02 || fixed.Value < 0.1 {
			t.Errorf("%s: moments lags by %v, and centre by %v", change, follows.Value, fixed.Value)
		}
	}
}

// tinyStudy keeps a study of six trials in a new workspace.
func tinyStudy(t *testing.T) (*store.Store, *study.Study) {
	t.Helper()
	folder(t)
	s, err := workspace.Open("")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	frozen, err := study.Freeze(s, "name: tiny\nconsent: yes\nblocks: [{task: single-pos, count: 6}]\n")
	if err = cmp.Or(err, frozen.Keep(s, time.Now())); err != nil {
		t.Fatal(err)
	}
	return s, frozen
}

func TestAReportSaysWhenAllOfAConditionAreExcluded(t *testing.T) {
	s, frozen := tinyStudy(t)
	do(t, 0, "run --name same --task single-pos --model baseline:centre")
	do(t, 0, "run --name other --task full --limit 2 --model baseline:centre")
	people := frozen.Rehearse(2)
	people[0].Events = people[0].Events[:len(people[0].Events)/2]
	for i, r := range people {
		if err := study.Save(s, r.Participant, 0, r.Events); err != nil {
			t.Fatal(err)
		}
		for line, want := range map[string]bool{"report": i == 0, "report same": i == 0, "report other": false} {
			if got := strings.Contains(do(t, 0, line), "tiny v1, overlay condition, have no row"); got != want {
				t.Errorf("%s, with %d who count: warns %v", line, i, got)
			}
		}
	}
}

func TestPeopleAreARowOnTheItemsTheyShare(t *testing.T) {
	s, frozen := tinyStudy(t)
	var want float64
	for i, r := range frozen.Rehearse(5) {
		if r.Pilot = i == 4; i == 3 {
			r.Events = r.Events[:6]
		}
		for trial := range r.Done() {
			if attempt := r.Attempt(trial + 1); i < 3 {
				want += score.IoU(attempt.Truth, attempt.Pieces) / 18
			}
		}
		if err := study.Save(s, r.Participant, 0, r.Events); err != nil {
			t.Fatal(err)
		}
	}
	server := serve(t, nil)
	has(t, do(t, 0, "run --name same --set study:tiny --task single-pos --model compat:a --base-url "+server.url), "6 of 6")
	do(t, 0, "run --task single-pos --model compat:b --base-url "+server.url)
	cells := report(t, "")
	people := cell(t, cells, "One piece, builtin, with people (6 items)", "People (tiny v1, overlay) (participants: 3 counted, 1 excluded)", "single-pos")
	if math.Abs(people.Value-want) > 1e-9 || people.N != 18 || cell(t, cells, people.Table, "compat:b", "").N != 6 || cell(t, cells, "One piece, builtin (294", "compat:b", "").N != 294 {
		t.Errorf("people have %+v, want %v", people, want)
	}
	cell(t, report(t, "same"), "Paired", "compat:a | People", "single-pos")
}

func TestRescoringReadsStoredRepliesAgain(t *testing.T) {
	folder(t)
	do(t, 0, "run --model compat:m --task single-pos --limit 5 --local-search --base-url "+serve(t, nil).url)
	before := do(t, 0, "export answers")
	has(t, do(t, 0, "rescore"), "5 answers again; 0 changed")
	db, _ := sql.Open("sqlite", filepath.Join(os.Getenv("TANGRAM_WORKSPACE"), "workspace.db"))
	defer db.Close()
	// As an older parser would have left them.
	if _, err := db.Exec(`DELETE FROM events WHERE action = 'search'; UPDATE answers SET outcome = 'unparseable', pieces = 'null';
		UPDATE events SET data = json_set(json_remove(data, '$.pieces'), '$.outcome', 'unparseable')`); err != nil {
		t.Fatal(err)
	}
	if has(t, do(t, 0, "rescore"), "5 changed"); do(t, 0, "export answers") != before {
		t.Error("the answers are not as they first were")
	}
}

func TestFaultyExperimentsNameTheirLine(t *testing.T) {
	folder(t)
	for text, want := range map[string]string{
		"task: full\nshot: 3":                              `line 2: unknown key "shot"`,
		"task: full\nloops:\n- 1\n- 0":                     "line 4: loops: must be from 1",
		"task: full\nmodel:\n- {name: 'compat:m', url: x}": `line 3: unknown key "url"`,
		"task: full\nmodel: gpt-4o":                        "line 2: model",
		"task: full\nsettings:\n- {}\n- {piece: circle}":   "line 4: settings.piece",
		"task: full\nprompt: {task: place it}":             "line 2: prompt: task must hold {{image}}",
		"task: full\nset: absent":                          "line 2: set",
		"task: full\nthreshold: .nan":                      "line 2: threshold",
		"task: full\nshots: 1.5":                           "line 2",
		"task: full\n---\ntask: two-all":                   "line 2",
		"task: full\nmodel: {name: 'compat:m', base_url: 'http://localhost:1'}\nshots: 60": "line 3: shots",
		"": "task: name at least one",
	} {
		write(t, "bad.yaml", text)
		has(t, do(t, 1, "run bad.yaml"), want)
	}
	for _, flags := range []string{"", "--model baseline:centre", "--task nope --model baseline:centre", "table1 --shard 5/4", "table1 --loops 0", "table1 --model baseline:nope"} {
		do(t, 2, "run "+flags)
	}
}

func TestEstimatesNeedNoKeyAndBaselinesNoModel(t *testing.T) {
	folder(t)
	t.Setenv("ANTHROPIC_API_KEY", "")
	has(t, do(t, 0, "run --task full --model anthropic:any --price 3,15 --limit 10 --estimate"), "10 calls", "$")
	has(t, do(t, 1, "run --task full --model anthropic:any --base-url "+serve(t, nil).url), "ANTHROPIC_API_KEY")
	has(t, do(t, 0, "run --task full --limit 10"), "30 of 30 answers")
}

// TestARealModel needs a server; the manual's page on experiments has the recipe.
func TestARealModel(t *testing.T) {
	address := os.Getenv("TANGRAM_TEST_MODEL_URL")
	if address == "" {
		t.Skip("TANGRAM_TEST_MODEL_URL is not set")
	}
	folder(t)
	do(t, 0, "run --model compat:real --task single-pos --limit 30 --temperature 0 --reply-tokens 300 --concurrency 1 --base-url "+address)
	all, read := exportedAnswers(t), 0
	for _, a := range all {
		if reply := a.Steps[0].Reply; a.Outcome == "answered" && reply.InputTokens > 0 && reply.Structured {
			read++
		}
	}
	if len(all) != 30 || read < 25 {
		t.Errorf("%d of %d replies were read", read, len(all))
	}
}
