package report_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

func (r reading) expectRemark(in []string, words string, wanted bool) {
	r.Helper()
	if strings.Contains(strings.Join(in, "\n"), words) != wanted {
		r.Errorf("%q in %q: want %v", words, in, wanted)
	}
}

func (r reading) expectN(table, row string, want int) {
	const column = "single-pos"
	r.Helper()
	if c := r.cell(table, row, column); c.N != want {
		r.Errorf("%s, %s, %s is of %d answers, want %d", table, row, column, c.N, want)
	}
}

var exact = map[string]mock{"m": func(r request) string { return at(r.centroid()) }}

const onMade = "name: mine\nmodel: compat:m\ntask: single-pos\nset: made\ntemperature: 0"

func TestATableHoldsOneEditionOfAnItem(t *testing.T) {
	b := newBench(t)
	b.addFigures("made", 0, drawFigures(rand.New(rand.NewPCG(1, 1)), 10)...)
	b.run(onMade, exact)
	for figure := range 5 { // one piece of the two
		b.revise(strconv.Itoa(figure), func(r *store.Revision) { r.Pieces[0].Pos.X += 0.3 })
	}

	all := b.report()
	all.expectN("One piece", "compat:m", 15)
	all.expectRemark(all.Warnings, "5 answers are left out because their items have been corrected", true)
	own := b.reportOf(b.load("mine"))
	own.expectN("One piece", "compat:m", 20)
	own.expectRemark(own.Warnings, "5 figures (made/0, made/1, made/2, made/3, made/4)", true)

	b.run(onMade, exact)
	all = b.report()
	all.expectN("One piece", "compat:m", 20)
	all.expectRemark(all.Notes, "Left out: 5 answers to earlier editions", true)
	if warnings := append(all.Warnings, b.reportOf(b.load("mine")).Warnings...); len(warnings) > 0 {
		t.Errorf("after running again it warns %q", warnings)
	}

	b.revise("9", func(r *store.Revision) { r.Status = store.Rejected })
	all = b.report()
	all.expectN("One piece", "compat:m", 18)
	all.expectRemark(all.Notes, "Left out: 2 answers to figures that have been rejected", true)
	own = b.reportOf(b.load("mine"))
	own.expectN("One piece", "compat:m", 20)
	own.expectRemark(own.Warnings, "rejected since: the figure made/9", true)
}

func TestANameReportsOnEveryRunThatCanShareATable(t *testing.T) {
	b := newBench(t)
	b.addFigures("made", 0, drawFigures(rand.New(rand.NewPCG(1, 1)), 3)...)
	mocks := map[string]mock{"m": exact["m"], "second": exact["m"], "third": exact["m"]}
	first := b.run(onMade, mocks)
	b.run(strings.Replace(onMade, "compat:m", "compat:second", 1), mocks)

	r := b.reportOf(b.load("mine"))
	r.expectN("One piece", "compat:m", 6)
	r.expectN("One piece", "compat:second", 6)
	r.expectRemark(r.Notes, "joins the 2 runs that are called mine", true)

	b.revise("0", func(r *store.Revision) { r.Pieces[0].Pos.X += 0.3 })
	b.run(strings.Replace(onMade, "compat:m", "compat:third", 1), mocks)
	r = b.reportOf(b.load("mine"))
	r.expectN("One piece", "baseline:centre", 6)
	r.expectRemark(r.Warnings, "The run "+first+" has this name too, but other editions", true)
}

func TestOnlyANamedRunUsesItsOwnMetric(t *testing.T) {
	b := newBench(t)
	b.run("name: raster\ntask: single-pos\nlimit: 2\nmetric: raster_iou", nil)
	if all, own := b.report().Metric, b.reportOf(b.load("raster")).Metric; all != refine.Exact || own != refine.Raster {
		t.Errorf("all results are by %s, and the run's by %s", all, own)
	}
}

func TestFailedCallsTakeNothingFromAnotherRow(t *testing.T) {
	b := newBench(t)
	b.scores("compat:a", 1, 1, 1, 1, 1, 1, 1, 1, 1, 0)
	b.scores("compat:b", 1, 1, 1, 1, 1, 1, 1, 1, 1)
	b.store(answers.SingleReply("compat:b"), squareItem("j"), fmt.Errorf("too hard"))

	r := b.report()
	r.expect("One piece", "compat:a", "single-pos", 0.9)
	r.expect("One piece", "compat:b", "single-pos", 1)
	if c := r.cell("Outcomes", "compat:b | single-pos", "Mean, had the failed"); c.Text != "0.900 to 1.000" {
		t.Errorf("its mean is bounded by %s", c)
	}

	r.compare(false, "compat:a", "compat:b")
	r.expect("Paired", "compat:a | compat:b", "single-pos", 0)
	r.expectN("Paired", "compat:a | compat:b", 9)
}

// storeAsRelease1 keeps an answer whose reply has no key.
func (b bench) storeAsRelease1(s answers.Setting, item task.Item, text string, examples ...task.Item) {
	step := refine.Read(item, model.Reply{Text: text, Temperature: s.Temperature, Milliseconds: 80}, s.Options)
	a := answers.New(item, s.Respondent, answers.InRun, noon)
	a.Setting = s.ID()
	a.ID = answers.ID(a.Setting, item, 0)
	a.Condition = answers.NewCondition(s, examples, nil).WithoutSetting()

	steps := []refine.Step{step}
	check(b.T, b.db.SaveConditions(map[string]json.RawMessage{s.ID(): s.JSON()}))
	check(b.T, b.db.Commit(nil, []store.Whole{must(answers.WithSteps(answers.Conclude(a, steps, nil), steps))}))
}

func TestRepliesThatRelease1SharedAreCountedOnce(t *testing.T) {
	b := newBench(t)
	for name, temperature := range map[answers.Respondent]float64{"compat:warm": 1, "compat:cold": 0} {
		s := answers.Setting{Respondent: name, Options: refine.Options{Loops: 1, NoImage: true, Temperature: &temperature}}
		for i := range 12 {
			b.storeAsRelease1(s, squareItem(strconv.Itoa(i)), scoring([]float64{1, 0.6, 0}[i%3]))
		}
	}

	r := b.report()
	r.expectN("One piece", "compat:warm (no image)", 3)
	r.expectN("One piece", "compat:cold (no image)", 12)
	r.expect("Cost", "compat:warm (no image)", "Calls", 3)
	r.expect("Cost", "compat:cold (no image)", "Calls", 3)
	r.expectRemark(r.Warnings, "compat:warm (no image): its 12 answers come from only 3 sampled replies", true)
	r.expectRemark(r.Warnings, "compat:cold", false)
	if bounds := r.cell("One piece", "compat:warm (no image)", "single-pos").Bounds(); bounds != "[0.000, 1.000]" {
		t.Errorf("three replies give the interval %s", bounds)
	}
}

func TestRunsOfRelease1ThatSharedSamplesAcrossSeedsAreNoReplications(t *testing.T) {
	b := newBench(t)
	s := answers.SingleReply("compat:m")
	b.storeAsRelease1(s, squareItem("a"), scoring(1))
	for seed, id := range []string{"aaaa", "bbbb"} {
		text := fmt.Sprintf("model: compat:m\ntask: single-pos\nseed: %d", seed)
		summary := must(json.Marshal(map[string]any{"name": id, "experiment": text, "settings": []string{s.ID()}}))
		plan := []string{answers.ID(s.ID(), squareItem("a"), 0)}
		check(t, b.db.SaveRun(store.Run{ID: id, At: noon, Data: summary}, nil, plan))
	}

	r := b.reportOf(b.load("bbbb"))
	r.expectRemark(r.Warnings, "The runs bbbb and aaaa have different seeds, but share their replies", true)
}

func TestAPairThatSawDifferentExamplesIsFlagged(t *testing.T) {
	b := newBench(t)
	for name, last := range map[answers.Respondent]string{"compat:a": "x", "compat:b": "y"} {
		s := answers.Setting{Respondent: name, Options: refine.Options{Loops: 1, Shots: 1}}
		b.storeAsRelease1(s, squareItem("a"), scoring(1), squareItem("x"))
		b.storeAsRelease1(s, squareItem("b"), scoring(1), squareItem(last))
	}

	r := b.report()
	r.expectRemark(r.Warnings, "saw different examples on 1 of the items", true)
	r.compare(false, "compat:a", "compat:b")
	pair := r.cell("Paired", "compat:a (1 shots) | compat:b (1 shots)", "single-pos")
	r.expectRemark([]string{pair.Remark}, "1 with different examples", true)
}

func TestACorrectedFigureThatAwaitsReviewIsNotToBeAskedAgainYet(t *testing.T) {
	b := newBench(t)
	b.addFigures("made", 0, drawFigures(rand.New(rand.NewPCG(1, 1)), 2)...)
	b.run(onMade, exact)
	b.revise("0", func(r *store.Revision) {
		r.Pieces[0].Pos.X += 0.3
		r.Status = store.Flagged
	})

	r := b.report()
	r.expectRemark(r.Warnings, "Accept or reject that on the Annotate screen", true)
	r.expectRemark(r.Warnings, "Start the run again to ask", false)
}

func TestTheCountsOfAnswersThatAreLeftOutAddUp(t *testing.T) {
	b := newBench(t)
	b.addFigures("made", 0, drawFigures(rand.New(rand.NewPCG(1, 1)), 2)...)
	b.run(onMade, exact)
	b.revise("0", func(r *store.Revision) {
		r.Pieces = r.Pieces[:1]
		r.Pieces[0].Pos.X += 0.3
	})

	r := b.report()
	r.expectRemark(r.Warnings, "1 answer is left out", true)
	r.expectRemark(r.Warnings, "In all, 2 answers", true)
	r.expectRemark(r.Notes, "Left out: 2 answers", true)
	r.expectRemark(r.Notes, "1 cannot be asked again", true)
}

func TestImportedAnswersToACorrectedFigureHaveNoRunToStartAgain(t *testing.T) {
	b := newBench(t)
	b.addFigures("made", 0, drawFigures(rand.New(rand.NewPCG(1, 1)), 1)...)
	for _, item := range task.SinglePos.Items(must(b.db.Current("made", "0")).Truth()) {
		b.reply(answers.Imported("net"), item, `{"pos": [5, 5]}`)
	}
	b.revise("0", func(r *store.Revision) { r.Pieces[0].Pos.X += 0.3 })

	r := b.report()
	r.expectRemark(r.Warnings, "1 answer is left out because its item has been corrected since. Export the set", true)
}

func TestALeadThatFailedCallsCouldUndoIsNotMarked(t *testing.T) {
	for rival, wantMarked := range map[float64]bool{0.25: true, 0.6: false} {
		b := newBench(t)
		b.scores("compat:steady", rival, rival)
		b.scores("compat:flaky", 1)
		b.store(answers.SingleReply("compat:flaky"), squareItem("b"), fmt.Errorf("too hard"))

		if c := b.report().cell("Mean IoU by", "compat:flaky", "single-pos"); c.Best != wantMarked {
			t.Errorf("against %v, a mean from 0.5 to 1 is marked: %v", rival, c.Best)
		}
	}
}
