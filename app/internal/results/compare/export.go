package compare

import (
	"cmp"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
	"slices"
	"sort"
	"strings"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
)

// Formats returns the extensions that Write takes.
func Formats() []string { return append(render.Formats(), ".gif") }

// Write saves a view in the format of the extension, in the light colours whatever the window's. A GIF plays the timeline.
// The page is less high than the size if the panels would leave a blank band.
func (e *Comparison) Write(w io.Writer, extension string, v View, size geom.Point) error {
	size.Y -= e.Page(v, size).unused
	if v.Palette = render.Light(); !strings.EqualFold(extension, ".gif") {
		return e.Page(v, size).Write(w, extension, 2)
	}
	if !e.Moves() || v.Mode == Density {
		return errors.New("nothing moves here: a GIF needs a refined answer or a person's attempt, in panels or on one board")
	}
	const frames, each, last = 50, 12, 250 // the delays are in hundredths of a second
	animation, times := &gif.GIF{}, e.Times()
	v.At = 1
	colours, nearest := commonColours(e.Page(v, size).Image(1)), map[color.RGBA]uint8{}
	for i, shown := 0, -1; i <= frames; i++ {
		v.At = float64(i) / frames
		changes := sort.SearchFloat64s(times, v.At+1e-9)
		if changes == shown {
			animation.Delay[len(animation.Delay)-1] += each
			continue
		}
		img := e.Page(v, size).Image(1)
		frame := image.NewPaletted(img.Rect, colours)
		for k := range frame.Pix {
			c := color.RGBA{img.Pix[4*k], img.Pix[4*k+1], img.Pix[4*k+2], 255}
			index, known := nearest[c]
			if !known {
				index = uint8(colours.Index(c))
				nearest[c] = index
			}
			frame.Pix[k] = index
		}
		animation.Image, animation.Delay, shown = append(animation.Image, frame), append(animation.Delay, each), changes
	}
	animation.Delay[len(animation.Delay)-1] = last
	return gif.EncodeAll(w, animation)
}

// commonColours keeps an image's own flat colours exact, and has a coarse cube for those that come and go.
func commonColours(img *image.RGBA) (colours color.Palette) {
	counts := map[uint32]int{}
	for pixel := range slices.Chunk(img.Pix, 4) {
		counts[binary.BigEndian.Uint32(pixel)]++
	}
	for i := range 125 {
		colours = append(colours, color.RGBA{uint8(i % 5 * 255 / 4), uint8(i / 5 % 5 * 255 / 4), uint8(i / 25 * 255 / 4), 255})
	}
	own := slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for _, c := range own[:min(len(own), 256-len(colours))] {
		colours = append(colours, color.RGBA{uint8(c >> 24), uint8(c >> 16), uint8(c >> 8), 255})
	}
	return colours
}
