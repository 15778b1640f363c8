package render_test

import (
	"hash/crc32"
	"image/color"
	"testing"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

func TestAStimulussLabelsKeepTheirPixels(t *testing.T) {
	label := render.Text{At: geom.Pt(3, 20), Text: "ABCD -0.123456789", Size: 24, Colour: color.NRGBA{A: 255}}
	label.Stimulus = true
	page := render.Page{Size: geom.Pt(260, 40), Ground: color.NRGBA{R: 255, G: 255, B: 255, A: 255}}
	page.Texts = []render.Text{label}

	if got := crc32.ChecksumIEEE(page.Image(1).Pix); got != 0x8306c4a9 {
		t.Errorf("the pixels' checksum is %#x", got)
	}
}
