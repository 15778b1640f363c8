package report_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// script is a model that takes no tools, and gives its replies in turn.
type script struct{ replies []model.Reply }

func (s *script) Ask(_ context.Context, r model.Request) (model.Reply, error) {
	if len(r.Tools) > 0 && len(s.replies[0].Calls) == 0 {
		return model.Reply{}, model.ErrNoTools
	}
	reply := s.replies[0]
	s.replies = s.replies[1:]
	return reply, nil
}

func saying(texts ...string) []model.Reply {
	replies := make([]model.Reply, len(texts))
	for i, text := range texts {
		replies[i].Text = text
	}
	return replies
}

func calling(tool, arguments string) model.Reply {
	return model.Reply{Calls: []model.ToolCall{{Name: tool, Arguments: arguments}}}
}

// ask stores what the setting's own method makes of some replies.
func (b bench) ask(by answers.Respondent, o refine.Options, item task.Item, replies ...model.Reply) {
	b.Helper()
	o.Loops = max(o.Loops, 1)
	s := answers.SettingFor(workspace.Model{Name: string(by)}, o, item.Task)
	for i := range replies {
		replies[i].Key = fmt.Sprint(s.ID(), item.ID, i)
	}
	steps := must(s.Method().Ask(b.Context(), answers.Inquiry{Item: item, Model: &script{replies}}))

	a := answers.New(item, by, answers.InRun, noon)
	a.Setting = s.ID()
	a.ID = answers.ID(a.Setting, item, 0)
	whole := must(answers.WithSteps(answers.Conclude(a, steps, nil), steps))
	check(b.T, b.db.SaveConditions(map[string]json.RawMessage{s.ID(): s.JSON()}))
	check(b.T, b.db.Commit(nil, []store.Whole{whole}))
}

// lastingReport also checks that rescoring changes nothing, and that a bundle gives the same report.
func (b bench) lastingReport() reading {
	b.Helper()
	if done := must(experiment.Rescore(b.Context(), b.db)); len(done.Changes) > 0 {
		b.Errorf("rescoring gives %+v", done)
	}

	r := b.report()
	var file bytes.Buffer
	check(b.T, must(r.Set.Bundle(b.Context(), ignore)).Write(&file))
	set, _, err := results.ReadBundle(b.Context(), &file)
	check(b.T, err)
	if bundled := b.reportOf(set).as("text"); bundled != r.as("text") {
		b.Errorf("the bundle reports\n%s\nand the workspace\n%s", bundled, r.as("text"))
	}
	return r
}

// wantExported checks fields of the one exported answer, as JSON. An empty one must be absent.
func (b bench) wantExported(want map[string]string) {
	b.Helper()
	var line bytes.Buffer
	check(b.T, results.WriteJSON(&line, b.db, 1))
	var fields map[string]json.RawMessage
	check(b.T, json.Unmarshal(line.Bytes(), &fields))
	for name, value := range want {
		if string(fields[name]) != value {
			b.Errorf("%s is %s, want %s", name, fields[name], value)
		}
	}
}

func TestWithPictureFeedbackRoundsCanLose(t *testing.T) {
	b := newBench(t)
	o := refine.Options{Loops: 3, Threshold: 0.9, Feedback: refine.PictureFeedback}
	b.ask("compat:a", o, squareItem("a"), saying(scoring(1), scoring(0.25), "no idea")...)

	r := b.lastingReport()
	const table, row = "Where the gain", "compat:a (3 loops, picture feedback) | single-pos"
	r.expect(table, row, "First answer", 1)
	r.expect(table, row, "+ model's rounds", -0.75)
	r.expect(table, row, "Final", 0.25)
	r.expectRemark(r.Notes, "no control for that", false)
	b.wantExported(map[string]string{"feedback": `"picture"`, "view": `"overlay"`, "rounds": "3", "moves": ""})
}

func TestFreshSamplesAreTheControlOfPictureAndIoU(t *testing.T) {
	b := newBench(t)
	o := refine.Options{Loops: 2, Threshold: 0.9, Feedback: refine.BothFeedback, Terms: task.Terms{View: task.ApartView}}
	b.ask("compat:a", o, squareItem("a"), saying(scoring(0.25), scoring(1))...)
	o.Feedback = refine.NoFeedback
	b.ask("compat:a", o, squareItem("a"), saying(scoring(0.25), scoring(0.6))...)

	const row = "compat:a (2 loops, picture and IoU feedback, apart) | single-pos"
	b.lastingReport().expect("Does the feedback help?", row, "Due to the feedback", 0.4)
}

func TestTheCentralSampleStandsForItsRound(t *testing.T) {
	b := newBench(t)
	replies := saying("?", scoring(1), scoring(0.25), scoring(0.25), scoring(0.6), scoring(0.6), scoring(1))
	replies[1].Thinking = "=hm"
	replies[1].ThinkingTokens = 7
	b.ask("compat:a", refine.Options{Loops: 2, Threshold: 0.9, Samples: 3, Retries: 1}, squareItem("a"), replies...)

	r := b.lastingReport()
	const label = "compat:a (2 loops, 3 samples)"
	r.expect("Where the gain", label+" | single-pos", "First answer", 0.25)
	r.expect("Where the gain", label+" | single-pos", "+ model's rounds", 0.35)
	r.expect("What samples gain", label+" | single-pos", "An average", 0.5)
	r.expect("What samples gain", label+" | single-pos", "Gain", -0.25)
	r.expect("Cost", label, "Calls", 7)
	r.expect("Cost", label, "Thinking", 7)
	b.wantExported(map[string]string{
		"samples": "3", "rounds": "2", "thinking": `["","=hm","","","","",""]`, "thinking_tokens": "7",
	})
}

func TestThePapersRuleReadsTheSampleThatWasKept(t *testing.T) {
	b := newBench(t)
	q := store.Question{Set: "made", Name: "q", Quiz: task.Quiz{Form: task.Count, Text: "How many?", Right: "7"}}
	must(b.db.AddQuestions([]store.Question{q}))
	b.ask("compat:a", refine.Options{Samples: 3}, q.Item(), saying("7", "7", "5")...)
	b.wantExported(map[string]string{"said": `"7"`, "paper_rule": "true", "asked_frame": ""})
}

func TestAnAgentsFirstAnswerIsItsBoardBeforeTheSearch(t *testing.T) {
	b := newBench(t)
	b.ask("compat:a", refine.Options{Moves: 9, Search: true, Threshold: 0.9}, squareItem("a"),
		calling("place", `{"piece": 1, "pos": [5, 5]}`), calling("turn", `{"piece": 1, "degrees": 5}`),
		calling("place", `{"piece": 1, "pos": [5.5, 5]}`), calling("submit", `{}`))

	r := b.lastingReport()
	const row = "compat:a (9 moves, search) | single-pos"
	r.expect("Where the gain", row, "First answer", 0.6)
	if gain := r.cell("Where the gain", row, "+ search"); *gain.Value < 0.2 {
		t.Errorf("the search gains %s", gain)
	}
	r.expect("Agents' moves", row, "Moves", 4)
	r.expect("Agents' moves", row, "Bad moves", 1)
	b.wantExported(map[string]string{"moves": "9", "moves_made": "4", "submitted": "true", "rounds": ""})
}

func TestAnOutsideAgentIsNoModel(t *testing.T) {
	b := newBench(t)
	b.ask(answers.Outside("x"), refine.Options{Moves: 1}, squareItem("a"), calling("place", `{"piece":1,"pos":[5,5]}`))
	b.wantExported(map[string]string{"respondent_kind": `"outside agent"`, "submitted": "false"})
	b.scores("compat:a", 0.6)
	b.scores("compat:b", 0.25)

	r := b.lastingReport()
	if r.cell("Mean", "agent:x (1 move)", "single-pos").Best || !r.cell("Mean", "compat:a", "single-pos").Best {
		t.Error("the outside agent is marked as the best")
	}
	r.expectRemark(r.Warnings, "agent:x (1 move) is an outside agent", true)
}

func TestAnswersInAnotherFrameAreCountedAndScoredAsGiven(t *testing.T) {
	b := newBench(t)
	inUnits := refine.Options{Terms: task.Terms{Frame: task.UnitFrame}}
	b.ask("compat:a", inUnits, squareItem("a"), saying(`{"pos": [256, 256]}`)...)
	b.wantExported(map[string]string{"iou": "0", "better_frame": `"pixels"`, "asked_frame": `"unit"`, "frame": ""})
	b.ask("compat:a", inUnits, squareItem("b"), saying(`{"pos": [0.5, 0.5]}`)...)

	r := b.lastingReport()
	const label = "compat:a (frame unit)"
	r.expect("Mean", label, "single-pos", 0.5)
	r.expect("Answers that fit", label+" | single-pos", "In another frame", 1)
	r.expect("Answers that fit", label+" | single-pos", "As if", 1)
	r.expectRemark(r.Warnings, "1 of its 2 answers fit another frame much better (pixels: 1)", true)
}

func TestCornersAreReportedAsDrawnToo(t *testing.T) {
	b := newBench(t)
	inCorners := refine.Options{Terms: task.Terms{Form: task.CornersForm}}
	b.ask("compat:a", inCorners, squareItem("a"), saying(`{"corners": [[3,4.5], [7,4.5], [7,5.5], [3,5.5]]}`)...)
	b.ask("compat:a", inCorners, squareItem("b"), saying(`{"corners": [[0,1], [4,1], [4,2], [0,2]]}`)...)
	b.ask("compat:a", inCorners, squareItem("c"), saying("no idea")...)

	r := b.lastingReport()
	const table, label = "Corners as they were drawn", "compat:a (corners)"
	r.expect(table, label+" | single-pos", "Rigid IoU", 1.0/3)
	r.expect(table, label+" | single-pos", "Drawn IoU", 1.0/9)
	r.expect(table, label+" | single-pos", "Deformation", 2.0/3)
	r.expect("Named failures", label, "deformed", 1)
}

func TestLabelsSayWhatWasSent(t *testing.T) {
	perfect := model.Reply{Text: scoring(1)}
	refusing := func(key string) model.Reply { return model.Reply{Text: perfect.Text, Rejected: []string{key}} }
	inRelease1 := model.Reply{Text: perfect.Text, Notes: []string{"the model rejects top_k, so none was sent"}}
	asLevel := model.Reply{Text: perfect.Text, Reasoning: model.LowReasoning}
	inText := model.Reply{Text: `{"tool": "submit"}`}

	for want, c := range map[string]struct {
		options refine.Options
		replies []model.Reply // one for each item
	}{
		"temp. 0 not sent":              {refine.Options{Temperature: new(0.0)}, []model.Reply{refusing("temperature")}},
		"schema not always sent":        {refine.Options{Structured: true}, []model.Reply{perfect, refusing("structured")}},
		"top_k 5 not sent":              {refine.Options{TopK: 5}, []model.Reply{inRelease1}},
		"reasoning high not sent":       {refine.Options{Reasoning: "high"}, []model.Reply{refusing("reasoning")}},
		"reasoning 2000 tokens as low":  {refine.Options{Reasoning: "2000"}, []model.Reply{asLevel}},
		"1 move, tools as JSON in text": {refine.Options{Moves: 1}, []model.Reply{inText}},
	} {
		b := newBench(t)
		for i, reply := range c.replies {
			b.ask("compat:a", c.options, squareItem(fmt.Sprint(i)), reply)
		}
		if got := must(results.Load(t.Context(), b.db, nil)).Rows[0].Label; got != "compat:a ("+want+")" {
			t.Errorf("%s, want %s", got, want)
		}
	}
}

func TestEverySettingHasARowAndWordsOfItsOwn(t *testing.T) {
	all := []refine.Options{
		{}, {Samples: 2}, {Reasoning: "off"}, {Shots: 1}, {Shots: 1, SamePiece: true}, {Shots: 1, ExampleSet: "x"},
		{Terms: task.Terms{ImageSize: 64}}, {Terms: task.Terms{Guides: task.AxesGuides}},
		{Terms: task.Terms{Guides: task.GridGuides}}, {Terms: task.Terms{Form: task.CornersForm}},
		{Terms: task.Terms{Frame: task.PermilleFrame}}, {Terms: task.Terms{Frame: task.PermilleYXFrame}},
		{Moves: 2}, {Moves: 2, Terms: task.Terms{View: task.ApartView}},
	}
	b := newBench(t)
	for _, o := range all {
		b.ask("compat:a", o, squareItem("a"), saying("?", "?")...)
	}

	rows := must(results.Load(t.Context(), b.db, nil)).Rows
	if len(rows) != len(all) {
		t.Fatalf("%d rows for %d settings", len(rows), len(all))
	}
	for i, r := range rows {
		isAlike := func(other *results.Row) bool { return other.Describe() == r.Describe() }
		hasDigest := strings.Contains(r.Label, "#") || strings.Contains(r.Describe(), "prompt")
		if hasDigest || slices.ContainsFunc(rows[:i], isAlike) {
			t.Errorf("%s is %s", r.Label, r.Describe())
		}
	}
}

func TestAModelsOwnSettingsTellItsRowsApart(t *testing.T) {
	b := newBench(t)
	s := answers.SingleReply("openai:a")
	s.Extras.ImageDetail = "low"
	b.store(s, squareItem("a"), nil, scoring(0.25))
	b.wantExported(map[string]string{"model_settings": `{"image_detail":"low"}`})
	b.scores("openai:a", 1)

	r := b.lastingReport()
	r.expect("Mean", "openai:a (image detail low)", "single-pos", 0.25)
	r.expect("Mean", "openai:a", "single-pos", 1)
}
