package compare

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/widgets"
)

const figureSizeKey, figureFormatKey = "figure size", "figure format"

// exportDialog saves a view as a figure. It has a copy of the view, so its layers leave the screen's alone.
type exportDialog struct {
	*ui.Host
	comparison *compare.Comparison
	view       compare.View
	size       compare.Size

	to      *ui.Destination
	formats *widget.RadioGroup
	preview *widgets.Stage
	// measures says how large the file's picture will be.
	measures *widget.Label
}

func (v *viewer) export() {
	v.pause()
	d := &exportDialog{Host: v.Host, comparison: v.comparison, view: v.view}
	d.view.Footnote = ""
	d.view.Palette = render.Light()
	d.recall()

	d.preview = widgets.NewStage()
	d.preview.Lay = d.layOut
	d.measures = ui.Small(ui.OneLine(""))
	d.measures.Alignment = fyne.TextAlignCenter
	choices := container.NewVBox(ui.Heading("Size"), d.sizeChoice(), ui.Heading("Layers"), d.layerChoice())
	form := widget.NewForm(
		widget.NewFormItem("Heading", d.headingField()),
		widget.NewFormItem("Format", d.formatChoice()),
		d.to.Item,
	)
	picture := container.NewBorder(nil, d.measures, nil, nil, d.preview)
	content := container.NewBorder(nil, form, nil, container.NewVScroll(choices), picture)

	room := d.Window.Canvas().Size().SubtractWidthHeight(40, 40).Min(fyne.NewSize(1200, 800))
	submit := d.Ask("Export a figure", "Save", content, room, d.save)
	d.to.Field.OnSubmitted = func(string) { submit() }
	d.to.Field.OnChanged = func(string) { d.followName() }
	d.followName()
	d.Window.Canvas().Focus(d.to.Field)
}

// recall starts from the size and format of the last figure.
func (d *exportDialog) recall() {
	size, err := compare.ParseSize(ui.Recall(d.Host, figureSizeKey, ""))
	if err != nil {
		size = compare.TwoColumns
	}
	d.size = size

	extension := ui.Recall(d.Host, figureFormatKey, "")
	if !slices.Contains(d.comparison.FormatsOf(d.view), extension) {
		extension = ".pdf"
	}
	d.to = d.NewDestination(items.Stem(d.comparison.Item.Item) + extension)
}

func (d *exportDialog) headingField() fyne.CanvasObject {
	field := ui.Entry(d.view.Caption)
	field.PlaceHolder = "None"
	field.OnChanged = func(text string) {
		d.view.Caption = text
		d.changed()
	}
	return field
}

func (d *exportDialog) sizeChoice() fyne.CanvasObject {
	var labels []string
	for _, size := range compare.Sizes() {
		labels = append(labels, size.Label)
	}

	return &widget.RadioGroup{Options: labels, Selected: d.size.Label, Required: true, OnChanged: func(label string) {
		d.size = compare.Sizes()[slices.Index(labels, label)]
		d.changed()
	}}
}

func (d *exportDialog) layerChoice() fyne.CanvasObject {
	checks := container.NewVBox()
	for _, layer := range compare.EachLayer() {
		checks.Add(&widget.Check{Text: layer.Label(), Checked: d.view.Layers.Has(layer), OnChanged: func(bool) {
			d.view.Layers = d.view.Layers.Toggled(layer)
			d.changed()
		}})
	}
	return checks
}

func formatName(extension string) string { return strings.ToUpper(strings.TrimPrefix(extension, ".")) }

// formatChoice changes the file's name, whose extension is what decides.
func (d *exportDialog) formatChoice() fyne.CanvasObject {
	d.formats = &widget.RadioGroup{Horizontal: true, Required: true}
	for _, extension := range d.comparison.FormatsOf(d.view) {
		d.formats.Options = append(d.formats.Options, formatName(extension))
	}

	d.formats.OnChanged = func(name string) {
		path := ui.PathOf(d.to.Field)
		if slices.Contains(compare.Formats(), d.extension()) {
			path = strings.TrimSuffix(path, filepath.Ext(path))
		}
		d.to.Field.SetText(path + "." + strings.ToLower(name))
		d.changed()
	}
	return d.formats
}

func (d *exportDialog) extension() string {
	return strings.ToLower(filepath.Ext(ui.PathOf(d.to.Field)))
}

// followName selects the format that was typed.
func (d *exportDialog) followName() {
	name := formatName(d.extension())
	if name == d.formats.Selected || !slices.Contains(d.formats.Options, name) {
		return
	}

	d.formats.Selected = name
	d.formats.Refresh()
	d.describe()
}

// changed hands the keyboard back to the name, so that Enter saves.
func (d *exportDialog) changed() {
	d.preview.Refresh()
	d.describe()
	d.Window.Canvas().Focus(d.to.Field)
}

func (d *exportDialog) describe() {
	const mmPerPixel = 25.4 / 96
	size := d.comparison.Figure(d.view, d.size).Size
	words := fmt.Sprintf("%.0f × %.0f mm", size.X*mmPerPixel, size.Y*mmPerPixel)
	if scale := d.size.PixelScale(d.chosenExtension()); scale > 0 {
		words = fmt.Sprintf("%.0f × %.0f pixels", size.X*scale, size.Y*scale)
	}
	d.measures.SetText(words)
}

func (d *exportDialog) chosenExtension() string { return "." + strings.ToLower(d.formats.Selected) }

func (d *exportDialog) layOut(room geom.Point, _ render.Palette) render.Page {
	return sheetIn(room, d.comparison.Figure(d.view, d.size).Page)
}

// sheetIn returns a page as a sheet of paper, as large as fits in the middle of a room.
func sheetIn(room geom.Point, page render.Page) render.Page {
	const margin = 4
	scale := min((room.X-2*margin)/page.Size.X, (room.Y-2*margin)/page.Size.Y)
	corner := room.Sub(page.Size.Mul(scale)).Mul(0.5)
	place := func(p geom.Point) geom.Point { return corner.Add(p.Mul(scale)) }

	edge := render.Light().Text
	edge.A = 90
	paper := geom.Rect{Min: corner, Max: place(page.Size)}.Grow(2)
	sheet := render.Page{Size: room}
	sheet.Insets = append(sheet.Insets, render.Swatch(paper, render.Style{Fill: page.Ground, Stroke: edge, Width: 1}))

	for _, in := range page.Insets {
		in.Box = geom.Rect{Min: place(in.Box.Min), Max: place(in.Box.Max)}
		in.View = in.View.Then(geom.Scaling(scale))
		in.Pen = cmp.Or(in.Pen, 1) * scale
		sheet.Insets = append(sheet.Insets, in)
	}
	for _, t := range page.Texts {
		t.At = place(t.At)
		t.Size *= scale
		t.Width *= scale * (1 + 1e-9) // a text that just fits must not be cut by rounding
		sheet.Texts = append(sheet.Texts, t)
	}
	return sheet
}

// save adds the chosen format's extension to a name that has none of ours.
func (d *exportDialog) save() error {
	path, extension := d.to.Take(), d.extension()
	if path == "" || os.IsPathSeparator(path[len(path)-1]) {
		return errors.New("give the file a name")
	}
	if !slices.Contains(compare.Formats(), extension) {
		extension = d.chosenExtension()
		path += extension
	}
	if !slices.Contains(d.comparison.FormatsOf(d.view), extension) {
		return compare.ErrNothingMoves
	}

	ui.Remember(d.Host, figureSizeKey, d.size.Name)
	ui.Remember(d.Host, figureFormatKey, extension)
	d.WriteFile(path, func(w io.Writer) error { return d.comparison.WriteFigure(w, extension, d.view, d.size) })
	return nil
}
