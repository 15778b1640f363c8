package panels

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/window/ui"
)

// Swatch is a dot in a respondent's colour, to stand beside its name.
type Swatch struct {
	Content fyne.CanvasObject
	dot     *canvas.Rectangle
}

// NewSwatch returns a swatch.
func NewSwatch(colour color.Color) Swatch {
	const size = 14
	dot := &canvas.Rectangle{FillColor: colour, CornerRadius: size / 2}
	dot.SetMinSize(fyne.NewSquareSize(size))
	return Swatch{Content: container.NewCenter(container.NewPadded(dot)), dot: dot}
}

// SetColour changes the colour.
func (s Swatch) SetColour(colour color.Color) {
	s.dot.FillColor = colour
	s.dot.Refresh()
}

// EditLook asks for a respondent's name and colour, and hands the choice to save.
func EditLook(host *ui.Host, names results.Names, who answers.Respondent, save func(results.Look) error) {
	chosen, usual := names.Chosen(who), names.Default(who)
	name := ui.Entry(chosen.Name)
	name.PlaceHolder = usual.Name

	var offered []string
	for _, c := range results.Colours() {
		offered = append(offered, c.Name)
	}
	swatch := NewSwatch(names.Of(who).Colour.NRGBA())
	colour := widget.NewSelectEntry(offered)
	colour.PlaceHolder = usual.Colour.String()
	colour.Text = chosen.Colour.String()
	colour.OnChanged = func(text string) {
		typed, err := results.ParseColour(text)
		if err != nil || typed == "" {
			typed = usual.Colour
		}
		swatch.SetColour(typed.NRGBA())
	}

	intro := ui.Note("This is how " + string(who) + " appears on every screen, slide and report. " +
		"An empty field keeps the default.")
	items := []*widget.FormItem{
		widget.NewFormItem("Name", name),
		{
			Text:     "Colour",
			Widget:   container.NewBorder(nil, nil, nil, swatch.Content, colour),
			HintText: "Pick one, or type a code such as #1f6feb.",
		},
	}
	host.Form("Name and colour", "Save", intro, items, func() error {
		return save(results.Look{Name: name.Text, Colour: results.Colour(colour.Text)})
	})
}
