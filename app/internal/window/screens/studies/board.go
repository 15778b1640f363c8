package studies

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

func (v *view) boardTools(b *study.Board) *fyne.Container {
	row := container.NewHBox(
		v.Button(v.say("undo"), theme.ContentUndoIcon(), v.board.Undo),
		v.Button(v.say("redo"), theme.ContentRedoIcon(), v.board.Redo),
	)
	if b.Aids.Zoom {
		row.Add(v.Button(v.say("fit"), theme.ZoomFitIcon(), v.board.Fit))
	}
	if b.Free.Has(tangram.Flip) {
		row.Add(v.Button(v.say("flip"), nil, v.board.Flip))
	}
	return row
}

// draggingArea gives the board the target only in the overlay condition, so that nothing else can snap to it.
func (v *view) draggingArea(page study.Page) workArea {
	b := page.Board
	editor := edit.New(b.Start, b.Free, b.Gestures...)
	if len(b.Start) == 1 {
		editor.Select(0)
	}

	puzzle := widgets.Puzzle{Editor: editor, Tray: b.Free.Has(tangram.Pos), FixedView: !b.Aids.Zoom}
	shown := []fyne.CanvasObject{v.model, v.board}
	if page.Condition == study.Overlay {
		puzzle.Target = b.Target
		puzzle.SeeThrough = true
		shown = []fyne.CanvasObject{v.board}
	}
	v.model.SetPuzzle(widgets.Puzzle{Editor: edit.New(nil, 0), Target: b.Target, FixedView: puzzle.FixedView})
	v.board.SetAids(widgets.Aids{Snap: b.Aids.Snapping, Step: b.Aids.Step})
	v.board.SetPuzzle(puzzle)

	v.board.OnGesture = func(g edit.Gesture) { v.send(page.ID, gestureAct(g)) }
	if page.ID.Kind == study.TrialPage {
		v.sendMovements(page.ID, editor)
		v.shareView(page.ID, v.board, v.model)
		v.shareView(page.ID, v.model, v.board)
	}
	return workArea{
		content: container.New(boards{view: v, offset: float32(b.Offset)}, shown...),
		tools:   v.boardTools(b),
		focus:   v.board,
		answer:  editor.Board,
	}
}

// shareView makes one board follow another's zoom, and records it.
func (v *view) shareView(page study.PageID, leader, follower *widgets.Board) {
	leader.OnViewChanged = func() {
		zoom, centre := leader.View()
		follower.SetView(zoom, centre)
		v.send(page, study.Act{Kind: study.ActView, View: study.View{Zoom: zoom, Centre: centre}})
	}
}

func gestureAct(g edit.Gesture) study.Act {
	return study.Act{Kind: study.ActGesture, Action: g.Action, Board: g.Board}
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
