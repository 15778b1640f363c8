package report_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// peoplesMean is the true mean IoU of the scripted participants.
const peoplesMean = 0.75

// scriptedStudy freezes a study of single squares, on a set of its own, and takes scripted people through it.
func (b bench) scriptedStudy(name string, figures, people int, conditions string, spread study.Spread) []task.Item {
	squares := make([][]tangram.Piece, figures)
	for i := range squares {
		squares[i] = squareAt(5)
		squares[i][0].Pos.Y = 3 + float64(i)/4
	}
	b.addFigures(name, 0, squares...)

	const protocol = "name: %[1]s\nset: %[1]s\nconsent: ok\nconditions: [%s]\nfeedback: {submissions: 3}\n" +
		"blocks: [{task: single-pos, count: %d}]"
	frozen := b.freeze(fmt.Sprintf(protocol, name, conditions, figures))
	seed := task.Random(name, 0).Uint64()
	for r := range frozen.Rehearse(study.Rehearsal{Participants: people, Spread: &spread, Seed: seed}) {
		r.ID = name + r.ID
		check(b.T, study.Save(b.db, r.Participant, 0, r.Events))
	}

	var items []task.Item
	for _, it := range frozen.Lists[0][0] {
		items = append(items, it.TaskItem())
	}
	return items
}

// known is a respondent whose IoU is the sum of these, where they apply. Its native frame is permille.
type known struct {
	name                           string
	plain, frame, reasoning, board float64
	// luck bounds what is added to it for each item in each frame.
	luck float64
}

func (k known) setting(frame task.Frame, reasoning model.Reasoning, moves int) answers.Setting {
	o := refine.Options{Loops: 1, Structured: true, Terms: task.Terms{Frame: frame}, Reasoning: reasoning, Moves: moves}
	return answers.SettingFor(workspace.Model{Name: k.name}, o, task.SinglePos)
}

// climb stores the respondent's answers at every rung and in every frame. Its calls fail where fails says so.
func (b bench) climb(k known, items []task.Item, source *rand.Rand, fails func(answers.Setting, int) bool) {
	var all []store.Whole
	settings := map[string]json.RawMessage{}
	for _, frame := range task.Frames() {
		rungs := []answers.Setting{k.setting(frame, "off", 0), k.setting(frame, "high", 0), k.setting(frame, "high", 9)}
		for i, item := range items {
			iou := k.plain + between(source, -k.luck, k.luck)
			if frame == task.PermilleFrame {
				iou += k.frame
			}
			for rung, gain := range []float64{0, k.reasoning, k.board} {
				iou += gain
				s := rungs[rung]
				settings[s.ID()] = s.JSON()
				all = append(all, answerScoring(s, item, iou+between(source, -k.luck, k.luck)/4, fails(s, i)))
			}
		}
	}
	check(b.T, b.db.SaveConditions(settings))
	check(b.T, b.db.Commit(nil, all))
}

func never(answers.Setting, int) bool { return false }

// answerScoring takes a second for each call. An agent makes two moves, and then submits.
func answerScoring(s answers.Setting, item task.Item, iou float64, fails bool) store.Whole {
	a := answers.New(item, s.Respondent, answers.InRun, noon)
	a.Setting = s.ID()
	a.ID = answers.ID(a.Setting, item, 0)
	if fails {
		return must(answers.WithSteps(answers.Conclude(a, nil, errors.New("overloaded")), nil))
	}

	pieces := slices.Clone(item.Truth)
	pieces[0].Pos.X += 2 * (1 - iou) / (1 + iou)
	tools := []string{""}
	if s.Moves > 0 {
		tools = []string{"place", "move", "submit"}
	}

	var steps []refine.Step
	for _, tool := range tools {
		step := refine.Step{Stage: refine.ByModel, Round: 1, Outcome: score.Answered, Pieces: pieces, Milliseconds: 1000}
		step.Reply = &model.Reply{Key: a.ID + tool}
		if tool != "" {
			step.Stage, step.Move, step.Latest = refine.ByMove, &refine.Move{Tool: tool}, true
		}
		steps = append(steps, step)
	}
	return must(answers.WithSteps(answers.Conclude(a, steps, nil), steps))
}

// ofModel finds a cell in the first row that is a model's, whichever of its settings names that.
func (r reading) ofModel(table, name, column string) report.Cell {
	r.Helper()
	for _, t := range r.Tables {
		for _, row := range t.Rows {
			if strings.HasPrefix(t.Title, table) && strings.HasPrefix(row[0].Text, name) {
				return row[slices.Index(t.Head, column)]
			}
		}
	}
	r.Fatalf("no row of %s in %q", name, table)
	return report.Cell{}
}

func (r reading) expectOfModel(table, name, column string, want float64) {
	r.Helper()
	if c := r.ofModel(table, name, column); c.Value == nil || math.Abs(*c.Value-want) > 1e-3 {
		r.Errorf("%s, %s, %s is %s, want %.3f", table, name, column, c, want)
	}
}

func (k known) parts() map[string]float64 {
	left := peoplesMean - k.plain - k.frame - k.reasoning - k.board
	return map[string]float64{
		"Native frame": k.frame, "Reasoning": k.reasoning, "Board or tries": k.board, "Left over": left,
	}
}

func TestTheGapIsDividedAsItWasMade(t *testing.T) {
	b := newBench(t)
	items := b.scriptedStudy("s", 8, 3, "overlay", study.Spread{Mean: peoplesMean})
	steady := known{name: "compat:steady", plain: 0.15, frame: 0.3, reasoning: 0.06, board: 0.12}
	b.climb(steady, items, rand.New(rand.NewPCG(1, 2)), never)

	failing := steady
	failing.name = "compat:failing"
	b.climb(failing, items, rand.New(rand.NewPCG(1, 2)), func(s answers.Setting, item int) bool {
		return s.Moves > 0 && item < 3
	})

	stored := b.report()
	var file strings.Builder
	check(t, must(stored.Set.Bundle(t.Context(), ignore)).Write(&file))
	bundled, _, err := results.ReadBundle(t.Context(), strings.NewReader(file.String()))
	check(t, err)

	for _, r := range []reading{stored, b.reportOf(bundled)} {
		const gap, twins = "Where the gap goes", "People and their twins"
		for column, want := range steady.parts() {
			r.expectOfModel(gap, steady.name, column, want)
			r.expectOfModel(gap, failing.name, column, want)
			r.expectOfModel("Shares of the gap", steady.name, column, want/0.6)
		}
		r.expectOfModel(gap, steady.name, "People", peoplesMean)
		r.expectOfModel(gap, steady.name, "At first", steady.plain)
		r.expectOfModel(gap, steady.name, "Gap", 0.6)
		r.expectOfModel(gap, steady.name, "Items", 6) // two chose the frame
		if chosen := r.ofModel(gap, steady.name, "Native frame").Remark; chosen != "permille" {
			t.Errorf("the native frame is %s", chosen)
		}

		r.expectOfModel(twins, steady.name, "Items", 8)
		r.expectOfModel(twins, failing.name, "Items", 5)
		r.expectOfModel(twins, steady.name, "People's lead", 0.42)
		r.expectOfModel(twins, steady.name, "Moves", 2)
		r.expectOfModel(twins, steady.name, "Seconds", 3)
		r.expect(twins, "People | overlay", "Moves", 1)
		r.expect(twins, "People | overlay", "Tries", 1)

		r.expectOfModel("What a model's own terms gain", steady.name, "Gain", 0.3)
		if c := r.ofModel("What a model's own terms gain", steady.name, "Its best terms"); c.Text != "permille, pose" {
			t.Errorf("the best terms are %s", c)
		}
	}
}

func TestTheGapsIntervalsCoverKnownPartsAndNoFrameWinsByLuck(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	fluent := known{name: "compat:fluent", plain: 0.2, frame: 0.25, reasoning: 0.1, board: 0.1, luck: 0.1}
	indifferent := known{name: "compat:indifferent", plain: 0.35, reasoning: 0.1, luck: 0.25}
	spread := study.Spread{Mean: peoplesMean, Figure: 0.04, Participant: 0.05, Residual: 0.05}

	source := rand.New(rand.NewPCG(3, 4))
	for i := range replications() {
		items := b.scriptedStudy(fmt.Sprint("s", i), 16, 8, "overlay", spread)
		b.climb(fluent, items, source, never)
		b.climb(indifferent, items, source, never)
	}

	r := b.report()
	meanOf := func(table string, k known, column string, value func(report.Cell) float64) float64 {
		var sum float64
		for i := range replications() {
			sum += value(r.ofModel(fmt.Sprintf("%s: s%d v1", table, i), k.name, column))
		}
		return sum / float64(replications())
	}
	coverage := func(table string, k known, column string, truth float64) float64 {
		return meanOf(table, k, column, func(c report.Cell) float64 {
			if c.Interval == nil && *c.Value == truth || c.Interval != nil && covers(truth)(c) { // the canvas may be chosen
				return 1
			}
			return 0
		})
	}

	parts, shares := map[string]float64{}, map[string]float64{}
	for _, k := range []known{fluent, indifferent} {
		gap := peoplesMean - k.plain
		parts[k.name+" gap"] = coverage("Where the gap goes", k, "Gap", gap)
		for column, truth := range k.parts() {
			parts[k.name+" "+column] = coverage("Where the gap goes", k, column, truth)
			shares[k.name+" share of "+column] = coverage("Shares of the gap", k, column, truth/gap)
		}
	}
	expectCoverage(t, parts)
	expectCoverage(t, shares)

	// The best of five on the same figures would gain 0.04.
	lucky := meanOf("Where the gap goes", indifferent, "Native frame", func(c report.Cell) float64 { return *c.Value })
	t.Logf("a frame that is no better gains %.4f", lucky)
	if math.Abs(lucky) > 0.015 {
		t.Errorf("a frame that is no better gains %.4f", lucky)
	}
}

func TestNoWarningNamesAFrameThatWasAskedToo(t *testing.T) {
	b := newBench(t)
	inPermille := `{"pos": [500, 500]}`
	m := known{name: "compat:m"}
	warns := func() bool { return strings.Contains(strings.Join(b.report().Warnings, " "), "fit another frame") }

	b.store(m.setting(task.CanvasFrame, "", 0), squareItem("a"), nil, inPermille)
	b.store(m.setting(task.UnitFrame, "", 0), squareItem("a"), nil, inPermille)
	if !warns() {
		t.Error("nothing warns of a frame that was never asked")
	}

	b.store(m.setting(task.PermilleFrame, "", 0), squareItem("a"), nil, inPermille)
	if warns() {
		t.Error("a warning names a frame that was asked")
	}
}

func TestTheSamplesFramesAreComparedOnTheItemsThatAllWereAsked(t *testing.T) {
	r := newBench(t).reportOf(must(results.Sample(t.Context())))
	r.expectOfModel("What a model's own terms gain", "compat:SmolVLM", "Items", 4) // two of six chose the frame
}
