package task_test

import (
	"math"
	"reflect"
	"testing"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// freeTriangles returns many draws of a large triangle, the piece that the canvas confines most.
func freeTriangles(t *testing.T, asked task.Task) []tangram.Piece {
	piece := tangram.Piece{Kind: tangram.LargeTriangle, Pos: geom.Pt(2, 2), Size: 2}
	item := asked.Items(tangram.Figure{Pieces: []tangram.Piece{piece}})[0]

	drawn := make([]tangram.Piece, 4000)
	for seed := range drawn {
		varied, _ := task.Variation{Change: task.Free, Seed: uint64(seed)}.Of(item)
		p := varied.Truth[0]
		if p.Size < 0.75 || p.Size > 3 || !tangram.Canvas().Contains(geom.Bounds(p.Polygon())) {
			t.Fatalf("seed %d gives %+v", seed, p)
		}
		drawn[seed] = p
	}
	return drawn
}

// wantHalf checks that a claim holds for about half of the pieces that lie so far from the canvas's centre.
func wantHalf(t *testing.T, pieces []tangram.Piece, from float64, claim func(tangram.Piece) bool) {
	t.Helper()
	var held, all float64
	for _, p := range pieces {
		if p.Pos.Dist(tangram.Canvas().Centre()) < from {
			continue
		}
		all++
		if claim(p) {
			held++
		}
	}

	standardError := 0.5 / math.Sqrt(all)
	if all < 200 || math.Abs(held/all-0.5) > 3*standardError {
		t.Errorf("it holds for %v of the %v pieces at least %v from the centre", held, all, from)
	}
}

func TestAFreePiecesPlaceDoesNotTellItsSize(t *testing.T) {
	pieces := freeTriangles(t, task.SingleSize)
	isSmall := func(p tangram.Piece) bool { return p.Size < 1.5 } // the geometric mean of the bounds
	wantHalf(t, pieces, 0, isSmall)
	wantHalf(t, pieces, 2.5, isSmall)
}

func TestAFreePiecesPlaceDoesNotTellItsAngle(t *testing.T) {
	pieces := freeTriangles(t, task.SingleAngle)
	pointsOutwards := func(p tangram.Piece) bool {
		rightAngle := p.Polygon()[0]
		return rightAngle.Sub(p.Pos).Dot(p.Pos.Sub(tangram.Canvas().Centre())) > 0
	}
	wantHalf(t, pieces, 3, pointsOutwards)
	wantHalf(t, pieces, 0, func(p tangram.Piece) bool { return math.Abs(geom.Wrap(p.Angle, 45)) < 45.0/4 })
}

func TestFreeItemsOfEveryTaskLieOnTheCanvas(t *testing.T) {
	f := tangram.Figure{Pieces: []tangram.Piece{
		{Kind: tangram.Square, Pos: geom.Pt(3, 5), Size: 4},
		{Kind: tangram.Square, Pos: geom.Pt(7, 5), Size: 4},
	}}
	for _, asked := range task.All() {
		for seed := range uint64(200) {
			varied, _ := task.Variation{Change: task.Free, Seed: seed}.Of(asked.Items(f)[0])
			if !tangram.Canvas().Contains(geom.Bounds(tangram.Region(varied.Truth)...)) {
				t.Fatalf("%s is %+v", varied.ID, varied.Truth)
			}
		}
	}
}

func TestAskingAgainChangesOnlyTheID(t *testing.T) {
	for _, original := range []task.Item{task.Full.Items(figure())[0], choice.Item("s", "image/1", 1)} {
		again, applies := task.Variation{Change: task.Again, Seed: 7}.Of(original)
		id, variation := task.Unvaried(again.ID)
		if !applies || again.ID != original.ID+"@again" || id != original.ID || variation.Change != task.Again {
			t.Errorf("%s becomes %s, which is read as %s and %v", original.ID, again.ID, id, variation)
		}

		again.ID = original.ID
		if !reflect.DeepEqual(again, original) {
			t.Errorf("%+v becomes %+v", original, again)
		}
	}
}
