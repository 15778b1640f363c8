package report_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// replications is how many sets are drawn, each a whole study of its own.
func replications() int {
	return must(strconv.Atoi(cmp.Or(os.Getenv("TANGRAM_TEST_SIMULATIONS"), "100")))
}

func between(source *rand.Rand, lo, hi float64) float64 { return lo + (hi-lo)*source.Float64() }

// The population's figures are two squares near the centre. Their size, from 2 to 4, is what makes them hard.
const smallest, largest, hardFrom = 2.0, 4.0, 3.5

func drawSquare(source *rand.Rand, size float64) tangram.Piece {
	pos := geom.Pt(between(source, 4, 6), between(source, 4, 6))
	return tangram.Piece{Kind: tangram.Square, Pos: pos, Size: size}
}

// slip is how far a respondent that sees the square puts it to the right. One that samples draws the strength.
func slip(size, strength float64) geom.Point { return geom.Pt(size*strength*(size-smallest)/3, 0) }

func guess(source *rand.Rand) geom.Point {
	return geom.Pt(between(source, 4, 6), between(source, 4, 6))
}

// trueMean works a respondent's mean IoU out from the squares' overlap, over the figures up to a size.
func trueMean(upTo float64, offset func(*rand.Rand, tangram.Piece) geom.Point) float64 {
	const draws = 1_000_000
	source := rand.New(rand.NewPCG(3, 4))
	var sum float64
	for range draws {
		square := drawSquare(source, between(source, smallest, upTo))
		d := offset(source, square)
		shared := max(0, square.Size-math.Abs(d.X)) * max(0, square.Size-math.Abs(d.Y))
		sum += shared / (2*square.Size*square.Size - shared)
	}
	return sum / draws
}

func drawSets(b bench, source *rand.Rand, figuresInSet int) []string {
	var sets []string
	for i := range replications() {
		figures := make([][]tangram.Piece, figuresInSet)
		for k := range figures {
			size := between(source, smallest, largest)
			figures[k] = []tangram.Piece{drawSquare(source, size), drawSquare(source, size)}
		}
		sets = append(sets, fmt.Sprint("set", i))
		b.addFigures(sets[i], 0, figures...)
	}
	return sets
}

// shareOfSets returns how often something holds of a cell, whose table is named with %s for the set.
func (r reading) shareOfSets(sets []string, table, row, column string, holds func(report.Cell) bool) float64 {
	var n float64
	for _, set := range sets {
		if holds(r.cell(fmt.Sprintf(table, set), row, column)) {
			n++
		}
	}
	return n / float64(len(sets))
}

func covers(truth float64) func(report.Cell) bool {
	return func(c report.Cell) bool { return c.Interval[0] <= truth && truth <= c.Interval[1] }
}

func isSignificantGain(c report.Cell) bool { return c.Interval != nil && c.Interval[0] > 0 }

// expectCoverage judges the rates together, and each alone once there are enough replications to tell.
func expectCoverage(t *testing.T, rates map[string]float64) {
	t.Helper()
	var mean float64
	for name, rate := range rates {
		t.Logf("%s is covered in %.1f%%", name, 100*rate)
		mean += rate / float64(len(rates))
		if replications() >= 1000 && (rate < 0.92 || rate > 0.98) {
			t.Errorf("%s is covered in %.1f%%", name, 100*rate)
		}
	}
	if mean < 0.92 || mean > 0.98 {
		t.Errorf("the intervals cover %.1f%%", 100*mean)
	}
}

func TestIntervalsCoverKnownMeansThroughTheWholePipeline(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	sets := drawSets(b, rand.New(rand.NewPCG(1, 2)), 15)

	sampler := rand.New(rand.NewPCG(5, 6))
	steady := func(r request) string { return at(r.centroid().Add(slip(r.givenSize(), 0.5))) }
	b.run(fmt.Sprintf(`
task: single-pos
set: [%s]
settings:
  - {model: [compat:steady, compat:failing], temperature: 0}
  - {model: compat:sampling, temperature: 1}
  - {model: compat:guessing, temperature: 1, image: false}`, strings.Join(sets, ", ")), map[string]mock{
		"steady":   steady,
		"sampling": func(r request) string { return at(r.centroid().Add(slip(r.givenSize(), sampler.Float64()))) },
		"guessing": func(request) string { return at(guess(sampler)) },
		"failing": func(r request) string {
			if r.givenSize() > hardFrom {
				return ""
			}
			return steady(r)
		},
	})

	steadily := func(_ *rand.Rand, p tangram.Piece) geom.Point { return slip(p.Size, 0.5) }
	truths := map[string]float64{
		"compat:steady":  trueMean(largest, steadily),
		"compat:failing": trueMean(hardFrom, steadily), // its row is of the items that it answers
		"compat:sampling": trueMean(largest, func(source *rand.Rand, p tangram.Piece) geom.Point {
			return slip(p.Size, source.Float64())
		}),
		"compat:guessing (no image)": trueMean(largest, func(source *rand.Rand, p tangram.Piece) geom.Point {
			return guess(source).Sub(p.Pos)
		}),
	}

	r := b.report()
	const scores, differences = "One piece, %s,", "Paired differences: One piece, %s,"
	rates := map[string]float64{}
	for row, truth := range truths {
		rates[row] = r.shareOfSets(sets, scores, row, "single-pos", covers(truth))
	}
	const pair = "compat:sampling | compat:steady"
	gap := truths["compat:sampling"] - truths["compat:steady"]
	rates[pair] = r.shareOfSets(sets, differences, pair, "single-pos", covers(gap))
	expectCoverage(t, rates)

	for _, floor := range []string{"baseline:constant", "baseline:blind"} {
		wins := r.shareOfSets(sets, differences, "compat:guessing (no image) | "+floor, "single-pos", isSignificantGain)
		t.Logf("a guesser beats %s in %.1f%%", floor, 100*wins)
		if wins > 0.05 {
			t.Errorf("a guesser beats %s in %.1f%% of the runs", floor, 100*wins)
		}
	}
}

func TestAGuesserSeldomBeatsChanceOrTheConstantOnBalancedQuestions(t *testing.T) {
	t.Parallel()
	const questionsInSet = 40
	b := newBench(t)
	letters := []string{"A", "B", "C", "D"}
	var sets []string
	var questions []store.Question
	for i := range 4 * replications() { // they are cheap
		sets = append(sets, fmt.Sprint("set", i))
		for k := range questionsInSet {
			quiz := task.Quiz{Form: task.Letter, Text: "Which?", Options: []string{"w", "x", "y", "z"}, Right: letters[k%4]}
			questions = append(questions, store.Question{Set: sets[i], Name: fmt.Sprint(k, "/1"), Quiz: quiz})
		}
	}
	must(b.db.AddQuestions(questions))

	source := rand.New(rand.NewPCG(7, 8))
	guessing := func(request) string { return letters[source.IntN(4)] }
	experiment := fmt.Sprintf("model: compat:guessing\ntask: choice\nset: [%s]", strings.Join(sets, ", "))
	b.run(experiment, map[string]mock{"guessing": guessing})

	r := b.report()
	const scores = "Multiple choice, %s ("
	r.expect(fmt.Sprintf(scores, sets[0]), "baseline:constant", "All", 0.25)
	expectCoverage(t, map[string]float64{
		"a guesser's accuracy":  r.shareOfSets(sets, scores, "compat:guessing", "All", covers(0.25)),
		"the random baseline's": r.shareOfSets(sets, scores, "baseline:random", "All", covers(0.25)),
	})
	for _, floor := range []string{"baseline:constant", "Chance"} {
		wins := r.shareOfSets(sets, "Paired differences: "+scores, "compat:guessing | "+floor, "All", isSignificantGain)
		t.Logf("a guesser beats %s in %.1f%%", floor, 100*wins)
		if wins > 0.05 {
			t.Errorf("a guesser beats %s in %.1f%% of the runs", floor, 100*wins)
		}
	}
}
