package figures_test

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

// drawCopy mirrors, turns, scales and shifts a figure by any amount.
func drawCopy(t *rapid.T, pieces []tangram.Piece) []tangram.Piece {
	mirror := rapid.Bool().Draw(t, "mirror")
	turn := rapid.Float64Range(0, 360).Draw(t, "turn")
	scale := rapid.Float64Range(0.2, 5).Draw(t, "scale")
	shift := geom.Pt(rapid.Float64Range(-9, 9).Draw(t, "x"), rapid.Float64Range(-9, 9).Draw(t, "y"))

	moved := slices.Clone(pieces)
	for i, p := range moved {
		if mirror {
			p.Pos.X = -p.Pos.X
			p.Angle = -p.Angle
			p.Flip = !p.Flip
		}
		p.Pos = p.Pos.Rotate(turn).Mul(scale).Add(shift)
		p.Angle += turn
		p.Size *= scale
		moved[i] = p
	}
	return moved
}

// atUnitArea is for pieces that do not overlap.
func atUnitArea(pieces []tangram.Piece) geom.Region {
	var area float64
	var moment geom.Point
	for _, p := range pieces {
		area += p.Area()
		moment = moment.Add(p.Pos.Mul(p.Area()))
	}

	toUnit := geom.Translation(moment.Mul(-1 / area)).Then(geom.Scaling(1 / math.Sqrt(area)))
	return tangram.Region(pieces).Transform(toUnit)
}

// bestIoU tries every eighth of a turn, which is all that generated figures differ by.
func bestIoU(a, b []tangram.Piece) float64 {
	ours, theirs := atUnitArea(a), atUnitArea(b)
	var best float64
	for _, side := range []geom.Region{ours, ours.Transform(geom.Affine{A: -1, D: 1})} {
		for turn := 0.0; turn < 360; turn += 45 {
			best = max(best, geom.IoU(side.Transform(geom.Rotation(turn)), theirs))
		}
	}
	return best
}

func indexOf(t *testing.T, pieces ...[]tangram.Piece) figures.Silhouettes {
	index, err := figures.IndexSilhouettes(t.Context(), pieces)
	check(t, err)
	return index
}

func TestASilhouetteIsKnownHoweverItLiesOrIsTiled(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		tilings := solver.NewGenerator(rapid.Uint64().Draw(r, "seed")).Next("").All
		other := rapid.SampledFrom(tilings).Draw(r, "tiling")
		if !indexOf(t, tilings[0]).Holds(drawCopy(r, other)) {
			r.Fatal("the copy is not known")
		}
	})
}

func TestSymmetricalSilhouettesAreKnown(t *testing.T) {
	square := []tangram.Piece{{Kind: tangram.Square, Size: 1}}
	halves := []tangram.Piece{
		{Kind: tangram.SmallTriangle, Pos: geom.Pt(1, 1), Size: 3},
		{Kind: tangram.SmallTriangle, Pos: geom.Pt(2, 2), Size: 3, Angle: 180},
	}
	index := indexOf(t, square, nil)

	rapid.Check(t, func(r *rapid.T) {
		if !index.Holds(drawCopy(r, halves)) || index.Holds(drawCopy(r, halves[:1])) {
			r.Fatal("two halves make a square, and one does not")
		}
	})
}

func TestARoughCopyIsKnown(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		exact := solver.NewGenerator(rapid.Uint64().Draw(r, "seed")).Next("").All[0]
		rough := slices.Clone(exact)
		slip := rapid.Float64Range(-0.04, 0.04)
		for i, p := range rough {
			rough[i].Pos = p.Pos.Add(geom.Pt(slip.Draw(r, "dx"), slip.Draw(r, "dy")))
			rough[i].Angle += rapid.Float64Range(-1.5, 1.5).Draw(r, "degrees")
		}

		const allowance = 0.004 // for the overlaps, which move the centroid and the area
		isClose := geom.IoU(atUnitArea(exact), atUnitArea(rough)) >= figures.SameSilhouetteIoU+allowance
		if isClose && !indexOf(t, exact).Holds(drawCopy(r, rough)) {
			r.Fatal("the copy is not known")
		}
	})
}

func TestOnlyLikeFiguresAreJoined(t *testing.T) {
	var pieces [][]tangram.Piece
	for _, made := range generate(t, figures.GenerateOptions{Count: 30}) {
		pieces = append(pieces, made.Pieces)
	}
	pieces = append(pieces, pieces[3], nil, nil, pieces[3], pieces[20])

	groups := figures.NewGroups(len(pieces))
	check(t, indexOf(t, pieces...).Join(t.Context(), groups))

	firsts := map[int]int{30: 3, 33: 3, 34: 20}
	for i := range pieces {
		want, isCopy := firsts[i]
		if !isCopy {
			want = i
		}
		if groups.First(i) != want {
			t.Errorf("figure %d is grouped with %d, want %d", i, groups.First(i), want)
		}
	}
}

func TestGeneratingSkipsAnExcludedSet(t *testing.T) {
	s, err := store.Open(t.TempDir())
	check(t, err)
	defer s.Close()
	first := generate(t, figures.GenerateOptions{Count: 500, Seed: 1})
	check(t, figures.AddGenerated(s, "first", "tester", first))

	const shared = 84 // the first figure of seed 2 that seed 1 has too
	options := figures.GenerateOptions{Count: shared + 2, Seed: 2}
	plain := generate(t, options)
	isShared := func(f figures.Generated) bool { return bestIoU(f.Pieces, plain[shared].Pieces) > 0.999 }
	if !slices.ContainsFunc(first, isShared) {
		t.Fatalf("%s is not among those of seed 1", plain[shared].ID)
	}

	options.Count--
	options.Exclude, err = figures.SilhouettesOfSets(t.Context(), s, []string{"first"})
	check(t, err)
	got, err := json.Marshal(generate(t, options))
	check(t, err)
	want, err := json.Marshal(slices.Delete(plain, shared, shared+1))
	check(t, err)
	if !bytes.Equal(got, want) {
		t.Error("the others should keep their names and pieces, with only the shared one gone")
	}

	if _, err := figures.SilhouettesOfSets(t.Context(), s, []string{"first", "mistyped"}); err == nil {
		t.Error("a set that is not there was excluded")
	}
}
