package render

import (
	"image"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"tangram-workbench/core/geom"
)

var stimulusFont = sync.OnceValue(func() *sfnt.Font {
	parsed, _ := sfnt.Parse(gobold.TTF) // the font comes with the program
	return parsed
})

// drawStimulus must never change by a pixel: results are comparable only while respondents see the same images.
func (t Text) drawStimulus(img *image.RGBA, scale float64) {
	face, err := opentype.NewFace(stimulusFont(), &opentype.FaceOptions{Size: t.Size * scale, DPI: 72})
	if err != nil { // only a size of 0 fails
		return
	}

	dot := pixelAt(t.At.Add(geom.Pt(0, 0.35*t.Size)), scale)
	drawer := font.Drawer{Dst: img, Src: image.NewUniform(t.Colour), Face: face, Dot: fixed.P(dot.X, dot.Y)}
	drawer.DrawString(t.Text)
}
