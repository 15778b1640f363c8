package studies

import (
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

// typingForm is the fields of a page on which pieces are typed.
type typingForm struct {
	*view
	page   study.PageID
	fields []typedField
	// marked is the field that the page's remark is about.
	marked study.Fault
}

type typedField struct {
	at    study.Fault
	input fyne.Focusable
	mark  mark
}

// typingArea shows a model's own image, with a field for each number. Only a lesson shows what they make.
func (v *view) typingArea(page study.Page) workArea {
	form := &typingForm{view: v, page: page.ID}
	facts := container.NewVBox()
	for _, fact := range page.Form.Facts {
		facts.Add(ui.Note(fact))
	}
	rows := container.New(layout.NewFormLayout())
	for i, row := range page.Form.Rows {
		rows.Add(pieceLabel(row))
		rows.Add(form.boxes(i+1, row))
	}

	picture, follow := v.typingPicture(page)
	side := container.New(factsOverRows{}, container.NewVScroll(facts), rows)
	return workArea{
		content: container.New(pictureAndForm{v}, picture, side),
		focus:   form.fields[0].input,
		answer:  func() edit.Board { return nil },
		update: func(page study.Page) {
			follow(page.Form.Guide)
			form.markFault(page.Fault)
		},
	}
}

// factsOverRows centres both if they fit. If not, the facts scroll, and every field stays on show.
type factsOverRows struct{}

func (factsOverRows) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (factsOverRows) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	facts, rows := objects[0].(*container.Scroll), objects[1]
	facts.Content.Resize(fyne.NewSize(size.Width, facts.Content.Size().Height)) // wraps the text
	rowsHeight := rows.MinSize().Height
	factsHeight := min(facts.Content.MinSize().Height, size.Height-rowsHeight)

	top := (size.Height - factsHeight - rowsHeight) / 2
	put(facts, fyne.NewPos(0, top), fyne.NewSize(size.Width, factsHeight))
	put(rows, fyne.NewPos(0, top+factsHeight), fyne.NewSize(size.Width, rowsHeight))
}

func (f *typingForm) boxes(piece int, row study.Row) fyne.CanvasObject {
	boxes := container.NewHBox()
	for _, box := range row.Boxes {
		boxes.Add(f.box(study.Fault{Row: piece, Field: box.Field}, box))
	}
	return boxes
}

func pieceLabel(row study.Row) fyne.CanvasObject {
	words := container.New(layout.NewCustomPaddedVBoxLayout(0), layout.NewSpacer())
	words.Add(canvas.NewText(row.Name, theme.Color(theme.ColorNameForeground)))
	if row.Given != "" {
		given := canvas.NewText(row.Given, theme.Color(theme.ColorNameForeground))
		given.TextSize = theme.TextSize() - 2
		words.Add(given)
	}
	words.Add(layout.NewSpacer())

	return container.NewHBox(shapeIcon(row), words, ui.AtLeast(12, layout.NewSpacer()))
}

// shapeIcon shows a piece at angle 0. All the pieces are drawn to one scale.
func shapeIcon(row study.Row) fyne.CanvasObject {
	icon := widgets.NewPicture(fyne.NewSquareSize(46))
	icon.ShowCanvas(func(colours render.Palette) render.Scene {
		if row.Shape == nil {
			return nil
		}
		shape := row.Shape.Transform(geom.Scaling(4.2))
		centring := geom.Translation(tangram.Canvas().Centre().Sub(geom.Bounds(shape).Centre()))
		return render.Scene{{Polygons: geom.Region{shape.Transform(centring)}, Style: colours.Piece(row.Kind)}}
	})
	return icon
}

func (f *typingForm) box(at study.Fault, box study.Box) fyne.CanvasObject {
	typed := func(text string) {
		f.send(f.page, study.Act{Kind: study.ActType, Piece: at.Row, Field: at.Field, Text: text})
	}

	if box.Field == study.FieldFlip {
		check := &widget.Check{Text: box.Label, Checked: box.Text == study.Ticked}
		check.OnChanged = func(on bool) { typed(strconv.FormatBool(on)) }
		f.fields = append(f.fields, typedField{at: at, input: check, mark: newMark(check)})
		return container.NewCenter(f.fields[len(f.fields)-1].mark.content)
	}

	entry := ui.Entry(box.Text)
	entry.OnSubmitted = func(string) { f.Window.Canvas().FocusNext() }
	entry.OnChanged = func(text string) {
		if letters := []rune(text); len(letters) > study.LongestTyped {
			entry.SetText(string(letters[:study.LongestTyped]))
			return
		}
		typed(text)
	}

	field := typedField{at: at, input: entry, mark: newMark(ui.AtLeast(66, entry))}
	f.fields = append(f.fields, field)
	label := canvas.NewText(box.Label, theme.Color(theme.ColorNameForeground))
	return container.NewHBox(label, container.NewCenter(field.mark.content))
}

// markFault frames the field that a remark is about, and gives it the keyboard.
func (f *typingForm) markFault(fault study.Fault) {
	for _, field := range f.fields {
		if fault != f.marked {
			field.mark.set(field.at == fault)
		}
		if field.at == fault && f.lastAct == study.ActSubmit {
			f.FocusSoon(field.input)
		}
	}
	f.marked = fault
}

// typingPicture returns a trial's image, or a lesson's guide with the way to redraw it.
func (v *view) typingPicture(page study.Page) (picture fyne.CanvasObject, follow func(*study.Guide)) {
	guide := page.Form.Guide
	if guide == nil {
		image := canvas.NewImageFromResource(fyne.NewStaticResource(page.ImageID+".png", v.session.Image()))
		edge := &canvas.Rectangle{StrokeColor: theme.Color(theme.ColorNameInputBorder), StrokeWidth: 1}
		return container.NewStack(image, edge), func(*study.Guide) {}
	}

	stage := widgets.NewStage()
	stage.Lay = func(room geom.Point, colours render.Palette) render.Page { return guidePage(guide, room.X, colours) }
	return stage, func(changed *study.Guide) {
		guide = changed
		stage.Refresh()
	}
}

// guidePage draws a lesson's target on a numbered grid, under the outline of what has been typed.
func guidePage(guide *study.Guide, side float64, colours render.Palette) render.Page {
	const textSize = 14
	unit := side / tangram.Side
	page := render.Page{Size: geom.Pt(side, side)}
	label := func(text string, at geom.Point) {
		page.Texts = append(page.Texts, render.Text{At: at, Text: text, Size: textSize, Colour: colours.Text})
	}

	var grid geom.Region
	for n := 1.0; n < tangram.Side; n++ {
		grid = append(grid, geom.Polygon{geom.Pt(n, 0), geom.Pt(n, tangram.Side)})
		grid = append(grid, geom.Polygon{geom.Pt(0, n), geom.Pt(tangram.Side, n)})
		label(strconv.Itoa(int(n)), geom.Pt(n*unit+3, 11))
		label(strconv.Itoa(int(n)), geom.Pt(4, n*unit-9))
	}
	label("0", geom.Pt(4, 11))
	label("x", geom.Pt(side-14, 11))
	label("y", geom.Pt(4, side-13))

	gridColour := colours.Faint
	gridColour.A = 110
	scene := append(colours.Target(geom.Region{guide.Target}),
		render.Layer{Polygons: grid, Style: render.Style{Stroke: gridColour, Width: 1}},
		render.Layer{Polygons: geom.Region{render.Disc(guide.Middle, 0.08, 16)}, Style: render.Style{Fill: colours.Paper}},
	)
	if guide.Typed != nil {
		scene = append(scene, render.Layer{Polygons: geom.Region{guide.Typed}, Style: colours.Ghost(0, true)})
	}
	page.Insets = []render.Inset{{Box: geom.Rect{Max: page.Size}, View: geom.Scaling(unit), Scene: scene}}
	return page
}
