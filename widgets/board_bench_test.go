package widgets

import (
	"image"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// benchmarkBoard has seven overlapping pieces on 1000 px, with the live readout.
func benchmarkBoard(b *testing.B, aids Aids) *testBoard {
	var pieces []tangram.Piece
	for i, kind := range tangram.FullSet() {
		pos := geom.Pt(2.3, 0).Rotate(51 * float64(i)).Add(geom.Pt(5, 5))
		pieces = append(pieces, tangram.Piece{Kind: kind, Pos: pos, Angle: 45 * float64(i), Size: 2})
	}

	board := newAssistedBoard(b, allFields, pieces, pieces...)
	readout := NewReadout()
	test.NewTempWindow(b, container.NewBorder(nil, nil, nil, readout, board.Board)).Resize(fyne.NewSize(1400, 1008))
	board.SetAids(aids)
	board.OnChanged = func() {
		slots := board.Editor().Board()
		readout.ShowBoard(score.Exact(pieces, slots.Placed()), slots, "")
	}
	return board
}

// circle drags from a place round the middle of the canvas. It can also paint the sprite after each event that
// spoils it, which a window does at most once a frame.
func circle(b *testing.B, board *testBoard, from fyne.Position, radius float64, paint bool) {
	layers := board.layers
	board.press(from)
	for i := 0; b.Loop(); i++ {
		before := layers.look
		board.dragTo(board.PositionOf(geom.Pt(radius, 0).Rotate(float64(i)).Add(geom.Pt(5, 5))))
		if paint && (layers.look == nil || !samePoses(before, layers.look)) {
			size := layers.sprite.Size()
			layers.drawSprite(int(size.Width), int(size.Height))
		}
	}
}

func BenchmarkMoveWithReadout(b *testing.B) {
	board := benchmarkBoard(b, Aids{Snap: true})
	circle(b, board, board.GripOf(0), 1.5, true)
}

// With shading on, or while it turns, the piece is also redrawn.
func BenchmarkMoveAndRedrawShaded(b *testing.B) {
	board := benchmarkBoard(b, Aids{Snap: true, Shade: true})
	circle(b, board, board.GripOf(0), 1.5, true)
}

func groupOverAnUnderlay(b *testing.B) *testBoard {
	board := benchmarkBoard(b, Aids{Snap: true, Shade: true})
	board.SetUnderlay(Underlay{Image: image.NewGray(image.Rect(0, 0, 3000, 3000)), Bounds: tangram.Canvas(), Opacity: 0.8})
	board.SelectAll()
	return board
}

func BenchmarkMoveSevenOverAnUnderlay(b *testing.B) {
	board := groupOverAnUnderlay(b)
	circle(b, board, board.GripOf(0), 1.5, true)
}

func benchmarkTurnSeven(b *testing.B, paint bool) {
	board := groupOverAnUnderlay(b)
	handle, _ := board.handles(board.Editor().Group()...)
	circle(b, board, position(handle.B), 4, paint)
}

func BenchmarkTurnSevenOverAnUnderlay(b *testing.B) { benchmarkTurnSeven(b, false) }

func BenchmarkTurnAndRedrawSevenOverAnUnderlay(b *testing.B) { benchmarkTurnSeven(b, true) }
