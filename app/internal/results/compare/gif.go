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
)

const (
	// gifTicks is how many steps the timeline is played in.
	gifTicks = 50
	// These are in hundredths of a second.
	tickDelay = 12
	lastDelay = 250

	gifColours    = 256
	bytesPerPixel = 4
)

// ErrNothingMoves refuses a GIF.
var ErrNothingMoves = errors.New(
	"nothing moves here: a GIF needs a refined answer or a person's attempt, in panels or on one board")

func (c *Comparison) moves(v View) bool { return c.HasTimeline() && v.Mode != Density }

// writeGIF has a frame only for a tick at which an answer has changed.
func (c *Comparison) writeGIF(w io.Writer, v View, layOut func(View) *Page, scale float64) error {
	if !c.moves(v) {
		return ErrNothingMoves
	}
	imageAt := func(at float64) *image.RGBA {
		v.At = at
		return layOut(v).Image(scale)
	}

	palette := newGIFPalette(imageAt(1))
	times := c.changeTimes()
	changesShown := -1
	var animation gif.GIF
	for tick := range gifTicks + 1 {
		at := float64(tick) / gifTicks
		changes := sort.SearchFloat64s(times, at+1e-9)
		if changes == changesShown {
			animation.Delay[len(animation.Delay)-1] += tickDelay
			continue
		}

		animation.Image = append(animation.Image, palette.convert(imageAt(at)))
		animation.Delay = append(animation.Delay, tickDelay)
		changesShown = changes
	}

	animation.Delay[len(animation.Delay)-1] = lastDelay
	return gif.EncodeAll(w, &animation)
}

// gifPalette remembers the nearest of its colours to each that it has met, since the search is slow.
type gifPalette struct {
	colours color.Palette
	nearest map[color.RGBA]uint8
}

// newGIFPalette keeps an image's own flat colours exact, and has a coarse cube for those that come and go.
func newGIFPalette(img *image.RGBA) *gifPalette {
	colours := colourCube()
	colours = append(colours, commonestColours(img, gifColours-len(colours))...)
	return &gifPalette{colours: colours, nearest: map[color.RGBA]uint8{}}
}

func colourCube() color.Palette {
	levels := []uint8{0, 63, 127, 191, 255}
	var cube color.Palette
	for _, blue := range levels {
		for _, green := range levels {
			for _, red := range levels {
				cube = append(cube, color.RGBA{R: red, G: green, B: blue, A: 255})
			}
		}
	}
	return cube
}

func commonestColours(img *image.RGBA, most int) color.Palette {
	counts := map[uint32]int{}
	for pixel := range slices.Chunk(img.Pix, bytesPerPixel) {
		counts[binary.BigEndian.Uint32(pixel)]++
	}
	commonestFirst := func(a, b uint32) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) }
	sorted := slices.SortedFunc(maps.Keys(counts), commonestFirst)

	var colours color.Palette
	for _, rgba := range sorted[:min(len(sorted), most)] {
		colours = append(colours, color.RGBA{R: uint8(rgba >> 24), G: uint8(rgba >> 16), B: uint8(rgba >> 8), A: 255})
	}
	return colours
}

func (p *gifPalette) convert(img *image.RGBA) *image.Paletted {
	frame := image.NewPaletted(img.Rect, p.colours)
	for i := range frame.Pix {
		pixel := img.Pix[bytesPerPixel*i:]
		frame.Pix[i] = p.index(color.RGBA{R: pixel[0], G: pixel[1], B: pixel[2], A: 255})
	}
	return frame
}

func (p *gifPalette) index(c color.RGBA) uint8 {
	index, known := p.nearest[c]
	if !known {
		index = uint8(p.colours.Index(c))
		p.nearest[c] = index
	}
	return index
}
