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
	side, stride int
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

func (b *Bitmap) include(top, bottom int) {
	if b.top < b.bottom {
		top, bottom = min(top, b.top), max(bottom, b.bottom)
	}
	b.top, b.bottom = max(top, 0), min(max(top, bottom), b.side)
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
	lefts, rights := make([]edge, 0, 4), make([]edge, 0, 4)
	for i := range p {
		n := p.Edge(i).Normal()
		e := edge{((n.Dot(p[i])+reach)*scale - n.Y/2) / n.X, -n.Y / n.X}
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
		b.words[row*b.stride+from/64] |= ^uint64(0) >> (64 - n) << (from % 64)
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
	spare := b.spare[:len(words)]
	for range radius {
		for start := 0; start < len(words); start += b.stride {
			row, wide := words[start:start+b.stride], spare[start:start+b.stride]
			var before uint64
			for i, w := range row[:len(row)-1] {
				wide[i], before = w|w<<1|w>>1|before>>63|row[i+1]<<63, w
			}
			last := row[len(row)-1]
			wide[len(row)-1] = last | last<<1 | last>>1 | before>>63
		}
		copy(words, spare)
		upper, lower, below := words[:len(words)-b.stride], words[b.stride:], spare[b.stride:]
		for i := range upper {
			upper[i] |= below[i]
			lower[i] |= spare[i]
		}
	}
}

// CloseGaps fills gaps up to twice the radius wide and leaves the outline where it is.
func (b *Bitmap) CloseGaps(radius int) {
	if b.top == b.bottom {
		return
	}
	b.include(b.top-radius-1, b.bottom+radius+1)
	for range 2 {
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
	for i := b.top / 4 * b.stride; i < (b.bottom+3)/4*b.stride; i++ {
		at, out := i/b.stride*4*b.stride+i%b.stride, greys[16*i:16*i+16]
		rows := [4]uint64{b.words[at], b.words[at+b.stride], b.words[at+2*b.stride], b.words[at+3*b.stride]}
		if rows == [4]uint64{} {
			continue
		} else if rows[0]&rows[1]&rows[2]&rows[3] == math.MaxUint64 {
			clear(out)
			continue
		}
		for x := range out {
			block := rows[0]>>(4*x)&0xf | rows[1]>>(4*x)&0xf<<4 | rows[2]>>(4*x)&0xf<<8 | rows[3]>>(4*x)&0xf<<12
			out[x] = uint8(255 - (255*bits.OnesCount64(block)+8)/16)
		}
	}
}

var blank = bytes.Repeat([]byte{255}, 4096)

// IoU returns the pixels set in both over the pixels set in either, or 0 if there are none.
func IoU(a, b *Bitmap) float64 {
	var both, either int
	from, to := min(a.top, b.top)*a.stride, max(a.bottom, b.bottom)*a.stride
	theirs := b.words[from:to]
	for i, w := range a.words[from:to] {
		both += bits.OnesCount64(w & theirs[i])
		either += bits.OnesCount64(w | theirs[i])
	}
	if either == 0 {
		return 0
	}
	return float64(both) / float64(either)
}
