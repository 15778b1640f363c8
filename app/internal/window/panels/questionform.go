package panels

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"golang.org/x/text/width"

	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/task"
	"tangram-workbench/widgets"
)

// QuestionForm shows a question as a person answers it: the picture, the text, and a button for each option or a field
// for a number. It calls said with the answer, written as the right one is. Focus is the field, or nil.
func QuestionForm(q task.Quiz, said func(string)) (content fyne.CanvasObject, focus fyne.Focusable) {
	return QuestionFormIn(texts.For(texts.English, nil), q, said)
}

// QuestionFormIn is QuestionForm with its labels from a study's catalogue.
func QuestionFormIn(words texts.Catalogue, q task.Quiz, said func(string)) (fyne.CanvasObject, fyne.Focusable) {
	var focus fyne.Focusable
	text := ui.Note(q.Text)
	text.SizeName = theme.SizeNameSubHeadingText
	controls := container.NewVBox()
	if q.Form == task.Letter && q.Context != "" { // a polygon's context only casts a model in a role
		controls.Add(ui.Note(q.Context))
	}
	controls.Add(text)

	switch {
	case q.Form == task.Count:
		row, field := countField(words, said)
		controls.Add(row)
		focus = field
	case q.Form == task.Letter && !q.Pictorial:
		for i, letter := range q.Answers() {
			button := container.NewVBox(ui.AtLeast(56, answerButton(letter, said)))
			controls.Add(container.NewBorder(nil, nil, button, nil, ui.Note(q.Options[i])))
		}
	default:
		row := container.NewGridWithRows(1)
		for _, answer := range q.Answers() {
			row.Add(answerButton(answer, said))
		}
		controls.Add(row)
	}
	return container.NewBorder(nil, controls, nil, nil, picture(q.Image)), focus
}

func answerButton(answer string, said func(string)) *widget.Button {
	return widget.NewButton(answer, func() { said(answer) })
}

func countField(words texts.Catalogue, said func(string)) (row fyne.CanvasObject, field *widget.Entry) {
	field = &widget.Entry{PlaceHolder: words.Say("quiz.count_hint")}
	problem := &widget.Label{Importance: widget.DangerImportance}
	submit := func() {
		n, err := strconv.ParseUint(width.Narrow.String(strings.TrimSpace(field.Text)), 10, 31)
		if err != nil {
			problem.SetText(words.Say("questions.no_whole_number"))
			return
		}
		said(strconv.FormatUint(n, 10))
	}

	field.OnSubmitted = func(string) { submit() }
	button := ui.Primary(widget.NewButton(words.Say("submit"), submit))
	return container.NewHBox(ui.AtLeast(180, field), button, problem), field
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

	pixels := geom.Pt(float64(img.Bounds().Dx()), float64(img.Bounds().Dy()))
	stage := widgets.NewStage()
	stage.Lay = func(room geom.Point, _ render.Palette) render.Page {
		scale := min(room.X/pixels.X, room.Y/pixels.Y, 2)
		centre, half := room.Mul(0.5), pixels.Mul(scale/2)
		box := geom.Rect{Min: centre.Sub(half), Max: centre.Add(half)}
		return render.Page{Insets: []render.Inset{{Box: box, Picture: img}}}
	}
	return stage
}
