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
	brush       brush
}

var rasters = sync.Pool{New: func() any { return new(raster) }}

// resize relies on every sweep leaving the cells empty.
func (r *raster) resize(w, h int) {
	r.w, r.h, r.words, r.top, r.bottom = w, h, (w+3+63)/64, h, 0
	if n := h * r.words; n > len(r.touched) {
		r.changes, r.touched = make([]float32, 64*n), make([]uint64, n)
	}
}

// change notes a stretch of edge within one cell: its height, and how far across the cell it runs.
func (r *raster) change(cell int, height, across float64) {
	pair := r.changes[cell : cell+2]
	pair[0], pair[1] = pair[0]+float32(height-height*across), pair[1]+float32(height*across)
	r.touched[uint(cell)/64] |= 1 << (uint(cell) % 64)
	r.touched[uint(cell+1)/64] |= 1 << (uint(cell+1) % 64)
}

// edge takes points within the image, give or take rounding.
func (r *raster) edge(a, b geom.Point) {
	sign, within := -1.0, geom.Rect{Max: geom.Pt(float64(r.w), float64(r.h))}
	if a, b = within.Clamp(a), within.Clamp(b); a.Y > b.Y {
		a, b, sign = b, a, 1
	}
	if !(b.Y-a.Y > 1e-6) {
		return
	}
	slope, row := (b.X-a.X)/(b.Y-a.Y), int(a.Y)
	for r.top = min(r.top, row); a.Y < b.Y; row++ {
		next := b
		if y := float64(row + 1); y < b.Y {
			next = geom.Pt(a.X+(y-a.Y)*slope, y)
		}
		left, right, height, start := a.X, next.X, sign*(next.Y-a.Y), row*r.words*64
		if a = next; left > right {
			left, right = right, left
		}
		x := int(left)
		if right > float64(x+1) {
			perCell := height / (right - left)
			for ; float64(x+1) < right; left, x = float64(x+1), x+1 {
				r.change(start+x, perCell*(float64(x+1)-left), (left-float64(x)+1)/2)
			}
			height = perCell * (right - left)
		}
		r.change(start+x, height, (left+right)/2-float64(x))
	}
	r.bottom = max(r.bottom, row)
}

// fill paints the union of some polygons.
func (r *raster) fill(img *image.RGBA, polygons []geom.Polygon, b *brush) {
	page := geom.Rect{Max: geom.Pt(float64(r.w), float64(r.h))}
	for _, p := range polygons {
		p = within(p, page).Clockwise()
		for i := range p {
			r.edge(p[i], p[(i+1)%len(p)])
		}
	}
	for row := r.top; row < r.bottom; row++ {
		pixels, changes, from := img.Pix[row*img.Stride:][:4*r.w], r.changes[row*r.words*64:][:r.words*64], 0
		var cover float32
		for word, set := range r.touched[row*r.words:][:r.words] {
			for ; set != 0; set &= set - 1 {
				x := word*64 + bits.TrailingZeros64(set)
				if cover > 0.004 && from < r.w {
					b.paint(pixels[4*from:4*min(x, r.w)], from, row, min(uint32(cover*256+0.5), 256))
				}
				cover, changes[x], from = cover+changes[x], 0, x
			}
		}
	}
	clear(r.touched[min(r.top, r.bottom)*r.words : r.bottom*r.words])
	r.top, r.bottom = r.h, 0
}

// brush is a colour, or a period of stripes. A colour is its bytes in order, with an alpha that runs to 256 apart.
type brush struct {
	period [64]struct{ colour, alpha uint32 }
	// perX and perY are the periods to a pixel, of 2³², and are 0 for a plain colour.
	perX, perY uint32
}

func packed(c color.NRGBA) uint32 { return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | 0xff<<24 }

func (b *brush) plain(c color.NRGBA) *brush {
	b.period[0].colour, b.period[0].alpha, b.perX, b.perY = packed(c), uint32(c.A)*256/255, 0, 0
	return b
}

// hatch lays a style's stripes over its fill, so that both take one sweep.
func (b *brush) hatch(s Style, pen float64) *brush {
	width, spacing := s.Width*pen, hatchSpacing*pen
	across := geom.Pt(0, (1<<32)/spacing).Rotate(s.Hatch)
	b.perX, b.perY = uint32(int64(across.X)), uint32(int64(across.Y))
	for i := range b.period {
		line := float64(s.Stroke.A) / 255 * min(max(width/2+0.5-math.Abs(math.Remainder(float64(i)/64*spacing-width/2, spacing)), 0), 1)
		alpha := line + (1-line)*float64(s.Fill.A)/255
		var mixed [4]uint8
		binary.LittleEndian.PutUint32(mixed[:], packed(s.Fill))
		blend(mixed[:], packed(s.Stroke), uint32(256*line/max(alpha, 1e-9)))
		b.period[i].colour, b.period[i].alpha = binary.LittleEndian.Uint32(mixed[:]), uint32(256*alpha)
	}
	return b
}

func (b *brush) paint(pixels []uint8, x, y int, cover uint32) {
	first := b.period[0]
	switch {
	case b.perX|b.perY != 0:
		for phase := b.perX*uint32(x) + b.perY*uint32(y); len(pixels) >= 4; pixels, phase = pixels[4:], phase+b.perX {
			blend(pixels, b.period[phase>>26].colour, b.period[phase>>26].alpha*cover>>8)
		}
	case first.alpha*cover == 256*256 && len(pixels) > 32:
		binary.LittleEndian.PutUint32(pixels, first.colour)
		for done := 4; done < len(pixels); done *= 2 {
			copy(pixels[done:], pixels[:done])
		}
	default:
		for ; len(pixels) >= 4; pixels = pixels[4:] {
			blend(pixels, first.colour, first.alpha*cover>>8)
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
