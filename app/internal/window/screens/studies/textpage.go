package studies

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers/study"
)

func largeText(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord, SizeName: theme.SizeNameSubHeadingText}
}

// showText shows a page's text in a readable column, with its questions and buttons below.
func (v *view) showText(page study.Page) {
	bold := fyne.TextStyle{Bold: true}
	body := container.NewVBox(&widget.Label{Text: page.Title, SizeName: theme.SizeNameHeadingText, TextStyle: bold})
	for paragraph := range strings.SplitSeq(page.Text, "\n") {
		if paragraph != "" {
			body.Add(largeText(paragraph))
		}
	}

	replies := make([]string, len(page.Questions))
	for i, q := range page.Questions {
		body.Add(largeText(q.Text))
		body.Add(replyField(q, func(reply string) { replies[i] = reply }))
	}

	buttons := container.NewHBox()
	for i, b := range page.Buttons {
		button := widget.NewButton(b.Label, func() { v.send(page.ID, study.Act{Kind: b.Act, Replies: replies}) })
		if i == 0 {
			button.Importance = widget.HighImportance
		}
		buttons.Add(button)
	}
	body.Add(container.NewPadded(buttons))

	v.show(container.NewVScroll(container.New(column{}, body)), nil)
}

func replyField(q study.Question, changed func(string)) fyne.CanvasObject {
	if q.Options == nil {
		entry := widget.NewEntry()
		entry.OnChanged = changed
		return entry
	}

	const gap, lineLength = "     ", 80 // in letters
	fitsOneLine := len(strings.Join(q.Options, gap)) < lineLength
	return &widget.RadioGroup{Options: q.Options, Horizontal: fitsOneLine, OnChanged: changed}
}

// column centres one object at a width that is comfortable to read.
type column struct{}

const columnWidth, columnTop = 820, 50

func (column) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return objects[0].MinSize().AddWidthHeight(0, columnTop)
}

func (column) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	width := min(size.Width, columnWidth)
	objects[0].Resize(fyne.NewSize(width, size.Height-columnTop))
	objects[0].Move(fyne.NewPos((size.Width-width)/2, columnTop))
}
