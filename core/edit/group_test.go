package edit_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

const everyField = tangram.Pos | tangram.Angle | tangram.Size | tangram.Flip

var anyPiece = rapid.Custom(func(t *rapid.T) tangram.Piece {
	return tangram.Piece{
		Kind:  rapid.SampledFrom(tangram.Kinds()).Draw(t, "kind"),
		Pos:   geom.Pt(rapid.Float64Range(0, 10).Draw(t, "x"), rapid.Float64Range(0, 10).Draw(t, "y")),
		Angle: rapid.Float64Range(0, 360).Draw(t, "angle"),
		Size:  rapid.Float64Range(0.5, 3).Draw(t, "size"),
		Flip:  rapid.Bool().Draw(t, "flip"),
	}
})

// withSeveralSelected returns an editor on seven pieces, and the board on which it began.
func withSeveralSelected(t *rapid.T, free tangram.Fields) (*edit.Editor, edit.Board) {
	start := edit.NewBoard(rapid.SliceOfN(anyPiece, 7, 7).Draw(t, "pieces"))
	e := edit.New(start, free)
	e.SelectSeveral(rapid.SliceOfNDistinct(rapid.IntRange(0, 6), 2, 7, rapid.ID).Draw(t, "selection"))
	return e, start
}

// anyChange returns a changed group, and the same change as a map of the plane about the group's centre.
func anyChange(t *rapid.T, g edit.Group) (edit.Group, geom.Affine) {
	amount := rapid.Float64Range(-400, 400).Draw(t, "amount")
	switch rapid.IntRange(0, 2).Draw(t, "change") {
	case 0:
		return g.Moved(geom.Pt(amount/20, 1)), geom.Scaling(1) // often far off the canvas
	case 1:
		return g.Turned(amount), geom.Rotation(amount)
	}
	return g.Mirrored(), geom.Affine{A: -1, D: 1}
}

func TestAGroupIsRigidAndOneStepOfTheHistory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e, start := withSeveralSelected(t, everyField)
		before := e.Group()
		changed, aboutCentre := anyChange(t, before)
		e.PoseGroup(changed)
		gesture, happened := e.Finish("change")

		after := e.Group()
		if want := tangram.Canvas().Clamp(changed.Centre()); after.Centre().Dist(want) > 1e-9 {
			t.Fatalf("the centre is at %v and not %v", after.Centre(), want)
		}
		whole := geom.Translation(before.Centre().Mul(-1)).Then(aboutCentre).Then(geom.Translation(after.Centre()))
		for i, p := range before {
			for _, corner := range p.Polygon().Transform(whole) {
				if !slices.ContainsFunc(after[i].Polygon(), func(v geom.Point) bool { return v.Dist(corner) < 1e-9 }) {
					t.Fatalf("%+v became %+v, which has no corner at %v", p, after[i], corner)
				}
			}
		}
		for i, slot := range e.Board() {
			if !e.IsSelected(i) && slot != start[i] {
				t.Fatalf("piece %d moved without being selected", i)
			}
		}

		if happened && !slices.Equal(edit.New(start, everyField, gesture).Board(), e.Board()) {
			t.Fatal("the gesture does not replay")
		}
		e.Undo()
		if _, undidMore := e.Undo(); undidMore || !slices.Equal(e.Board(), start) {
			t.Fatalf("undoing gives %v", e.Board())
		}
		if _, redid := e.Redo(); redid != happened {
			t.Fatalf("the gesture happened: %t, and is redone: %t", happened, redid)
		}
	})
}

func TestAGroupKeepsItsLockedFieldsAndItsShape(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		free := tangram.Fields(rapid.IntRange(0, int(everyField)).Draw(t, "free"))
		e, _ := withSeveralSelected(t, free)
		before := e.Group()
		changed, _ := anyChange(t, before)
		e.PoseGroup(changed)

		after := e.Group()
		for i, p := range after {
			if before[i].With(free, p) != p {
				t.Fatalf("with %v free, %+v became %+v", free.Names(), before[i], p)
			}
			if gap := p.Pos.Dist(after[0].Pos) - before[i].Pos.Dist(before[0].Pos); gap*gap > 1e-18 {
				t.Fatalf("with %v free, the pieces parted by %v", free.Names(), gap)
			}
		}
	})
}

func TestAPieceInTheTrayIsOnlySelectedAlone(t *testing.T) {
	board := edit.Board{{Piece: square(2, 2)}, {Piece: square(5, 5), InTray: true}, {Piece: square(8, 8)}}
	for _, c := range []struct{ asked, want []int }{
		{[]int{1}, []int{1}},
		{[]int{2, 1, 0, 2}, []int{0, 2}},
		{[]int{-1, 9, 1}, []int{1}},
	} {
		e := edit.New(board, everyField)
		e.SelectSeveral(c.asked)
		if !slices.Equal(e.Selection(), c.want) {
			t.Errorf("selecting %v gives %v", c.asked, e.Selection())
		}
	}
}
