package studies

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

func (v *view) boardTools(free tangram.Fields) *fyne.Container {
	row := container.NewHBox(
		v.Button("Undo", theme.ContentUndoIcon(), v.board.Undo),
		v.Button("Redo", theme.ContentRedoIcon(), v.board.Redo),
		v.Button("Fit", theme.ZoomFitIcon(), v.board.Fit),
	)
	if free.Has(tangram.Flip) {
		row.Add(v.Button("Flip", nil, v.board.Flip))
	}
	return row
}

func (v *view) showLesson(page study.Page) {
	exercise := largeText(page.Text)
	v.board.SetPuzzle(widgets.Puzzle{Editor: editorOf(page.Board), Tray: true})
	v.board.OnGesture = func(g edit.Gesture) {
		if v.send(page.ID, gestureAct(g)) {
			exercise.SetText(v.session.Page().Text)
		}
	}

	tools := container.NewCenter(v.boardTools(page.Board.Free))
	v.show(container.NewBorder(exercise, tools, nil, nil, v.board), v.board)
}

// draggingArea gives the board the target only in the overlay condition, so that nothing else can snap to it.
func (v *view) draggingArea(page study.Page) workArea {
	b := page.Board
	editor := editorOf(b)
	if len(b.Start) == 1 {
		editor.Select(0)
	}

	puzzle := widgets.Puzzle{Editor: editor, Tray: b.Free.Has(tangram.Pos)}
	if page.Condition == study.Overlay {
		puzzle.Target = b.Target
	}
	v.board.SetAids(widgets.Aids{Snap: b.Aids.Snapping, Step: b.Aids.Step})
	v.board.SetPuzzle(puzzle)
	v.sendMovements(page.ID, editor)

	var content fyne.CanvasObject = v.board
	if page.Condition != study.Overlay {
		picture := widgets.NewPicture(fyne.NewSquareSize(200))
		picture.ShowCanvas(func(colours render.Palette) render.Scene { return colours.Target(b.Target) })
		content = container.New(beside{v.board}, picture, v.board)
	}
	return workArea{
		content:    content,
		tools:      v.boardTools(b.Free),
		focus:      v.board,
		editor:     editor,
		canvasSide: func() float32 { return canvasSide(v.board) },
	}
}

// sendMovements has the board report each grab, each pose on the way, and each finished gesture.
func (v *view) sendMovements(page study.PageID, editor *edit.Editor) {
	sent := slices.Clone(editor.Board())

	v.board.OnGrabbed = func() {
		i := editor.Selected()
		v.send(page, study.Act{Kind: study.ActGrab, Piece: i + 1, Pose: editor.Board()[i]})
	}
	v.board.OnChanged = func() {
		for i, slot := range editor.Board() {
			if slot != sent[i] {
				sent[i] = slot
				v.send(page, study.Act{Kind: study.ActSample, Piece: i + 1, Pose: slot})
			}
		}
	}
	v.board.OnGesture = func(g edit.Gesture) {
		copy(sent, g.Board)
		v.send(page, gestureAct(g))
	}
}

func canvasSide(board *widgets.Board) float32 {
	return board.PositionOf(tangram.Canvas().Max).X - board.PositionOf(geom.Point{}).X
}

// beside shows the target to the left of the board, at the size and height of the board's canvas.
type beside struct{ board *widgets.Board }

func (b beside) MinSize([]fyne.CanvasObject) fyne.Size {
	return b.board.MinSize().AddWidthHeight(300, 0)
}

func (b beside) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	half := size.Width / 2
	b.board.Move(fyne.NewPos(half, 0))
	b.board.Resize(fyne.NewSize(size.Width-half, size.Height))

	target := objects[0]
	side := min(half, size.Height, canvasSide(b.board)+1)
	target.Move(fyne.NewPos((half-side)/2, (size.Height-side)/2))
	target.Resize(fyne.NewSquareSize(side))
}
