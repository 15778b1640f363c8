package report_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

func (r reading) compare(holm bool, names ...string) {
	r.Compare(report.Comparison{Rows: must(r.RowsNamed(names)), Holm: holm})
}

func TestANoisyModelDoesNotFailToFollowAMirror(t *testing.T) {
	b := newBench(t)
	source := rand.New(rand.NewPCG(1, 1))
	b.addFigures("made", 0, drawFigures(source, 30)...)
	noisy := func(bias float64) mock {
		return func(r request) string {
			return at(r.centroid().Add(geom.Pt(bias+0.3*source.NormFloat64(), 0.3*source.NormFloat64())))
		}
	}
	const stress = "model: [compat:fair, compat:rightwards]\ntask: single-pos\nset: made\nvary: [none, mirrored, again]"
	b.run(stress, map[string]mock{"fair": noisy(0), "rightwards": noisy(0.6)})

	r := b.report()
	const table, fair = "How far answers fail", "compat:fair | single-pos | mirrored"
	if lag := r.cell(table, fair, "1 - IoU"); *lag.Value < 0.2 {
		t.Errorf("noise alone gives only %s", lag)
	}
	if beyond := r.cell(table, fair, "Beyond"); !covers(0)(beyond) {
		t.Errorf("a model without a bias fails to follow by %s", beyond)
	}
	if beyond := r.cell(table, "compat:rightwards | single-pos | mirrored", "Beyond"); !isSignificantGain(beyond) {
		t.Errorf("a model that errs to the right fails to follow by only %s", beyond)
	}
	r.expectRemark(r.Warnings, "not asked the same items again", false)
}

func TestAStressTestWithoutItsNoiseFloorIsFlagged(t *testing.T) {
	b := newBench(t)
	mirrored, _ := task.Variation{Change: task.Mirrored}.Of(squareItem("a"))
	b.reply("compat:a", squareItem("a"), scoring(1))
	b.reply("compat:a", mirrored, scoring(1))

	r := b.report()
	r.expectRemark(r.Warnings, "compat:a was not asked the same items again", true)
}

func TestOnlyTheGainBeyondFreshSamplesIsDueToFeedback(t *testing.T) {
	b := newBench(t)
	loop := answers.Setting{Respondent: "compat:a", Options: refine.Options{Loops: 2, Threshold: 0.9}}
	fresh := loop
	fresh.Feedback = refine.NoFeedback
	for _, figure := range []string{"a", "b"} {
		b.store(loop, squareItem(figure), nil, scoring(0.25), scoring(1))
		b.store(fresh, squareItem(figure), nil, scoring(0.25), scoring(0.6))
	}

	r := b.report()
	const table, row = "Does the feedback help?", "compat:a (2 loops) | single-pos"
	r.expect(table, row, "Gain with feedback", 0.75)
	r.expect(table, row, "Gain from fresh samples", 0.35)
	r.expect(table, row, "Due to the feedback", 0.4)
}

func TestNoIntervalIsAPointAtZeroOrLeavesItsRange(t *testing.T) {
	b := newBench(t)
	for figure, angle := range map[string]float64{"a": 10, "b": 170} {
		triangle := []tangram.Piece{{Kind: tangram.MediumTriangle, Pos: geom.Pt(5, 5), Size: 2}}
		item := task.SingleAngle.Items(tangram.Figure{Set: "made", Name: figure, Pieces: triangle})[0]
		b.reply("compat:a", item, task.SingleAngle.Format([]tangram.Piece{{Kind: tangram.MediumTriangle, Angle: angle}}))
	}

	r := b.report()
	if c := r.cell("Errors", "compat:a | single-angle", "Angle"); c.String() != "90.000 [0.000, 180.000]" {
		t.Errorf("the angle error is %s", c)
	}
	if c := r.cell("Errors", "compat:a | single-angle", "Solved"); *c.Value != 0 || c.Interval[1] < 0.5 {
		t.Errorf("none of two solved is %s", c)
	}
	r.expectRemark([]string{r.as("text")}, "A model alone", false) // Table 3 is of single-pos
}

func TestErrorsAreAgainstTheStoredTilingUnlessTheySayNearest(t *testing.T) {
	// Two small triangles make a square along either diagonal.
	halves := func(turn float64) []tangram.Piece {
		var pieces []tangram.Piece
		for _, angle := range []float64{turn, turn + 180} {
			pos := geom.Pt(5, 5).Add(geom.Pt(-0.5, -0.5).Rotate(angle))
			pieces = append(pieces, tangram.Piece{Kind: tangram.SmallTriangle, Pos: pos, Angle: angle, Size: 3})
		}
		return pieces
	}
	b := newBench(t)
	item := task.TwoAll.Items(tangram.Figure{Set: "made", Name: "a", Pieces: halves(0)})[0]
	b.reply("compat:a", item, task.TwoAll.Format(halves(90)))

	r := b.report()
	r.expect("Errors:", "compat:a | two-all", "Position", 1)
	if c := r.cell("Errors against the nearest", "compat:a | two-all", "Position"); *c.Value > 1e-3 {
		t.Errorf("the other tiling is off by %s", c)
	}
}

func TestHolmCorrectsForTheDifferencesThatAreShown(t *testing.T) {
	b := newBench(t)
	b.scores("compat:a", 1, 1, 0.6)
	b.scores("compat:b", 0.6, 0.25, 0.25)
	b.scores("compat:c", 1, 0.6, 1)

	// a - b is 0.4, 0.75 and 0.35. With two degrees of freedom, p is 1 - t/√(2 + t²).
	tStatistic := 0.5 / math.Sqrt(0.0475/3)
	p := 1 - tStatistic/math.Sqrt(2+tStatistic*tStatistic)
	r := b.report()
	for factor, rows := range map[float64][]string{1: {"compat:a", "compat:b"}, 3: {"compat:a", "compat:b", "compat:c"}} {
		r.compare(true, rows...)
		if c := r.cell("Paired", "compat:a | compat:b", "single-pos"); math.Abs(*c.P-factor*p) > 1e-9 {
			t.Errorf("among %d rows, p is %v, want %v", len(rows), *c.P, factor*p)
		}
	}

	if _, err := r.RowsNamed([]string{"compat:"}); err == nil || !strings.Contains(err.Error(), "could be any of") {
		t.Errorf("a name that three rows have gives %v", err)
	}
}

func TestAWildAnswerLeavesTheMedianErrorAlone(t *testing.T) {
	b := newBench(t)
	for figure, x := range map[string]float64{"a": 5.5, "b": 6, "c": 7, "d": 305} {
		b.reply("compat:a", squareItem(figure), task.SinglePos.Format(squareAt(x)))
	}

	r := b.report()
	r.expect("Errors", "compat:a | single-pos", "Position", 303.5/4)
	r.expect("Errors", "compat:a | single-pos", "Position, median", 1.5)
}
