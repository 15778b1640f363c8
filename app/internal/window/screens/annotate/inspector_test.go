package annotate

import (
	"slices"
	"testing"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

func TestRefittingSeveralPiecesLeavesTheOthers(t *testing.T) {
	drawn := []tangram.Piece{
		{Kind: tangram.Square, Pos: geom.Pt(2, 2), Size: 2},
		{Kind: tangram.SmallTriangle, Pos: geom.Pt(7, 2), Size: 2},
		{Kind: tangram.Parallelogram, Pos: geom.Pt(3, 7), Size: 2},
	}
	pieces := append(slices.Clone(drawn), tangram.Piece{Kind: tangram.SmallTriangle, Pos: geom.Pt(8, 8), Size: 2})
	for i := range drawn {
		pieces[i].Pos.X += 0.3
	}
	pieces[0].Size = 2.4

	figure := fit.Figure{Pieces: pieces, Source: fit.Source{Shapes: tangram.Region(drawn)}}
	got, shapeless := refitted(figure, []int{0, 1, 3})
	for i, want := range []tangram.Piece{drawn[0], drawn[1], pieces[2], pieces[3]} {
		if got[i].Pos.Dist(want.Pos) > 1e-3 || got[i].Size != want.Size {
			t.Errorf("piece %d is %+v, want %+v", i, got[i], want)
		}
	}
	if shapeless != 1 {
		t.Errorf("%d pieces had no shape", shapeless)
	}
}
