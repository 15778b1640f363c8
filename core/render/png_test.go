package render_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

func TestPNGDecodesToTheSamePixels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(1, 900).Draw(t, "width")
		height := rapid.IntRange(1, 4).Draw(t, "height")
		img := image.NewGray(image.Rect(0, 0, width, height))
		for rest := img.Pix; len(rest) > 0; {
			grey := rapid.Byte().Draw(t, "grey")
			run := bytes.Repeat([]byte{grey}, rapid.IntRange(1, 600).Draw(t, "run"))
			n := copy(rest, run)
			rest = rest[n:]
		}

		got, err := png.Decode(bytes.NewReader(render.PNG(img)))
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(got, img) {
			t.Fatal("the pixels differ")
		}
	})
}

func TestTheScreensCoverageIsTheArea(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		coordinate := rapid.OneOf(rapid.Float64Range(-20, 90), rapid.SampledFrom([]float64{0, 10, 63, 64, 70}))
		var points []geom.Point
		for range 4 {
			points = append(points, geom.Pt(coordinate.Draw(t, "x"), coordinate.Draw(t, "y")))
		}
		shape := geom.Region{geom.Hull(points)}

		img := image.NewRGBA(image.Rect(0, 0, 70, 63))
		render.Scene{{Polygons: shape, Style: render.Style{Fill: color.NRGBA{A: 255}}}}.Draw(img, geom.Scaling(1), 1)

		var drawn float64
		for pixel := range slices.Chunk(img.Pix, 4) {
			drawn += float64(pixel[3]) / 255
		}
		page := geom.Region{geom.Rect{Max: geom.Pt(70, 63)}.Polygon()}
		if want := shape.Intersect(page).Area(); math.Abs(drawn-want) > 1 {
			t.Errorf("%v covers %v pixels, want %v", shape, drawn, want)
		}
	})
}
