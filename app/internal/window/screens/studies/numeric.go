package studies

import (
	"errors"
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

// numeric shows a model's own image and prompt, with a field for each number
// and no preview. A piece counts as placed once all its numbers can be read.
func (v *view) numeric(t study.Trial, editor *edit.Editor) (work fyne.CanvasObject, first fyne.Focusable) {
	question, asked, board := t.Posed().Question(), t.Task.Asked(), slices.Clone(editor.Board())
	typed := len(v.session.Attempt(v.session.Done()+1).Gestures) > 0
	form := container.NewVBox()
	for i := range board {
		board[i].InTray = board[i].InTray || !typed
		board[i].Flip = board[i].Flip && (typed || !asked.Has(tangram.Flip))
		row, entry := numberFields(&board[i], asked, func() {
			editor.Replace(board)
			if g, changed := editor.Finish(study.Typed); changed {
				v.session.Log(study.Event{Kind: g.Action, Board: g.Board})
			}
		})
		if form.Add(container.NewBorder(nil, nil, ui.AtLeast(156, widget.NewLabel(fmt.Sprintf("%d. %s", i+1, board[i].Kind.Label()))), nil, row)); i == 0 {
			first = entry
		}
	}
	image := canvas.NewImageFromResource(fyne.NewStaticResource(t.ImageHash+".png", question.Image))
	image.SetMinSize(fyne.NewSquareSize(tangram.ImageSide))
	prompt := ui.Note(question.Text())
	return container.NewBorder(nil, nil, container.NewCenter(image), nil, container.NewBorder(nil, form, nil, nil, container.NewVScroll(prompt))), first
}

func numberFields(slot *edit.Slot, asked tangram.Fields, changed func()) (*fyne.Container, *widget.Entry) {
	row, draft := container.NewGridWithRows(1), slot.Piece
	var readers []func() error
	var first *widget.Entry
	update := func() {
		var err error
		for _, read := range readers {
			err = errors.Join(err, read())
		}
		if slot.InTray = err != nil || draft.Validate() != nil; !slot.InTray {
			slot.Piece = draft
		}
		changed()
	}
	for _, f := range []struct {
		field tangram.Fields
		name  string
		value *float64
	}{{tangram.Pos, "x", &draft.Pos.X}, {tangram.Pos, "y", &draft.Pos.Y}, {tangram.Angle, "angle", &draft.Angle}, {tangram.Size, "size", &draft.Size}} {
		if !asked.Has(f.field) {
			continue
		}
		entry := widget.NewEntry()
		if !slot.InTray {
			entry.SetText(fmt.Sprint(*f.value))
		}
		entry.OnChanged, readers = func(string) { update() }, append(readers, func() error { return ui.Number(f.name, entry, f.value) })
		if row.Add(container.NewBorder(nil, nil, widget.NewLabel(f.name), nil, entry)); first == nil {
			first = entry
		}
	}
	if asked.Has(tangram.Flip) && slot.Kind == tangram.Parallelogram {
		row.Add(&widget.Check{Text: "flip", Checked: draft.Flip, OnChanged: func(on bool) {
			draft.Flip = on
			update()
		}})
	}
	return row, first
}
