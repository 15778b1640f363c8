package model_test

import (
	"math"
	"testing"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

func blindIoU(t task.Task, truth ...tangram.Piece) float64 {
	return score.IoU(truth, answer("baseline:blind", task.Item{Task: t, Truth: truth}, 0))
}

// The triangle has legs of 4.2, and its right angle lies in the frame's lower right corner.
func TestBlindFindsAPieceThatTouchesTheFrame(t *testing.T) {
	cornered := tangram.Piece{Kind: tangram.LargeTriangle, Pos: geom.Pt(8.1, 8.1), Angle: 180, Size: 2.1}
	for _, asked := range []task.Task{task.SingleAngle, task.SingleSize} {
		if iou := blindIoU(asked, cornered); iou < 0.999 {
			t.Errorf("%s: IoU %v", asked, iou)
		}
	}
}

// The square's left side is one size from the frame, and its right side is 1 + √2 sizes from it.
func TestBlindFindsTheSizeOfAPieceInsideTheFrame(t *testing.T) {
	size := 9 / (3 + math.Sqrt2)
	square := tangram.Piece{Kind: tangram.Square, Pos: geom.Pt(0.5+1.5*size, 4.4), Size: size}
	if iou := blindIoU(task.SingleSize, square); iou < 0.999 {
		t.Errorf("IoU %v", iou)
	}
}

func TestBlindTurnsTwoSquaresOntoTheirSharedEdgeAtAnyAngle(t *testing.T) {
	for _, angle := range []float64{0, 17.3, 45, 71} {
		first := tangram.Piece{Kind: tangram.Square, Pos: geom.Pt(4.1, 4.2), Angle: angle, Size: 1.7}
		second := first
		second.Pos = first.Pos.Add(geom.Pt(1.7, 0).Rotate(angle))
		if iou := blindIoU(task.TwoAngle, first, second); iou < 0.98 {
			t.Errorf("at %v°: IoU %v", angle, iou)
		}
	}
}

func TestBlindAnswersForPiecesThatCannotTouch(t *testing.T) {
	first := tangram.Piece{Kind: tangram.Square, Pos: geom.Pt(2, 2), Size: 1}
	for _, pos := range []geom.Point{first.Pos, geom.Pt(8, 8)} {
		second := first
		second.Pos = pos
		if iou := blindIoU(task.TwoAngle, first, second); iou < 0.999 {
			t.Errorf("at %v: IoU %v", pos, iou)
		}
	}
}

func TestBlindPacksPiecesWithoutOverlap(t *testing.T) {
	var set []tangram.Piece
	for _, kind := range tangram.Kinds() {
		for range kind.PerSet() {
			set = append(set, tangram.Piece{Kind: kind, Pos: geom.Pt(5, 5), Size: 2})
		}
	}

	packed := answer("baseline:blind", task.Item{Task: task.Full, Truth: set}, 0)
	box := geom.Bounds(tangram.Region(packed)...)
	if len(packed) != 7 || tangram.Overlap(packed) > 0.001 || !tangram.Canvas().Contains(box) {
		t.Errorf("got %v", packed)
	}
}
