package edit_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

func square(x, y float64) tangram.Piece {
	return tangram.Piece{Kind: tangram.Square, Pos: geom.Pt(x, y), Size: 2}
}

// actAtRandom undoes, redoes or, most often, moves one of two pieces.
func actAtRandom(t *rapid.T, e *edit.Editor) (edit.Gesture, bool) {
	switch rapid.SampledFrom([]string{edit.Undo, edit.Redo, "move", "move", "move"}).Draw(t, "action") {
	case edit.Undo:
		return e.Undo()
	case edit.Redo:
		return e.Redo()
	}
	e.Select(rapid.IntRange(0, 1).Draw(t, "piece"))
	e.Pose(square(float64(rapid.IntRange(2, 5).Draw(t, "x")), 1))
	return e.Finish("move")
}

func TestReplayRestoresTheBoardAndItsHistory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := edit.Start([]tangram.Piece{square(0, 0), square(0, 0)}, tangram.Pos, "seed")
		live := edit.New(start, tangram.Pos)
		var history []edit.Gesture
		for range rapid.IntRange(0, 30).Draw(t, "actions") {
			if g, ok := actAtRandom(t, live); ok {
				history = append(history, g)
			}
		}

		restored := edit.New(start, tangram.Pos, history...)
		travelToTheEnd := func(travel func(*edit.Editor) (edit.Gesture, bool)) {
			for {
				if !slices.Equal(live.Board(), restored.Board()) {
					t.Fatalf("live %v, restored %v", live.Board(), restored.Board())
				}
				travel(restored)
				if _, moved := travel(live); !moved {
					return
				}
			}
		}
		travelToTheEnd((*edit.Editor).Redo)
		travelToTheEnd((*edit.Editor).Undo)

		if !slices.Equal(restored.Board(), start) {
			t.Fatalf("undoing everything gives %v", restored.Board())
		}
	})
}

func TestGivenFieldsAreLocked(t *testing.T) {
	e := edit.New(edit.NewBoard([]tangram.Piece{square(5, 5)}), tangram.Angle)
	e.Select(0)
	e.Pose(tangram.Piece{Pos: geom.Pt(1, 1), Angle: 30, Size: 9, Flip: true})
	e.PutBack()

	want := square(5, 5)
	want.Angle = 30
	if got := e.Board().Placed(); !slices.Equal(got, []tangram.Piece{want}) {
		t.Errorf("got %+v", got)
	}
}

func TestSnappingSeesOnlyWhatThePlayerSees(t *testing.T) {
	guides := edit.OutlineGuides(tangram.Region([]tangram.Piece{square(2, 5), square(4, 5), square(6, 5)}))
	withNeighbour := guides.With(edit.NewBoard([]tangram.Piece{square(2, 5.5)}), -1)
	for _, c := range []struct {
		name       string
		guides     edit.Guides
		from, want geom.Point
	}{
		{"corner", guides, geom.Pt(2.1, 5.1), geom.Pt(2, 5)},
		{"edge, but not the hidden seam", guides, geom.Pt(4.1, 5.1), geom.Pt(4.1, 5)},
		{"edge and neighbour", withNeighbour, geom.Pt(4.1, 5.1), geom.Pt(4, 5)},
		{"out of reach", guides, geom.Pt(4.1, 5.5), geom.Pt(4.1, 5.5)},
	} {
		if got := c.guides.Move(square(c.from.X, c.from.Y), 0.2).Pos; got.Dist(c.want) > 1e-9 {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}

	off := square(4, 5)
	off.Angle = 2
	if got := guides.Turn(off, 3).Angle; math.Abs(got) > 1e-9 {
		t.Errorf("turned to %v", got)
	}

	off.Angle, off.Size = 0, 2.1
	if got := guides.Resize(off, 0.2).Size; math.Abs(got-2) > 1e-9 {
		t.Errorf("resized to %v", got)
	}
}
