package fit_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// pairsOf names the two-piece items.
func pairsOf(pieces []tangram.Piece) []string {
	var ids []string
	for _, item := range task.TwoAll.Items(tangram.Figure{Pieces: pieces}) {
		ids = append(ids, item.ID)
	}
	return ids
}

// byEye misplaces each piece by up to 4% of the size and 3°, and misjudges the size by up to 2%.
func byEye(pieces []tangram.Piece, random *rand.Rand) []tangram.Piece {
	either := func(most float64) float64 { return most * (2*random.Float64() - 1) }
	growth := 1 + either(0.02)

	placed := slices.Clone(pieces)
	for i, p := range placed {
		placed[i].Pos = p.Pos.Add(geom.Pt(either(0.04*p.Size), 0).Rotate(either(180)))
		placed[i].Angle += either(3)
		placed[i].Size *= growth
	}
	return placed
}

func TestTightenRoughFindsTheFigureThatWasPlacedByEye(t *testing.T) {
	random := rand.New(rand.NewPCG(20, 1))
	var tries, found, foundByTighten int
	for n, want := range builtins(t) {
		for range 10 {
			placed := byEye(want, random)
			tight, ok := fit.TightenRough(placed)
			if iou := score.IoU(want, tight); !ok || iou < 0.88 {
				t.Errorf("figure %d: exact %v, at IoU %v", n, ok, iou)
			}
			if again, _ := fit.TightenRough(tight); score.IoU(tight, again) < 1-1e-6 {
				t.Errorf("figure %d moves when it is tightened again", n)
			}

			isRight := func(got []tangram.Piece) bool {
				return slices.Equal(pairsOf(got), pairsOf(want)) && len(fit.Flaws(got)) <= len(fit.Flaws(want))
			}
			tries++
			if isRight(tight) {
				found++
			}
			if plain, _ := fit.Tighten(placed); isRight(plain) {
				foundByTighten++
			}
		}
	}

	t.Logf("found %d of %d, and Tighten %d", found, tries, foundByTighten)
	if found < tries*97/100 {
		t.Errorf("only %d of %d have the true pairs and no flaw", found, tries)
	}
}

func TestTheBuiltInFiguresHaveNoFlawsAndStayAsTheyAre(t *testing.T) {
	for n, want := range builtins(t) {
		if tight, _ := fit.TightenRough(want); score.IoU(want, tight) < 0.9999 || len(fit.Flaws(want)) > 0 {
			t.Errorf("figure %d moved to IoU %v, and has %v", n, score.IoU(want, tight), fit.Flaws(want))
		}
	}
}

func TestASquareThatAPersonPlacedOverAPhotograph(t *testing.T) {
	placed := []tangram.Piece{
		{Kind: tangram.LargeTriangle, Pos: geom.Pt(3.09296, 5.03991), Angle: 135, Size: 2},
		{Kind: tangram.LargeTriangle, Pos: geom.Pt(4.95561, 3.09124), Angle: 225, Size: 2},
		{Kind: tangram.MediumTriangle, Pos: geom.Pt(6.89768, 6.89205), Angle: 180, Size: 2},
		{Kind: tangram.SmallTriangle, Pos: geom.Pt(5.87838, 4.99690), Angle: 315, Size: 2},
		{Kind: tangram.SmallTriangle, Pos: geom.Pt(3.56437, 7.39694), Angle: 45, Size: 2},
		{Kind: tangram.Square, Pos: geom.Pt(4.97858, 6.45413), Angle: 45, Size: 2},
		{Kind: tangram.Parallelogram, Pos: geom.Pt(7.09990, 4.33281), Angle: 135, Size: 2, Flip: true},
	}
	cracked, _ := fit.Tighten(placed)
	cracked, _ = tangram.Normalize(cracked)
	if flaws := fit.Flaws(cracked); len(flaws) == 0 || !flaws[0].Crack || flaws[0].I != 1 || flaws[0].J != 6 {
		t.Errorf("the crack beside the parallelogram was not found: %v", flaws)
	}

	for name, pieces := range map[string][]tangram.Piece{"as placed": placed, "cracked and centred": cracked} {
		tight, ok := fit.TightenRough(pieces)
		region := tangram.Region(tight)
		iou := geom.IoU(region, geom.Region{geom.Bounds(region...).Polygon()})
		if !ok || iou < 1-1e-6 || len(fit.Flaws(tight)) > 0 {
			t.Errorf("%s: exact %v, a square at IoU %v, with %v", name, ok, iou, fit.Flaws(tight))
		}
	}
}
