package studies

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2/container"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

type exercise struct {
	field        tangram.Fields
	action, text string
}

// lesson has the participant do each gesture that their trials need, on a piece with no target.
func (v *view) lesson() {
	var needed tangram.Fields
	for _, t := range v.session.Trials {
		if t.Condition != study.Numeric && t.Quiz == nil {
			needed |= t.Task.Asked()
		}
	}
	exercises := slices.DeleteFunc([]exercise{
		{0, "move", "Drag the piece from the tray on the right onto the board. The arrow keys move it finely."},
		{tangram.Angle, "rotate", "Turn it: click it, then drag its round handle. The wheel and the keys Q and E turn it too."},
		{tangram.Size, "resize", "Change its size: drag its square handle, or press Z or X."},
		{tangram.Flip, "flip", "Flip it over: right-click it, or press F."},
		{0, edit.Undo, "Take that back with the Undo button."},
	}, func(e exercise) bool { return needed == 0 || !needed.Has(e.field) })
	v.board.OnGesture, v.board.OnChanged, v.board.OnGrabbed = nil, nil, nil
	piece := edit.Slot{Piece: tangram.Piece{Kind: tangram.Parallelogram, Pos: geom.Pt(5, 5), Angle: 20, Size: 2}, InTray: true}
	v.board.SetPuzzle(widgets.Puzzle{Editor: edit.New(edit.Board{piece}, needed|tangram.Pos), Tray: true})
	at, text := 0, large("")
	step := func() {
		if at < len(exercises) {
			text.SetText(fmt.Sprintf("Lesson %d of %d. %s", at+1, len(exercises), exercises[at].text))
			return
		}
		v.session.Log(study.Event{Kind: study.Briefed})
		v.next("")
	}
	v.board.OnGesture = func(g edit.Gesture) {
		if at < len(exercises) && g.Action == exercises[at].action {
			at++
			step()
		}
	}
	v.show(container.NewBorder(text, container.NewCenter(v.tools(needed)), nil, nil, v.board), v.board)
	step()
}
