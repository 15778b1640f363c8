package render

import (
	"image"
	"math/bits"
	"sync"

	"tangram-workbench/core/geom"
)

// raster fills polygons on the screen. Its work follows their edges and not the image's area, which
// is what lets nine panels be redrawn in a frame. Each edge adds, to the cells that it crosses, the
// change in coverage there; a sweep along the row then sums the changes.
type raster struct {
	w, h        int
	words       int // of touched, to a row
	changes     []float32
	touched     []uint64 // a bit for each cell with a change
	top, bottom int      // the rows that have any
	brush       brush
}

var rasters = sync.Pool{New: func() any { return new(raster) }}

// resize prepares for an image of this size. It clears nothing, since every sweep leaves the cells empty.
func (r *raster) resize(w, h int) {
	const spare = 3 // cells past the right edge, where a change may land
	r.w, r.h = w, h
	r.words = (w + spare + 63) / 64
	r.top, r.bottom = h, 0

	if n := h * r.words; n > len(r.touched) {
		r.changes = make([]float32, 64*n)
		r.touched = make([]uint64, n)
	}
}

func (r *raster) page() geom.Rect { return geom.Rect{Max: geom.Pt(float64(r.w), float64(r.h))} }

// change notes a stretch of edge within one cell: its height, and how far across the cell it runs.
func (r *raster) change(cell int, height, across float64) {
	pair := r.changes[cell : cell+2]
	pair[0] += float32(height - height*across)
	pair[1] += float32(height * across)
	r.touched[uint(cell)/64] |= 1 << (uint(cell) % 64)
	r.touched[uint(cell+1)/64] |= 1 << (uint(cell+1) % 64)
}

// edge adds an edge whose ends lie within the image, give or take rounding.
func (r *raster) edge(a, b geom.Point) {
	a, b = r.page().Clamp(a), r.page().Clamp(b)
	sign := -1.0 // a clockwise polygon ends at an edge that runs down
	if a.Y > b.Y {
		a, b = b, a
		sign = 1
	}
	if hasHeight := b.Y-a.Y > 1e-6; !hasHeight { // false for NaN too
		return
	}

	slope := (b.X - a.X) / (b.Y - a.Y)
	row := int(a.Y)
	r.top = min(r.top, row)
	for ; a.Y < b.Y; row++ {
		next := b
		if y := float64(row + 1); y < b.Y {
			next = geom.Pt(a.X+(y-a.Y)*slope, y)
		}
		left, right := a.X, next.X
		if left > right {
			left, right = right, left
		}
		height := sign * (next.Y - a.Y)

		// The cells that the edge crosses in this row share its height.
		start := row * r.words * 64
		x := int(left)
		if right > float64(x+1) {
			perCell := height / (right - left)
			for ; float64(x+1) < right; x++ {
				r.change(start+x, perCell*(float64(x+1)-left), (left-float64(x)+1)/2)
				left = float64(x + 1)
			}
			height = perCell * (right - left)
		}
		r.change(start+x, height, (left+right)/2-float64(x))
		a = next
	}
	r.bottom = max(r.bottom, row)
}

// fill paints the union of some polygons.
func (r *raster) fill(img *image.RGBA, polygons []geom.Polygon, b *brush) {
	for _, p := range polygons {
		p = clipToPage(p, r.page()).Clockwise()
		for i := range p {
			r.edge(p[i], p[(i+1)%len(p)])
		}
	}

	for row := r.top; row < r.bottom; row++ {
		r.sweep(img, row, b)
	}

	clear(r.touched[min(r.top, r.bottom)*r.words : r.bottom*r.words])
	r.top, r.bottom = r.h, 0
}

// sweep paints a row from one touched cell to the next, and takes the changes out of them.
func (r *raster) sweep(img *image.RGBA, row int, b *brush) {
	const faintest = 0.004 // about one level in 256
	pixels := img.Pix[row*img.Stride:][:4*r.w]
	changes := r.changes[row*r.words*64:][:r.words*64]

	var cover float32
	from := 0
	for word, set := range r.touched[row*r.words:][:r.words] {
		for ; set != 0; set &= set - 1 { // each set bit, the lowest first
			x := word*64 + bits.TrailingZeros64(set)
			if cover > faintest && from < r.w {
				b.paint(pixels[4*from:4*min(x, r.w)], from, row, min(uint32(cover*256+0.5), 256))
			}
			cover += changes[x]
			changes[x] = 0
			from = x
		}
	}
}
