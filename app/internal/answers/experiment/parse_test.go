package experiment_test

import (
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
)

func TestAFaultIsReportedWithItsLine(t *testing.T) {
	const providers = "gemini, openrouter, openai, anthropic, ollama or compat"
	hundredAndOne := "[" + strings.Repeat("1, ", 100) + "1]"

	for _, c := range []struct{ text, want string }{
		{"shot: 3", `line 2: unknown key "shot"`},
		{"model: {name: compat:m, url: x}", `line 2: unknown key "url"`},
		{"loops: 1.5", "line 2: this must be a whole number"},
		{"limit: many", "line 2: this is the wrong kind of value here"},
		{"limit: -1", "line 2: limit: must be from 0 to 10000000"},
		{"shots:\n  - 0\n  - 100", "line 4: shots: must be from 0 to 99"},
		{"threshold: .nan", "line 2: threshold: must be from 0 to 1"},
		{"temperature: [null, 2.5]", "line 2: temperature: must be from 0 to 2"},
		{"settings:\n  - loops: 2\n  - loops: 0", "line 4: settings.loops: must be from 1 to 100"},
		{"cap:\n  cost: -1", "line 3: cap.cost: must be from 0 to 1000000"},
		{"keep: best", `line 2: keep: "best" is none of reward, iou`},
		{"difficulty: tough", `line 2: difficulty: "tough" is none of any, easy, medium, hard`},
		{"vary: turned", `line 2: vary: "turned" is none of none, rotated, mirrored`},
		{"set: ''", "line 2: set: a set needs a name"},
		{"piece: circle", "line 2: piece: "},
		{"model: baseline:center", `line 2: model: "baseline:center" is none of baseline:centre, baseline:random`},
		{"model: baselines:centre", `line 2: model: "baselines:centre" is none of baseline:centre`},
		{"judge: gpt", `line 2: judge: model "gpt" must be gemini:, `},
		{"providers: {acme: {retries: 1}}", "line 2: providers.acme: use " + providers},
		{"providers:\n  compat:\n    concurrency: 257", "line 4: providers.compat.concurrency: must be from 0 to 256"},
		{"prompt: {task: '{{pieces}}'}", "line 2: prompt: "},
		{"---\nlimit: 1", "line 2: a second document starts here"},
		{ // 3 baselines, by 101, by 101
			"shots: " + hundredAndOne + "\nloops: " + hundredAndOne,
			"the grid has 30603 combinations, and the limit is 10000",
		},
	} {
		_, err := experiment.Parse("task: full\n" + c.text)
		wantError(t, err, c.want)
	}

	_, err := experiment.Parse("limit: 3")
	wantError(t, err, "line 1: task: name at least one")
}

func TestEveryPresetParses(t *testing.T) {
	if len(experiment.Presets()) == 0 {
		t.Fatal("there are no presets")
	}

	for _, name := range experiment.Presets() {
		text, _ := experiment.Preset(name)
		if _, err := experiment.Parse(text); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnAddressFromOutsideGoesOnlyToModelsAndTheirProvidersJudge(t *testing.T) {
	const address = "http://localhost:1/v1"
	for judge, want := range map[string]string{"compat:j": address, "openai:j": ""} {
		e, err := experiment.Parse("task: choice\nmodel: [compat:m, baseline:random]\njudge: " + judge)
		check(t, err)

		e.OverrideServer(workspace.Model{BaseURL: address})
		equal(t, "the model's address", e.Model[0].BaseURL, address)
		equal(t, "the baseline's address", e.Model[1].BaseURL, "")
		equal(t, "the address of "+judge, e.Judge[0].BaseURL, want)
	}
}

func TestOverridesReplaceOnlyWhatTheyGive(t *testing.T) {
	e, err := experiment.Parse(onePiece + "settings: [{loops: 2, shots: 1}]\nproviders: {compat: {timeout: 9}}")
	check(t, err)

	e.Override(experiment.Grid{Loops: experiment.Axis[int]{5}})
	equal(t, "loops", e.Settings[0].Loops[0], 5)
	equal(t, "shots", e.Settings[0].Shots[0], 1)

	e.OverrideLimits(experiment.Limits{Concurrency: 7})
	equal(t, "limits", e.Providers[model.Compat], experiment.Limits{Concurrency: 7, Timeout: 9})
}

func TestParseShard(t *testing.T) {
	for text, want := range map[string]experiment.Shard{"0/4": {N: 4}, "3/4": {I: 3, N: 4}, "4/4": {N: 4}} {
		got, err := experiment.ParseShard(text)
		check(t, err)
		equal(t, text, got, want)
	}

	for _, text := range []string{"", "2", "5/4", "-1/4", "0/0", "a/4", "1/4/2"} {
		_, err := experiment.ParseShard(text)
		wantError(t, err, "is no shard")
	}
}
