package panels

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/task"
	"tangram-workbench/widgets"
)

// QuestionForm shows a quiz as a person answers it: the picture, the question, and a button for each option or a field for a number.
// It calls said with the answer, written as the right one is.
func QuestionForm(q task.Quiz, said func(string)) (content fyne.CanvasObject, focus fyne.Focusable) {
	controls := container.NewVBox(&widget.Label{Text: q.Text, Wrapping: fyne.TextWrapWord, SizeName: theme.SizeNameSubHeadingText})
	if q.Form == task.Count {
		entry, problem := &widget.Entry{PlaceHolder: "a whole number"}, &widget.Label{Importance: widget.DangerImportance}
		entry.OnSubmitted = func(text string) {
			if n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 31); err == nil {
				said(strconv.FormatUint(n, 10))
			} else {
				problem.SetText("Type a whole number.")
			}
		}
		controls.Add(container.NewHBox(ui.AtLeast(180, entry), &widget.Button{Text: "Submit", Importance: widget.HighImportance, OnTapped: func() { entry.OnSubmitted(entry.Text) }}, problem))
		focus = entry
	}
	row := container.NewGridWithRows(1)
	for i, answer := range q.Answers() {
		button := widget.NewButton(answer, func() { said(answer) })
		if q.Form == task.Letter && !q.Pictorial {
			controls.Add(container.NewBorder(nil, nil, container.NewVBox(ui.AtLeast(56, button)), nil, ui.Note(q.Options[i])))
		} else {
			row.Add(button)
		}
	}
	if len(row.Objects) > 0 {
		controls.Add(row)
	}
	return container.NewBorder(nil, controls, nil, nil, picture(q.Image)), focus
}

// picture shows an image as large as fits, up to twice its size.
func picture(file []byte) fyne.CanvasObject {
	if file == nil {
		return layout.NewSpacer()
	}
	img, err := formats.Picture(file)
	if err != nil {
		return ui.Note(err.Error())
	}
	stage, own := widgets.NewStage(), geom.Pt(float64(img.Bounds().Dx()), float64(img.Bounds().Dy()))
	stage.Lay = func(size geom.Point, _ render.Palette) render.Page {
		half := own.Mul(min(size.X/own.X, size.Y/own.Y, 2) / 2)
		return render.Page{Insets: []render.Inset{{Box: geom.Rect{Min: size.Mul(0.5).Sub(half), Max: size.Mul(0.5).Add(half)}, Picture: img}}}
	}
	return stage
}
