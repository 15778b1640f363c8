package render_test

import (
	"bytes"
	"image"
	"image/png"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"tangram-workbench/core/render"
)

func TestPNGDecodesToTheSamePixels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		img := image.NewGray(image.Rect(0, 0, rapid.IntRange(1, 900).Draw(t, "width"), rapid.IntRange(1, 4).Draw(t, "height")))
		for rest := img.Pix; len(rest) > 0; {
			rest = rest[copy(rest, bytes.Repeat([]byte{rapid.Byte().Draw(t, "grey")}, rapid.IntRange(1, 600).Draw(t, "run"))):]
		}
		if got, err := png.Decode(bytes.NewReader(render.PNG(img))); err != nil || !reflect.DeepEqual(got, img) {
			t.Fatal(err)
		}
	})
}
