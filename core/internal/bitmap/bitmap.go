// Package bitmap samples convex polygons on a square grid, one bit a pixel.
package bitmap

import (
	"bytes"
	"math"
	"math/bits"

	"tangram-workbench/core/geom"
)

// Bitmap is a square of pixels whose side is a multiple of 64.
type Bitmap struct {
	side         int
	stride       int      // words to a row
	words, spare []uint64 // pixel x of a row is bit x%64 of word x/64
	// top and bottom bound the rows that may have a pixel set, and only those are worked on.
	top, bottom int
}

// New returns an empty bitmap.
func New(side int) *Bitmap {
	n := side * side / 64
	return &Bitmap{side: side, stride: side / 64, words: make([]uint64, n), spare: make([]uint64, n)}
}

// Clear unsets every pixel.
func (b *Bitmap) Clear() {
	clear(b.rows())
	b.top, b.bottom = 0, 0
}

func (b *Bitmap) rows() []uint64 { return b.words[b.top*b.stride : b.bottom*b.stride] }

// include adds to the rows that are worked on.
func (b *Bitmap) include(top, bottom int) {
	if b.top < b.bottom {
		top = min(top, b.top)
		bottom = max(bottom, b.bottom)
	}
	b.top = max(top, 0)
	b.bottom = min(max(top, bottom), b.side)
}

// Fill sets each pixel whose centre lies in the region or within 1e-9 of it.
// The bitmap spans [0, extent] on both axes.
func (b *Bitmap) Fill(r geom.Region, extent float64) {
	for _, p := range r {
		if p.Area() > 0 {
			b.fill(p.Clockwise(), float64(b.side)/extent)
		}
	}
}

func (b *Bitmap) fill(p geom.Polygon, scale float64) {
	const reach = 1e-9

	// Each edge bounds a row on one side, at offset + slope*row pixels.
	type edge struct{ offset, slope float64 }
	lefts := make([]edge, 0, 4)
	rights := make([]edge, 0, 4)
	for i := range p {
		n := p.Edge(i).Normal()
		e := edge{offset: ((n.Dot(p[i])+reach)*scale - n.Y/2) / n.X, slope: -n.Y / n.X}
		if n.X > 1e-14 {
			rights = append(rights, e)
		} else if n.X < -1e-14 {
			lefts = append(lefts, e)
		}
	}

	box := geom.Bounds(p).Grow(reach)
	top, bottom := b.span(box.Min.Y*scale, box.Max.Y*scale)
	b.include(top, bottom)
	for row := top; row < bottom; row++ {
		left, right := box.Min.X*scale, box.Max.X*scale
		for _, e := range lefts {
			if x := e.offset + e.slope*float64(row); x > left {
				left = x
			}
		}
		for _, e := range rights {
			if x := e.offset + e.slope*float64(row); x < right {
				right = x
			}
		}
		from, to := b.span(left, right)
		b.set(row, from, to)
	}
}

// span returns the half-open range of the pixels whose centres lie in [lo, hi].
func (b *Bitmap) span(lo, hi float64) (int, int) {
	clamp := func(v float64) int { return min(max(int(v), 0), b.side) } // coordinates are far too small to overflow
	return clamp(math.Ceil(lo - 0.5)), clamp(math.Floor(hi-0.5) + 1)
}

func (b *Bitmap) set(row, from, to int) {
	for from < to {
		n := min(to-from, 64-from%64)
		ones := ^uint64(0) >> (64 - n)
		b.words[row*b.stride+from/64] |= ones << (from % 64)
		from += n
	}
}

// Dilate grows the set pixels by a square kernel of the given radius.
func (b *Bitmap) Dilate(radius int) {
	if b.top < b.bottom {
		b.include(b.top-radius, b.bottom+radius)
		b.dilate(radius)
	}
}

func (b *Bitmap) dilate(radius int) {
	words := b.rows()
	wide := b.spare[:len(words)]
	for range radius {
		for start := 0; start < len(words); start += b.stride {
			widen(wide[start:start+b.stride], words[start:start+b.stride])
		}

		// Each row then takes in the widened rows below and above it.
		copy(words, wide)
		upper := words[:len(words)-b.stride]
		lower, wideLower := words[b.stride:], wide[b.stride:]
		for i := range upper {
			upper[i] |= wideLower[i]
			lower[i] |= wide[i]
		}
	}
}

// widen writes a row with each set pixel spread to its left and right, across the ends of words too.
func widen(wide, row []uint64) {
	var before uint64
	for i, w := range row[:len(row)-1] {
		wide[i] = w | w<<1 | w>>1 | before>>63 | row[i+1]<<63
		before = w
	}
	last := row[len(row)-1]
	wide[len(row)-1] = last | last<<1 | last>>1 | before>>63
}

// CloseGaps fills gaps up to twice the radius wide and leaves the outline where it is.
func (b *Bitmap) CloseGaps(radius int) {
	if b.top == b.bottom {
		return
	}

	b.include(b.top-radius-1, b.bottom+radius+1)
	for range 2 { // the shapes grow, and then the space around them grows back
		b.dilate(radius)
		words := b.rows()
		for i, w := range words {
			words[i] = ^w
		}
	}
}

// Shrink writes a grey for each 4 x 4 block, row by row: 0 if all its pixels are set, and 255 if none is.
func (b *Bitmap) Shrink(greys []uint8) {
	for start := 0; start < len(greys); start += len(blank) {
		copy(greys[start:], blank)
	}

	// A word from each of four rows makes 16 greys.
	for i := b.top / 4 * b.stride; i < (b.bottom+3)/4*b.stride; i++ {
		row, column := i/b.stride*4, i%b.stride
		at := row*b.stride + column
		rows := [4]uint64{b.words[at], b.words[at+b.stride], b.words[at+2*b.stride], b.words[at+3*b.stride]}
		if rows == [4]uint64{} {
			continue
		}

		out := greys[16*i : 16*i+16]
		if rows[0]&rows[1]&rows[2]&rows[3] == math.MaxUint64 {
			clear(out)
			continue
		}
		for x := range out {
			nibble := func(word uint64) uint64 { return word >> (4 * x) & 0xf }
			block := nibble(rows[0]) | nibble(rows[1])<<4 | nibble(rows[2])<<8 | nibble(rows[3])<<12
			out[x] = uint8(255 - (255*bits.OnesCount64(block)+8)/16)
		}
	}
}

var blank = bytes.Repeat([]byte{255}, 4096)

// IoU returns the pixels set in both over the pixels set in either, or 0 if there are none.
func IoU(a, b *Bitmap) float64 {
	from := min(a.top, b.top) * a.stride
	to := max(a.bottom, b.bottom) * a.stride
	theirs := b.words[from:to]

	var both, either int
	for i, w := range a.words[from:to] {
		both += bits.OnesCount64(w & theirs[i])
		either += bits.OnesCount64(w | theirs[i])
	}

	if either == 0 {
		return 0
	}
	return float64(both) / float64(either)
}
