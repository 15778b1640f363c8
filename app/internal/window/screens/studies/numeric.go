package studies

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/tangram"
)

// typingArea shows a model's own image and prompt, with a field for each number and no preview.
func (v *view) typingArea(page study.Page) workArea {
	free := page.Board.Free
	editor := editorOf(page.Board)
	board := slices.Clone(editor.Board())
	if len(page.Board.Gestures) == 0 {
		blank(board, free)
	}

	typed := func() {
		editor.Replace(board)
		if g, changed := editor.Finish(study.Typed); changed {
			v.send(page.ID, gestureAct(g))
		}
	}

	form := container.NewVBox()
	var focus fyne.Focusable
	for i := range board {
		row := newPieceRow(&board[i], free, typed)
		name := widget.NewLabel(fmt.Sprintf("%d. %s", i+1, board[i].Kind.Label()))
		form.Add(container.NewBorder(nil, nil, ui.AtLeast(156, name), nil, row.content))
		if i == 0 {
			focus = row.fields[0].entry
		}
	}

	image := canvas.NewImageFromResource(fyne.NewStaticResource(page.ImageID+".png", v.session.Image()))
	image.SetMinSize(fyne.NewSquareSize(tangram.ImageSide))
	promptAndForm := container.NewBorder(nil, form, nil, nil, container.NewVScroll(ui.Note(page.Form.Facts[0])))
	return workArea{
		content:    container.NewBorder(nil, nil, container.NewCenter(image), nil, promptAndForm),
		focus:      focus,
		editor:     editor,
		canvasSide: func() float32 { return tangram.ImageSide },
	}
}

// blank hides the start poses, which are for dragging from, so that the fields begin empty.
func blank(board edit.Board, free tangram.Fields) {
	for i := range board {
		board[i].InTray = true
		if free.Has(tangram.Flip) {
			board[i].Flip = false
		}
	}
}

// pieceRow is the fields of one piece. The piece counts as placed while all its numbers can be read.
type pieceRow struct {
	content *fyne.Container
	fields  []numberField
	slot    *edit.Slot
	// draft has the fields' values, also while they do not make a piece.
	draft   tangram.Piece
	changed func()
}

type numberField struct {
	name  string
	entry *widget.Entry
	value *float64
}

func newPieceRow(slot *edit.Slot, free tangram.Fields, changed func()) *pieceRow {
	r := &pieceRow{content: container.NewGridWithRows(1), slot: slot, draft: slot.Piece, changed: changed}
	if free.Has(tangram.Pos) {
		r.addNumber("x", &r.draft.Pos.X)
		r.addNumber("y", &r.draft.Pos.Y)
	}
	if free.Has(tangram.Angle) {
		r.addNumber("angle", &r.draft.Angle)
	}
	if free.Has(tangram.Size) {
		r.addNumber("size", &r.draft.Size)
	}

	if free.Has(tangram.Flip) && slot.Kind == tangram.Parallelogram {
		r.content.Add(&widget.Check{Text: "flip", Checked: r.draft.Flip, OnChanged: func(on bool) {
			r.draft.Flip = on
			r.read()
		}})
	}
	return r
}

func (r *pieceRow) addNumber(name string, value *float64) {
	entry := widget.NewEntry()
	if !r.slot.InTray {
		entry.SetText(fmt.Sprint(*value))
	}
	entry.OnChanged = func(string) { r.read() }

	r.fields = append(r.fields, numberField{name: name, entry: entry, value: value})
	r.content.Add(container.NewBorder(nil, nil, widget.NewLabel(name), nil, entry))
}

func (r *pieceRow) read() {
	readable := true
	for _, f := range r.fields {
		if ui.Number(f.name, f.entry, f.value) != nil {
			readable = false
		}
	}

	if readable && r.draft.Validate() == nil {
		*r.slot = edit.Slot{Piece: r.draft}
	} else {
		r.slot.InTray = true
	}
	r.changed()
}
