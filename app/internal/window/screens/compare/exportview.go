package compare

import (
	"io"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/render"
)

// viewFigure has a copy of the view, so that its heading and layers leave the screen's alone.
type viewFigure struct {
	comparison *compare.Comparison
	view       compare.View
}

func (f *viewFigure) formats() []string { return f.comparison.FormatsOf(f.view) }

func (f *viewFigure) page(size compare.Size) (render.Page, error) {
	return f.comparison.Figure(f.view, size).Page, nil
}

func (*viewFigure) pixelScale(size compare.Size, extension string) float64 {
	return size.PixelScale(extension)
}

func (f *viewFigure) write(w io.Writer, extension string, size compare.Size) error {
	return f.comparison.WriteFigure(w, extension, f.view, size)
}

func (v *viewer) export() {
	v.pause()
	f := &viewFigure{comparison: v.comparison, view: v.view}
	f.view.Footnote = ""
	f.view.Palette = render.Light()
	d := newExportDialog(v.Host, f, items.Stem(v.comparison.Item.Item))

	heading := ui.Entry(f.view.Caption)
	heading.PlaceHolder = "None but the item's name"
	heading.OnChanged = func(text string) {
		f.view.Caption = text
		d.redraw()
	}

	layers := container.NewVBox()
	for _, layer := range compare.EachLayer() {
		layers.Add(&widget.Check{Text: layer.Label(), Checked: f.view.Layers.Has(layer), OnChanged: func(bool) {
			f.view.Layers = f.view.Layers.Toggled(layer)
			d.clicked()
		}})
	}
	d.show("Export a figure", widget.NewFormItem("Heading", heading), ui.Heading("Layers"), layers)
}
