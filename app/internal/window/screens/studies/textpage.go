package studies

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/window/ui"
)

func largeText(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord, SizeName: theme.SizeNameSubHeadingText}
}

// textForm is what can be filled in on a page of text.
type textForm struct {
	// act gathers the ticks, the replies and the card's width.
	act  study.Act
	rows []formRow
}

// formRow is a statement or a question, with the place for a remark about it.
type formRow struct {
	mark   mark
	remark *widget.Label
	// input takes the keyboard when the row is marked, if it is set.
	input fyne.Focusable
}

// showText shows a page's text in a readable column, with what it asks and its buttons below.
func (v *view) showText(page study.Page) {
	title := ui.Note(page.Title)
	title.SizeName = theme.SizeNameHeadingText
	title.TextStyle.Bold = true
	body := container.NewVBox(title)
	for paragraph := range strings.SplitSeq(page.Text, "\n") {
		if paragraph != "" {
			body.Add(largeText(paragraph))
		}
	}

	form := newTextForm(page)
	for _, row := range form.rows {
		body.Add(row.mark.content)
	}
	if page.ID.Kind == study.CardPage {
		body.Add(v.cardCheck(&form.act.CardPixels))
	}
	body.Add(container.NewPadded(v.pageButtons(page, form)))

	scroll := container.NewVScroll(container.New(column{}, body))
	v.update = func(page study.Page) {
		for i, row := range form.rows {
			row.markFault(page, i+1 == page.Fault.Row)
		}
		scroll.Refresh()
		if page.Fault.Row > 0 {
			v.reveal(form.rows[page.Fault.Row-1], scroll)
		}
	}
	v.show(scroll, nil)
}

func (v *view) pageButtons(page study.Page, form *textForm) fyne.CanvasObject {
	buttons := container.NewHBox()
	for i, b := range page.Buttons {
		button := widget.NewButton(b.Label, func() {
			act := form.act
			act.Kind = b.Act
			act.Setup = v.setup()
			v.send(page.ID, act)
		})
		if i == 0 {
			button.Importance = widget.HighImportance
		}
		buttons.Add(ui.AtLeast(120, button))
	}
	return buttons
}

func (v *view) reveal(row formRow, scroll *container.Scroll) {
	top := row.mark.content.Position().Y + columnTop
	bottom := top + row.mark.content.Size().Height
	if top < scroll.Offset.Y || bottom > scroll.Offset.Y+scroll.Size().Height {
		scroll.ScrollToOffset(fyne.NewPos(0, top-columnTop))
	}
	if row.input != nil {
		v.FocusSoon(row.input)
	}
}

func (r formRow) markFault(page study.Page, isMarked bool) {
	r.remark.SetText(page.Remark)
	ui.SetVisible(r.remark, isMarked)
	r.mark.set(isMarked)
}

func newTextForm(page study.Page) *textForm {
	f := &textForm{}
	f.act.Ticked = make([]bool, len(page.Ticks))
	for i, statement := range page.Ticks {
		check := widget.NewCheck("", func(on bool) {
			f.act.Ticked[i] = on
			f.rows[i].markFault(study.Page{}, false)
		})
		f.add(check, container.NewBorder(nil, nil, check, nil, newTappableText(statement, check)))
	}

	f.act.Replies = make([]string, len(page.Questions))
	for i, q := range page.Questions {
		text := q.Text
		if q.Required && page.ID.Kind != study.ComprehensionPage {
			text += " *"
		}
		field, input := replyField(q, func(reply string) {
			f.act.Replies[i] = reply
			if row := f.rows[len(page.Ticks)+i]; row.remark.Visible() {
				row.markFault(study.Page{}, false)
			}
		})
		f.add(input, largeText(text), field)
	}
	return f
}

func (f *textForm) add(input fyne.Focusable, parts ...fyne.CanvasObject) {
	remark := ui.Problem("")
	remark.Hide()

	content := container.New(layout.NewCustomPaddedVBoxLayout(0), append(parts, remark)...)
	f.rows = append(f.rows, formRow{mark: newMark(content), remark: remark, input: input})
}

// tappableText is the label of a tick box. Unlike the box's own, it wraps.
type tappableText struct {
	widget.Label
	check *widget.Check
}

func newTappableText(text string, check *widget.Check) *tappableText {
	t := &tappableText{check: check}
	t.Text = text
	t.Wrapping = fyne.TextWrapWord
	t.SizeName = theme.SizeNameSubHeadingText
	t.ExtendBaseWidget(t)
	return t
}

// Tapped implements fyne.Tappable.
func (t *tappableText) Tapped(*fyne.PointEvent) { t.check.SetChecked(!t.check.Checked) }

func replyField(q study.Question, changed func(string)) (fyne.CanvasObject, fyne.Focusable) {
	switch q.Type {
	case study.ChoiceQuestion:
		return choiceField(q.Options, changed), nil
	case study.LikertQuestion:
		return likertField(q, changed), nil
	}

	entry := widget.NewEntry()
	entry.OnChanged = changed
	if q.Type == study.NumberQuestion {
		return container.NewHBox(ui.AtLeast(140, entry)), entry
	}
	return entry, entry
}

func choiceField(options []string, changed func(string)) fyne.CanvasObject {
	group := &widget.RadioGroup{Options: options, Horizontal: true, OnChanged: changed}
	if group.MinSize().Width < columnWidth {
		return group
	}

	group = &widget.RadioGroup{Options: options, OnChanged: changed}
	if group.MinSize().Width < columnWidth {
		return group
	}
	return wrappingChoice(options, changed)
}

// wrappingChoice is for options that are too long for a line, which Fyne's own would cut off.
func wrappingChoice(options []string, changed func(string)) fyne.CanvasObject {
	rows := container.NewVBox()
	checks := make([]*widget.Check, len(options))
	for i, option := range options {
		checks[i] = widget.NewCheck("", func(on bool) {
			if !on {
				changed("")
				return
			}
			for other, check := range checks {
				if other != i {
					check.SetChecked(false)
				}
			}
			changed(option)
		})
		rows.Add(container.NewBorder(nil, nil, checks[i], nil, newTappableText(option, checks[i])))
	}
	return rows
}

func likertField(q study.Question, changed func(string)) fyne.CanvasObject {
	const gap = "     " // keeps a number nearer to its own circle than to the next
	namesEachPoint := len(q.Options) == q.Points
	labels := q.Replies()
	for i := range labels {
		if namesEachPoint {
			labels[i] += "  " + q.PointLabel(i+1)
		} else {
			labels[i] += gap
		}
	}

	scale := choiceField(labels, func(label string) {
		point, _, _ := strings.Cut(label, " ")
		changed(point)
	})
	if namesEachPoint {
		return scale
	}
	ends := container.NewBorder(nil, nil, widget.NewLabel(q.PointLabel(1)), widget.NewLabel(q.PointLabel(q.Points)))
	return container.NewHBox(container.New(layout.NewCustomPaddedVBoxLayout(0), scale, ends))
}

// cardCheck draws a bank card whose width a slider sets, and keeps that width in pixels.
func (v *view) cardCheck(pixels *float64) fyne.CanvasObject {
	const narrowest, usual, widest, heightOverWidth = 150, 330, 640, 53.98 / study.CardWidth
	card := &canvas.Rectangle{FillColor: theme.Color(theme.ColorNamePrimary), CornerRadius: 12}
	slider := widget.NewSlider(narrowest, widest)
	slider.OnChanged = func(width float64) {
		*pixels = width * v.scale()
		card.Resize(fyne.NewSize(float32(width), float32(width*heightOverWidth)))
	}
	slider.SetValue(usual)

	room := &canvas.Rectangle{}
	room.SetMinSize(fyne.NewSize(widest, widest*heightOverWidth))
	return container.NewVBox(slider, container.NewStack(room, container.NewWithoutLayout(card)))
}

// column centres one object at a width that is comfortable to read.
type column struct{}

const columnWidth, columnTop = 820, 40

func (column) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return objects[0].MinSize().AddWidthHeight(0, columnTop)
}

func (column) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	width := min(size.Width, columnWidth)
	objects[0].Resize(fyne.NewSize(width, size.Height-columnTop))
	objects[0].Move(fyne.NewPos((size.Width-width)/2, columnTop))
}
