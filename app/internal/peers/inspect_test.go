package peers

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

var update = flag.Bool("update", false, "record again the Inspect logs that package predictions is tested on")

// evaluation is one way to ask, in the words of each program.
type evaluation struct {
	name, set string
	task      task.Task
	options   refine.Options
	// terms are flags of both "export items" and "run".
	terms, runFlags, inspectFlags string
}

var inOtherTerms = evaluation{
	name: "other terms, two epochs", set: "builtin", task: task.Full,
	options: refine.Options{
		Terms:       task.Terms{Frame: task.PixelFrame, Form: task.CornersForm, ImageSize: 256, Guides: task.GridGuides},
		Temperature: new(0.5), MaxTokens: 900,
	},
	terms:        "--frame pixels --form corners --image-size 256 --guides grid",
	runFlags:     "--temperature 0.5 --reply-tokens 900 --repeats 2",
	inspectFlags: "--temperature 0.5 --max-tokens 900 --epochs 2",
}

var evaluations = []evaluation{
	{name: "default terms", set: "made", task: task.TwoAll},
	inOtherTerms,
	{name: "multiple choice, a JSON log", set: "builtin", task: task.Choice, inspectFlags: "--log-format json"},
	{name: "polygons", set: "shapes", task: task.Polygons},
}

// prepare returns a workspace, the export of its items, and the address of a model that knows them.
func (e evaluation) prepare(t *testing.T) (workspace, export, url string) {
	export = filepath.Join(t.TempDir(), "my items")
	workspace = e.exportTo(t, export)
	return workspace, export, startLoopback(t, itemsOf(t, workspace, e.set, e.task), e.options)
}

func (e evaluation) exportTo(t *testing.T, export string) (workspace string) {
	workspace = t.TempDir()
	switch e.set {
	case "made":
		runTangram(t, workspace, "generate", "--set", e.set, "--count", "5", "--seed", "1")
	case "shapes":
		runTangram(t, workspace, "polygons", "--set", e.set, "--count", "6", "--seed", "1")
	}

	runTangram(t, workspace, append([]string{"export", "items", "--out", export}, e.selection()...)...)
	return workspace
}

func (e evaluation) selection() []string {
	return strings.Fields("--set=" + e.set + " --task=" + string(e.task) + " " + e.terms)
}

// inspect returns "inspect eval", to be run in a folder of its own.
func inspect(t *testing.T, taskFile, url, flags string) *exec.Cmd {
	args := []string{"-m", "inspect_ai", "eval", taskFile, "--display", "none"}
	command := pythonCommand(t, slices.Concat(args, strings.Fields(flags),
		[]string{"--model", "openai-api/mock/loopback", "--model-base-url", url})...)
	command.Env = append(command.Env, "MOCK_API_KEY=not-a-key", "TANGRAM_PROGRAM="+tangramProgram(t))
	command.Dir = t.TempDir()
	return command
}

func decodeLines[Line any](t *testing.T, output []byte) []Line {
	t.Helper()
	var lines []Line
	for text := range bytes.Lines(output) {
		var line Line
		check(t, json.Unmarshal(text, &line))
		lines = append(lines, line)
	}
	return lines
}

type reportCell struct {
	Topic, Row string
	Value      float64
	N, Failed  int
}

func summaryOf(t *testing.T, workspace, respondent string) reportCell {
	t.Helper()
	for _, cell := range decodeLines[reportCell](t, runTangram(t, workspace, "report", "--json")) {
		if cell.Topic == "Summary" && strings.HasPrefix(cell.Row, respondent) {
			return cell
		}
	}
	t.Fatalf("the report has no row for %s", respondent)
	return reportCell{}
}

func outcomesOf(t *testing.T, workspace, respondent string) map[string]int {
	type answer struct{ Respondent, Outcome string }
	counts := map[string]int{}
	for _, a := range decodeLines[answer](t, runTangram(t, workspace, "export", "answers")) {
		if a.Respondent == respondent {
			counts[a.Outcome]++
		}
	}
	return counts
}

func TestInspectGivesTheMeanOfARunAndItsLogImports(t *testing.T) {
	const ran, imported = "compat:loopback", "imported:openai-api/mock/loopback"
	for _, e := range evaluations {
		t.Run(e.name, func(t *testing.T) {
			workspace, export, url := e.prepare(t)
			args := slices.Concat([]string{"--workspace", workspace, "run", "--model", ran, "--base-url", url},
				e.selection(), strings.Fields(e.runFlags))
			run := exec.CommandContext(t.Context(), tangramProgram(t), args...)
			if said, _ := run.CombinedOutput(); run.ProcessState.ExitCode() != 1 { // for the calls that fail
				t.Fatalf("%s\n%s", run.ProcessState, said)
			}
			want := summaryOf(t, workspace, ran)
			outcomes := outcomesOf(t, workspace, ran)
			if len(outcomes) != 5 || want.Value <= 0 {
				t.Fatalf("the run is no test: it has the mean %v and the outcomes %v", want.Value, outcomes)
			}

			evaluate := inspect(t, filepath.Join(export, "tangram_inspect.py"), url, e.inspectFlags)
			outputOf(t, evaluate)
			logs := filepath.Join(evaluate.Dir, "logs")
			var logged struct {
				Mean, Stderr, Clustered float64
				Outcomes                map[string]int
			}
			check(t, json.Unmarshal(runPython(t, "inspect_log.py", nil, "summarise", logs), &logged))
			if math.Abs(logged.Mean-want.Value) > 1e-9 || !maps.Equal(logged.Outcomes, outcomes) {
				t.Errorf("Inspect has %+v, and the run %v and %v", logged, want.Value, outcomes)
			}
			if math.Abs(logged.Stderr-logged.Clustered) > 1e-9 {
				t.Errorf("the standard error is not clustered by figure: %+v", logged)
			}

			runTangram(t, workspace, "predictions", logs)
			if said := runTangram(t, workspace, "predictions", logs); !bytes.Contains(said, []byte("nothing changed")) {
				t.Errorf("a second import says %s", said)
			}
			got := summaryOf(t, workspace, imported)
			if math.Abs(got.Value-want.Value) > 1e-9 || got.N != want.N || got.Failed != want.Failed {
				t.Errorf("the import has %+v, and the run %+v", got, want)
			}
			if got := outcomesOf(t, workspace, imported); !maps.Equal(got, outcomes) {
				t.Errorf("the import has %v, and the run %v", got, outcomes)
			}
			t.Logf("run %.12f, Inspect %.12f, imported %.12f; %v", want.Value, logged.Mean, got.Value, outcomes)
		})
	}
}

func TestTheLogsOfTwoSplitsAreTwoRows(t *testing.T) {
	e := evaluation{set: "made", task: task.Full}
	workspace, export, url := e.prepare(t)
	runTangram(t, workspace, "export", "items", "--set", e.set, "--split", "train=0.6,test=0.4", "--out", export)
	for _, split := range []string{"train", "test"} {
		command := inspect(t, "tangram_inspect.py", url, "-T split="+split)
		command.Dir = export
		outputOf(t, command)
	}

	runTangram(t, workspace, "predictions", export)
	for split, want := range map[string]int{"train": 3, "test": 2} {
		cell := summaryOf(t, workspace, "imported:openai-api/mock/loopback (split "+split+")")
		if cell.N+cell.Failed != want {
			t.Errorf("%s has %+v", split, cell)
		}
	}
}

func TestInspectStopsBeforeAnyCallIfItCannotScore(t *testing.T) {
	export := filepath.Join(t.TempDir(), "items")
	runTangram(t, t.TempDir(), "export", "items", "--set", "builtin", "--task", "full", "--out", export,
		"--split", "train=0.5,held_out=0.5")
	url := startLoopback(t, nil, refine.Options{}) // to which any request is a fault

	for flags, want := range map[string]string{
		"":                  "-T config=full -T split=held_out; -T config=full -T split=train",
		"-T split=held_out": "set TANGRAM_PROGRAM",
	} {
		command := inspect(t, filepath.Join(export, "tangram_inspect.py"), url, flags)
		command.Env = append(command.Env, "COLUMNS=400", "TANGRAM_PROGRAM="+filepath.Join(export, "absent"))
		if said, err := command.CombinedOutput(); err == nil || !bytes.Contains(said, []byte(want)) {
			t.Errorf("%q: %v\n%s", flags, err, said)
		}
	}
}

func TestRecordTheLogsOfPackagePredictions(t *testing.T) {
	if !*update {
		t.Skip("-update is not set")
	}

	_, export, url := inOtherTerms.prepare(t)
	logs := t.TempDir()
	flags := inOtherTerms.inspectFlags + " --limit 8 --no-log-images --log-dir " + logs
	command := inspect(t, "tangram_inspect.py", url, flags)
	command.Dir = export
	outputOf(t, command)
	runPython(t, "inspect_log.py", nil, "record", logs, "../answers/predictions/testdata/loopback-mock")
}
