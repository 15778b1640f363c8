package panels

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/render"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/widgets"
)

// Mark says how far the user has got with a puzzle. A greater one is better.
type Mark int

// The marks.
const (
	Unsolved Mark = iota
	SolvedWithHelp
	Solved
)

// solvedGreen carries white text in either theme.
var solvedGreen = color.NRGBA{R: 0x1b, G: 0x7a, B: 0x3e, A: 0xff}

// thumbnail is a cell of the library.
type thumbnail struct {
	widget.BaseWidget
	row     *ui.MenuRow
	picture *widgets.Picture
	name    *widget.Label

	badge      *fyne.Container
	badgeText  *canvas.Text
	badgeShape *canvas.Rectangle
}

func (l *Library) newThumbnail() fyne.CanvasObject {
	t := &thumbnail{
		picture:    widgets.NewPicture(fyne.NewSize(96, 66)),
		name:       ui.Small(ui.OneLine("")),
		badgeText:  &canvas.Text{TextSize: 10, TextStyle: fyne.TextStyle{Bold: true}},
		badgeShape: &canvas.Rectangle{CornerRadius: 7},
	}
	t.name.Alignment = fyne.TextAlignCenter
	t.badge = container.NewStack(t.badgeShape, container.New(layout.NewCustomPaddedLayout(1, 1, 5, 5), t.badgeText))

	corner := container.NewVBox(container.NewHBox(layout.NewSpacer(), t.badge))
	t.row = l.host.NewMenuRow(container.NewBorder(nil, t.name, nil, nil, container.NewPadded(t.picture, corner)))
	t.ExtendBaseWidget(t)
	return t
}

// CreateRenderer implements fyne.Widget.
func (t *thumbnail) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(t.row) }

func (l *Library) fillThumbnail(i int, cell fyne.CanvasObject) {
	t, entry := cell.(*thumbnail), l.shown[i]
	t.row.OnTapped = func() { l.clicked(i) }
	t.row.Commands = func() []ui.Command { return l.commandsFor(entry) }
	t.name.SetText(entry.Title)

	switch mark := l.markOf(entry); {
	case mark == Solved:
		t.showBadge("solved", color.White, solvedGreen)
	case mark == SolvedWithHelp:
		t.showBadge("helped", theme.Color(theme.ColorNameForeground), theme.Color(theme.ColorNameButton))
	case entry.AwaitsReview():
		t.showBadge("to review", theme.Color(theme.ColorNameWarning), theme.Color(theme.ColorNameButton))
	default:
		t.badge.Hide()
	}

	t.picture.ShowCanvas(func(colours render.Palette) render.Scene { return l.silhouette(entry, colours) })
	t.row.Refresh()
}

func (t *thumbnail) showBadge(text string, ink, ground color.Color) {
	t.badgeText.Text = text
	t.badgeText.Color = ink
	t.badgeShape.FillColor = ground
	t.badge.Show()
}

func (l *Library) silhouette(e store.Entry, colours render.Palette) render.Scene {
	// A blank thumbnail will do; opening the figure reports the error.
	figure, _ := l.host.Store.Current(e.Set, e.Name)
	return colours.Target(tangram.Region(figure.Pieces))[1:] // without the canvas behind it
}
