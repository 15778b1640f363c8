package widgets_test

import (
	"image"
	"image/color"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/test"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/widgets"
)

func redInk(img image.Image) (box image.Rectangle) {
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			if r, g, _, _ := img.At(x, y).RGBA(); r > g+0x4000 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func TestAStagesTextLiesWhereAFilesDoes(t *testing.T) {
	test.NewTempApp(t)
	for _, text := range []render.Text{
		{At: geom.Pt(10, 50), Text: "AVAVA Worse than 87% of its 150 answers", Size: 13.3},
		{At: geom.Pt(390, 50), Text: "Élan 通义千问 gy", Size: 31, Bold: true, Right: true},
		{At: geom.Pt(390, 50), Text: "A name that is too long for its room", Size: 20, Right: true, Width: 150},
	} {
		text.Colour = color.NRGBA{R: 255, A: 255}
		page := render.Page{Size: geom.Pt(400, 200), Ground: render.Light().Paper, Texts: []render.Text{text}}
		stage := widgets.NewStage()
		stage.Lay = func(geom.Point, render.Palette) render.Page { return page }

		for _, scale := range []float64{1, 1.5, 2} {
			screen := software.NewCanvas()
			screen.SetPadded(false)
			screen.SetScale(float32(scale))
			screen.SetContent(stage)
			screen.Resize(fyne.NewSize(400, 200))

			got, want := redInk(screen.Capture()), redInk(page.Image(scale))
			if want.Empty() || !got.In(want.Inset(-2)) || !want.In(got.Inset(-2)) {
				t.Errorf("at scale %v, %q is in %v on the screen and in %v in a file", scale, text.Text, got, want)
			}
		}
	}
}
