package report_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// numbers returns every value of a report with its interval and n, by its table, row and column.
func (r reading) numbers() map[string]string {
	all := map[string]string{}
	for _, t := range r.Tables {
		for _, row := range t.Rows {
			var keys []string
			for _, key := range row[:t.Keys] {
				keys = append(keys, key.Text)
			}
			for i, c := range row {
				if c.Value != nil {
					place := fmt.Sprint(t.Title, " / ", strings.Join(keys, " | "), " / ", t.Head[i])
					all[place] = fmt.Sprintf("%.10f %s n=%d", *c.Value, c.Bounds(), c.N)
				}
			}
		}
	}
	return all
}

// numbersOf returns those of the rows that start with a name, by kind of table, whatever the size of the table.
func (r reading) numbersOf(name string) map[string][]string {
	own := map[string][]string{}
	for place, number := range r.numbers() {
		parts := strings.Split(place, " / ")
		if strings.HasPrefix(parts[1], name) && !strings.Contains(parts[1], "compat:other") {
			table, _, _ := strings.Cut(parts[0], " (")
			column, _, _ := strings.Cut(parts[2], " (")
			key := fmt.Sprint(table, parts[1], column)
			own[key] = append(own[key], number)
		}
	}
	return own
}

// roughly sees the piece, and errs by an amount that its request fixes. It fails one call in so many, or none for 0.
func roughly(failsOneIn uint32) mock {
	return func(r request) string {
		draw := crc32.ChecksumIEEE([]byte(r))
		if failsOneIn > 0 && draw%failsOneIn == 0 {
			return ""
		}
		return at(r.centroid().Add(geom.Pt(float64(draw%101)/100, 0)))
	}
}

func drawFigures(source *rand.Rand, n int) [][]tangram.Piece {
	figures := make([][]tangram.Piece, n)
	for i := range figures {
		size := between(source, smallest, largest)
		figures[i] = []tangram.Piece{drawSquare(source, size), drawSquare(source, size)}
	}
	return figures
}

const ourRun = "name: ours\nmodel: compat:ours\ntask: single-pos\nset: made\ntemperature: 0\nsearch: true\n"

// forSomeRuns checks a property of workspaces that each have a set and one run on it. A case makes real calls and
// reports, so it draws a few seeded ones, and not rapid's hundred.
func forSomeRuns(t *testing.T, property func(b bench, source *rand.Rand)) {
	t.Parallel()
	for seed := range 6 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			source := rand.New(rand.NewPCG(rapid.Uint64().Example(seed), 0))
			b := newBench(t)
			b.addFigures("made", 0, drawFigures(source, 5+source.IntN(4))...)
			limit := fmt.Sprint("limit: ", 4+source.IntN(6))
			b.run(ourRun+limit, map[string]mock{"ours": roughly(uint32(source.IntN(2) * 7))})
			property(b, source)
		})
	}
}

func TestAnotherRowChangesNoValue(t *testing.T) {
	forSomeRuns(t, func(b bench, source *rand.Rand) {
		before := b.report()
		other := fmt.Sprintf("model: compat:other\ntask: single-pos\nset: made\nmetric: raster_iou\nseed: %d\nlimit: %d",
			source.IntN(2), 2+source.IntN(12))
		b.run(other, map[string]mock{"other": roughly(3)})

		after := b.report().numbersOf("compat:ours")
		own := before.numbersOf("compat:ours")
		if len(own) < 20 {
			b.Fatalf("the row has only %d numbers", len(own))
		}
		for place, numbers := range own {
			if !slices.Contains(after[place], numbers[0]) {
				b.Errorf("%s was %s, and is %s", place, numbers, after[place])
			}
		}

		constant := before.cell("One piece", "baseline:constant", "single-pos")
		if !strings.Contains(fmt.Sprint(b.report().numbersOf("baseline:constant")), fmt.Sprintf("%.10f", *constant.Value)) {
			b.Errorf("no table still has the constant's %s on the first row's items", constant)
		}
	})
}

func expectSameNumbers(t *testing.T, want, got reading) {
	t.Helper()
	if len(want.numbers()) < 100 || !maps.Equal(want.numbers(), got.numbers()) {
		t.Errorf("the report was\n%s\nand is\n%s", want.as("text"), got.as("text"))
	}
}

func TestImportingFiguresChangesNoValue(t *testing.T) {
	forSomeRuns(t, func(b bench, source *rand.Rand) {
		all, own := b.report(), b.reportOf(b.load("ours"))
		b.addFigures("made", 100, drawFigures(source, 1+source.IntN(40))...)

		expectSameNumbers(b.T, all, b.report())
		expectSameNumbers(b.T, own, b.reportOf(b.load("ours")))
	})
}

func TestARunHasTheSameValuesElsewhere(t *testing.T) {
	forSomeRuns(t, func(home bench, source *rand.Rand) {
		want := home.reportOf(home.load("ours"))

		var file bytes.Buffer
		check(home.T, must(home.load("ours").Bundle(home.Context(), ignore)).Write(&file))
		opened, _, err := results.ReadBundle(home.Context(), &file)
		check(home.T, err)
		expectSameNumbers(home.T, want, home.reportOf(opened))

		away := newBench(home.T)
		away.addFigures("made", 100, drawFigures(source, 1+source.IntN(40))...)
		must(away.db.Merge(home.db.Dir(), "tester", noon))
		expectSameNumbers(home.T, want, away.reportOf(away.load("ours")))
	})
}
