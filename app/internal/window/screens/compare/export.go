package compare

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/widgets"
)

const figureSizeKey, figureFormatKey = "figure size", "figure format"

// figure is what the export dialog previews and saves: a view of an item, or a contact sheet.
type figure interface {
	// formats returns the extensions that it can be saved with.
	formats() []string
	page(compare.Size) (render.Page, error)
	// pixelScale returns how many pixels a file has to each of the page's, or 0 if the format has no pixels.
	pixelScale(size compare.Size, extension string) float64
	// write is called off the UI thread.
	write(w io.Writer, extension string, size compare.Size) error
}

// exportDialog shows a figure as it will be saved, and asks for its size, format and place.
type exportDialog struct {
	*ui.Host
	figure figure
	size   compare.Size
	// page is the figure at that size. If there is none, problem says why.
	page    render.Page
	problem *widget.Label

	to      *ui.Destination
	format  *ui.FormatChoice
	preview *widgets.Stage
	// measures says how large the file's picture will be.
	measures *widget.Label
	confirm  *widget.Button
}

// newExportDialog starts from the size and format of the last figure, and offers stem as the file's name.
func newExportDialog(host *ui.Host, f figure, stem string) *exportDialog {
	size, err := compare.ParseSize(ui.Recall(host, figureSizeKey, ""))
	if err != nil {
		size = compare.TwoColumns
	}
	extension := ui.Recall(host, figureFormatKey, "")
	if !slices.Contains(f.formats(), extension) {
		extension = ".pdf"
	}

	d := &exportDialog{Host: host, figure: f, size: size, to: host.NewDestination(stem + extension)}
	d.format = d.to.OfferFormats(f.formats()...)
	d.format.OnChanged = d.redraw
	d.problem = ui.Problem("")
	d.preview = widgets.NewStage()
	d.preview.Lay = func(room geom.Point, _ render.Palette) render.Page { return asPaperIn(room, d.page) }
	d.measures = ui.Small(ui.OneLine(""))
	d.measures.Alignment = fyne.TextAlignCenter
	return d
}

// show opens the dialog with the figure's own controls: a field below the preview, and any choices beside it.
func (d *exportDialog) show(title string, field *widget.FormItem, choices ...fyne.CanvasObject) {
	side := container.NewVBox(ui.Heading("Size"), d.sizeChoice())
	side.Objects = append(side.Objects, choices...)
	form := widget.NewForm(field, d.format.Item, d.to.Item)
	picture := container.NewBorder(nil, d.measures, nil, nil, d.preview, d.problem)
	content := container.NewBorder(nil, form, nil, container.NewVScroll(side), picture)

	room := d.Window.Canvas().Size().SubtractWidthHeight(40, 40).Min(fyne.NewSize(1200, 800))
	d.confirm = d.Ask(title, "Save", content, room, d.save)
	d.to.Field.OnSubmitted = func(string) { ui.Press(d.confirm) }
	d.clicked()
}

func (d *exportDialog) sizeChoice() fyne.CanvasObject {
	var labels []string
	for _, size := range compare.Sizes() {
		labels = append(labels, size.Label)
	}

	return &widget.RadioGroup{Options: labels, Selected: d.size.Label, Required: true, OnChanged: func(label string) {
		d.size = compare.Sizes()[slices.Index(labels, label)]
		d.clicked()
	}}
}

// clicked hands the keyboard back to the name, so that Enter saves.
func (d *exportDialog) clicked() {
	d.redraw()
	d.Window.Canvas().Focus(d.to.Field)
}

func (d *exportDialog) redraw() {
	page, err := d.figure.page(d.size)
	ui.SetEnabled(err == nil, d.confirm)
	ui.SetVisible(d.preview, err == nil)
	if err != nil {
		ui.ShowText(d.problem, "No figure: "+err.Error()+".")
		d.measures.SetText("")
		return
	}

	d.page = page
	d.problem.Hide()
	d.preview.Refresh()
	d.measures.SetText(d.measuresOf(page.Size))
}

func (d *exportDialog) measuresOf(page geom.Point) string {
	const mmPerPixel = 25.4 / 96

	if scale := d.figure.pixelScale(d.size, d.format.Extension()); scale > 0 {
		return fmt.Sprintf("%.0f × %.0f pixels", page.X*scale, page.Y*scale)
	}
	return fmt.Sprintf("%.0f × %.0f mm", page.X*mmPerPixel, page.Y*mmPerPixel)
}

// asPaperIn returns a page as a sheet of paper, as large as fits in the middle of a room.
func asPaperIn(room geom.Point, page render.Page) render.Page {
	const margin = 4

	if page.Size == (geom.Point{}) {
		return render.Page{Size: room}
	}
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

func (d *exportDialog) save() error {
	typed := d.format.TypedExtension()
	if slices.Contains(compare.Formats(), typed) && !slices.Contains(d.figure.formats(), typed) {
		return compare.ErrNothingMoves
	}
	path, err := d.format.Take()
	if err != nil {
		return err
	}

	extension := d.format.Extension()
	ui.Remember(d.Host, figureSizeKey, d.size.Name)
	ui.Remember(d.Host, figureFormatKey, extension)
	d.WriteFile(path, func(w io.Writer) error { return d.figure.write(w, extension, d.size) })
	return nil
}
