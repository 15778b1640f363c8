package predictions_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/predictions"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

const (
	evalLog = "testdata/loopback-mock.eval"
	jsonLog = "testdata/loopback-mock.json"
)

// object is part of a log, for a test to alter.
type object = map[string]any

func at(o object, keys ...string) object {
	for _, key := range keys {
		o = o[key].(object)
	}
	return o
}

// recorded returns the recorded log, and its samples apart.
func recorded(t *testing.T) (log object, samples []object) {
	data, err := os.ReadFile(jsonLog)
	check(t, err)
	check(t, json.Unmarshal(data, &log))
	for _, s := range log["samples"].([]any) {
		samples = append(samples, s.(object))
	}
	return log, samples
}

func writeLog(t *testing.T, log object, samples ...object) string {
	log["samples"] = samples
	data, err := json.Marshal(log)
	check(t, err)
	return write(t, t.TempDir(), "log.json", string(data))
}

func sampleOf(it task.Item, reply string) object {
	return object{
		"id": it.ID, "epoch": 1, "target": items.Truth(it), "metadata": object{"edition": it.Edition()},
		"output": object{"choices": []object{{"stop_reason": "stop", "message": object{"content": reply}}}},
	}
}

func importLogs(t *testing.T, s *store.Store, paths ...string) predictions.Imported {
	t.Helper()
	done, err := predictions.Import(t.Context(), s, predictions.Source{Paths: paths})
	check(t, err)
	return done
}

func judged(t *testing.T, s *store.Store) *results.Set {
	set, err := results.LoadEveryEdition(t.Context(), s)
	check(t, err)
	return set
}

func TestALogIsScoredAgainAndImportsOnce(t *testing.T) {
	log, samples := recorded(t)
	inspects := map[string]float64{}
	for _, s := range samples {
		if scores, _ := s["scores"].(object); len(scores) > 0 {
			inspects[s["id"].(string)] = at(scores, "tangram_score")["value"].(float64)
			at(scores, "tangram_score")["value"] = 1
		}
	}
	outcomes := map[string]score.Outcome{
		"anvil": score.Answered, "arrow": score.Unparseable, "bird": score.Truncated, "camel": score.Refused,
		"candle": score.Failed, "cat": score.Answered, "chair": score.Answered, "crown": score.Failed,
	}

	for _, first := range []string{evalLog, jsonLog, writeLog(t, log, samples...)} {
		s := newWorkspace(t)
		done := importLogs(t, s, first)
		want := predictions.Row{
			Respondent: "imported:openai-api/mock/loopback", Log: filepath.Base(first),
			Answers: 16, Unparseable: 6, Failed: 4, Repeats: 8, Version: 1, Added: 16,
		}
		if !slices.Equal(done.Rows, []predictions.Row{want}) || len(done.Faults)+len(done.Warnings) > 0 {
			t.Errorf("%s: got %+v", first, done)
		}

		again := importLogs(t, s, "testdata")
		if len(again.Rows) != 2 || again.Rows[0].Added+again.Rows[1].Added > 0 || len(again.Faults) > 0 {
			t.Errorf("%s, and then both forms: %s", first, again)
		}
		set := judged(t, s)
		if len(set.Answers) != 16 || len(set.Rows) != 1 {
			t.Errorf("%s: %d answers in %d rows", first, len(set.Answers), len(set.Rows))
		}
		for _, a := range set.Answers {
			if a.Outcome != outcomes[a.Item.Figure.Name] || math.Abs(a.Value-inspects[a.Item.ID]) > 1e-9 {
				t.Errorf("%s is %s with %v, and Inspect had %v", a.Item.ID, a.Outcome, a.Value, inspects[a.Item.ID])
			}
		}
	}
}

func TestALogKeepsItsSettingsAndCounts(t *testing.T) {
	s := newWorkspace(t)
	importLogs(t, s, evalLog)

	setting := judged(t, s).Rows[0].Setting
	terms := task.Terms{Frame: task.PixelFrame, Form: task.CornersForm, ImageSize: 256, Guides: task.GridGuides}
	if setting.Terms != terms || *setting.Temperature != 0.5 || setting.MaxTokens != 900 || setting.Extras.Body != "" {
		t.Errorf("got %s", setting.JSON())
	}

	stored, err := s.AnswersTo("builtin/chair/full")
	check(t, err)
	steps, err := answers.Steps(s, stored[0])
	check(t, err)
	r := steps[0].Reply
	counts := [...]int{r.InputTokens, r.CachedTokens, r.OutputTokens, r.ThinkingTokens}
	if counts != [...]int{700, 200, 60, 10} || r.Thinking != "First the corners, then the rest." {
		t.Errorf("got %+v", r)
	}
}

func TestNoSecretOrPathOfALogIsStored(t *testing.T) {
	log, samples := recorded(t)
	maps.Copy(at(log, "eval"), object{
		"model": "vllm//home/SECRET/step-500", "model_base_url": "https://u:SECRET@host/v1", "task_file": "/SECRET/t.py",
		"model_args": object{"api_key": "SECRET", "model_path": `C:\SECRET\m`},
	})
	maps.Copy(at(log, "plan", "config"), object{
		"extra_headers": object{"Authorization": "SECRET"}, "extra_body": object{"key": "SECRET"},
	})
	at(log, "plan")["steps"] = []object{{"solver": "prompt_template", "params_passed": object{"template": "/SECRET"}}}
	at(samples[0], "output")["model"] = "/home/SECRET/step-500"
	samples[1]["error"] = object{"message": "SECRET", "traceback": "SECRET"}

	s := newWorkspace(t)
	if done := importLogs(t, s, writeLog(t, log, samples...)); done.Rows[0].Respondent != "imported:vllm/step-500" {
		t.Errorf("got %s", done)
	}

	stored := string(judged(t, s).Rows[0].Setting.JSON())
	for trail, err := range s.Trails("") {
		check(t, err)
		stored += fmt.Sprint(trail.Answer, string(trail.Data))
	}
	if strings.Contains(stored, "SECRET") || !strings.Contains(stored, "prompt_template") {
		t.Errorf("stored: %.2000s", stored)
	}
}

func TestWhateverChangesTheRequestMakesARowOfItsOwn(t *testing.T) {
	config := func(key string, value any) func(log, sample object) {
		return func(log, _ object) { at(log, "plan", "config")[key] = value }
	}
	changes := []func(log, sample object){
		func(_, _ object) {},
		config("temperature", 0), config("top_p", 0.9), config("seed", 3), config("system_message", "Be exact."),
		config("reasoning_effort", "none"), config("reasoning_effort", "high"), config("reasoning_effort", "xhigh"),
		config("reasoning_tokens", 2000), config("presence_penalty", 1), config("extra_body", object{"min_p": 0.1}),
		func(log, _ object) { at(log, "eval")["model"] = "openai-api/other/loopback" },
		func(log, _ object) { at(log, "eval", "model_args")["model_path"] = "step-2" },
		func(log, _ object) { at(log, "plan")["steps"] = []object{{"solver": "chain_of_thought"}} },
		func(_, sample object) { at(sample, "metadata")["guides"] = "none" },
	}

	var paths []string
	for _, change := range append(changes, config("max_connections", 3), config("top_k", -1)) {
		log, samples := recorded(t)
		change(log, samples[0])
		paths = append(paths, writeLog(t, log, samples[0]))
	}

	s := newWorkspace(t)
	done, err := predictions.Import(t.Context(), s, source(paths...))
	check(t, err)
	wantFaults(t, done)
	set := judged(t, s)
	if len(set.Rows) != len(changes) || len(set.Answers) != len(changes) {
		t.Errorf("%d answers in %d rows, for %d ways of asking", len(set.Answers), len(set.Rows), len(changes))
	}
	for _, row := range set.Rows {
		if row.Setting.Respondent != "imported:paper" || row.Setting.Version != 1 || strings.Contains(row.Label, "#") {
			t.Errorf("%s has %s", row.Label, row.Setting.JSON())
		}
	}
}

func TestARetryMendsAnUnfinishedLogAndASecondEvaluationIsAVersion(t *testing.T) {
	log, samples := recorded(t)
	log["status"] = "cancelled"
	samples[1]["error"] = object{"message": "CancelledError()"}
	samples[2]["invalidation"] = object{"author": "x"}
	cancelled := writeLog(t, log, samples[:3]...)

	log, samples = recorded(t)
	at(samples[0], "output")["completion"] = "attachment://1"
	samples[0]["attachments"] = object{"1": "This time I cannot tell."}
	second := writeLog(t, log, samples...)

	s := newWorkspace(t)
	for _, want := range []string{"1+3 1+15 2+16", "1+0 1+0 2+0"} {
		done := importLogs(t, s, cancelled, evalLog, second)
		wantFaults(t, done)

		var got []string
		for _, row := range done.Rows {
			got = append(got, fmt.Sprintf("%d+%d", row.Version, row.Added))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("versions and additions: got %q, want %q", got, want)
		}
	}
	wantFaults(t, importLogs(t, s, cancelled), "the evaluation was cancelled")
	if set := judged(t, s); len(set.Answers) != 32 {
		t.Errorf("%d answers", len(set.Answers))
	}
}

func TestAnItemThatHasChangedIsToldUnlessAStudyHasItAsItWas(t *testing.T) {
	s := newWorkspace(t)
	frozen, err := study.Freeze(s, "name: small\nconsent: ok\nblocks: [{task: full, count: 1}]")
	check(t, err)
	check(t, frozen.Keep(s, time.Now()))
	inStudy := frozen.Lists[0][0][0].TaskItem()
	outside, err := items.NewFinder(s).ByID(inStudy.Figure.ID() + "/single-pos/1")
	check(t, err)
	absent := outside
	absent.ID = "other/cat#2/single-pos/1"

	corrected, err := s.Current(inStudy.Figure.Set, inStudy.Figure.Name)
	check(t, err)
	corrected.Pieces[0].Pos.X += 0.5
	corrected.Status = store.Accepted
	check(t, s.Revise(corrected))

	log, _ := recorded(t)
	done := importLogs(t, s, writeLog(t, log,
		sampleOf(inStudy, inStudy.Task.Format(inStudy.Truth)), sampleOf(outside, "[1, 2]"), sampleOf(absent, "[1, 2]")))
	wantFaults(t, done, "is not the one that the model was shown", `no usable item "other/cat#2/single-pos/1"`)
	if !strings.Contains(done.String(), "1 answer to items as the study small v1 froze them") {
		t.Errorf("got %s", done)
	}

	all := judged(t, s).Answers
	if len(all) != 1 || !all[0].Outdated || all[0].Value < 0.999 || all[0].Item.Edition != inStudy.Edition() {
		t.Errorf("got %+v", all)
	}
}

func TestAQuestionIsJudgedByItsCorrectedAnswer(t *testing.T) {
	s := newWorkspace(t)
	questions, err := s.Questions(items.Builtin)
	check(t, err)
	q := questions[0]
	log, _ := recorded(t)
	path := writeLog(t, log, sampleOf(q.Item(), q.Right), sampleOf(questions[1].Item(), questions[1].Right))

	q.Right = slices.DeleteFunc(q.Answers(), func(letter string) bool { return letter == q.Right })[0]
	check(t, s.Rule(q, "test", time.Now()))
	if done := importLogs(t, s, path); !strings.Contains(done.String(), "1 answer to questions whose right answer") {
		t.Errorf("got %s", done)
	}

	all := judged(t, s).Answers
	if len(all) != 2 || all[0].Solved == all[1].Solved {
		t.Errorf("got %+v", all)
	}
}
