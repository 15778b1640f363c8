package render

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"math/bits"
	"sync"

	"tangram-workbench/core/geom"
)

// raster fills polygons on the screen. Its work follows their edges and not the image's area, which
// is what lets nine panels be redrawn in a frame. Each edge adds, to the cells that it crosses, the
// change in coverage there; a sweep along the row then sums the changes.
type raster struct {
	w, h, words int
	changes     []float32
	touched     []uint64 // a bit for each cell with a change
	top, bottom int
}

var rasters = sync.Pool{New: func() any { return new(raster) }}

// resize relies on every sweep leaving the cells empty.
func (r *raster) resize(w, h int) {
	r.w, r.h, r.words, r.top, r.bottom = w, h, (w+2+63)/64, h, 0
	if n := h * r.words; n > len(r.touched) {
		r.changes, r.touched = make([]float32, 64*n), make([]uint64, n)
	}
}

func (r *raster) change(row, x int, by float64) {
	i := row*r.words*64 + x
	r.changes[i] += float32(by)
	r.touched[i/64] |= 1 << (i % 64)
}

// edge takes points within the image.
func (r *raster) edge(a, b geom.Point) {
	sign := -1.0
	if a.Y > b.Y {
		a, b, sign = b, a, 1
	}
	if !(a.Y < b.Y) {
		return
	}
	slope, first, last := (b.X-a.X)/(b.Y-a.Y), max(0, int(a.Y)), min(r.h, int(math.Ceil(b.Y)))
	r.top, r.bottom = min(r.top, first), max(r.bottom, last)
	for row := first; row < last; row++ {
		from, to := max(a.Y, float64(row)), min(b.Y, float64(row+1))
		left, right := a.X+(from-a.Y)*slope, a.X+(to-a.Y)*slope
		if left > right {
			left, right = right, left
		}
		left, right = min(max(left, 0), float64(r.w)), min(max(right, 0), float64(r.w))
		for x, height := int(left), sign*(to-from); x == int(left) || float64(x) < right; x++ {
			start, end, share := max(left, float64(x)), min(right, float64(x+1)), height
			if right-left > 1e-9 {
				share *= (end - start) / (right - left)
			} else if x > int(left) {
				break
			}
			beyond := share * ((start+end)/2 - float64(x))
			r.change(row, x, share-beyond)
			r.change(row, x+1, beyond)
		}
	}
}

// fill paints the union of some polygons.
func (r *raster) fill(img *image.RGBA, polygons []geom.Polygon, b brush) {
	page := geom.Rect{Max: geom.Pt(float64(r.w), float64(r.h))}
	for _, p := range polygons {
		p = within(p, page).Clockwise()
		for i := range p {
			r.edge(p[i], p[(i+1)%len(p)])
		}
	}
	for row := r.top; row < r.bottom; row++ {
		pixels, from := img.Pix[row*img.Stride:][:4*r.w], 0
		var cover float32
		for word := range r.words {
			set := &r.touched[row*r.words+word]
			for ; *set != 0; *set &= *set - 1 {
				x := word*64 + bits.TrailingZeros64(*set)
				if end := min(x, r.w); cover > 0.004 && from < end {
					b.paint(pixels[4*from:4*end], from, row, min(cover, 1))
				}
				cell := &r.changes[row*r.words*64+x]
				cover, *cell, from = cover+*cell, 0, x
			}
		}
	}
	r.top, r.bottom = r.h, 0
}

// brush is a colour, plain or in stripes.
type brush struct {
	color.NRGBA
	// stripes has the coverage across one period, and perX and perY are the periods to a pixel.
	stripes    *[64]uint8
	perX, perY float64
}

func hatching(c color.NRGBA, angle, width, spacing float64) brush {
	across := geom.Pt(0, 1/spacing).Rotate(angle)
	b := brush{c, new([64]uint8), across.X, across.Y}
	for i := range b.stripes {
		fromMiddle := math.Abs(math.Remainder(float64(i)/64*spacing-width/2, spacing))
		b.stripes[i] = uint8(255 * min(max(width/2+0.5-fromMiddle, 0), 1))
	}
	return b
}

func (b brush) paint(pixels []uint8, x, y int, cover float32) {
	alpha, solid := uint32(float32(b.A)*cover*256/255+0.5), uint32(b.R)|uint32(b.G)<<8|uint32(b.B)<<16|0xff<<24
	switch {
	case b.stripes != nil:
		phase, step := uint32(int64((b.perX*float64(x)+b.perY*float64(y))*(1<<32))), uint32(int64(b.perX*(1<<32)))
		for ; len(pixels) >= 4; pixels, phase = pixels[4:], phase+step {
			if a := alpha * uint32(b.stripes[phase>>26]) / 255; a > 0 {
				blend(pixels, solid, a)
			}
		}
	case alpha == 256:
		binary.LittleEndian.PutUint32(pixels, solid)
		for done := 4; done < len(pixels); done *= 2 {
			copy(pixels[done:], pixels[:done])
		}
	default:
		for ; len(pixels) >= 4; pixels = pixels[4:] {
			blend(pixels, solid, alpha)
		}
	}
}

// blend mixes two channels at a time. Alpha runs to 256.
func blend(pixel []uint8, over, alpha uint32) {
	const alternate, half = 0x00ff00ff, 0x00800080
	under := binary.LittleEndian.Uint32(pixel)
	even := (over&alternate*alpha + under&alternate*(256-alpha) + half) >> 8 & alternate
	odd := (over>>8&alternate*alpha + under>>8&alternate*(256-alpha) + half) &^ alternate
	binary.LittleEndian.PutUint32(pixel, even|odd)
}
