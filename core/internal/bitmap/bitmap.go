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
}

// New returns an empty bitmap.
func New(side int) *Bitmap {
	n := side * side / 64
	return &Bitmap{side: side, stride: side / 64, words: make([]uint64, n), spare: make([]uint64, n)}
}

// Clear unsets every pixel.
func (b *Bitmap) Clear() { clear(b.words) }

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
	type edge struct {
		normal geom.Point
		limit  float64 // of normal·point
	}
	edges := make([]edge, 0, 4)
	for i := range p {
		n := p.Edge(i).Normal()
		edges = append(edges, edge{n, n.Dot(p[i]) + reach})
	}
	box := geom.Bounds(p).Grow(reach)
	top, bottom := b.span(box.Min.Y*scale, box.Max.Y*scale)
	for row := top; row < bottom; row++ {
		y := (float64(row) + 0.5) / scale
		left, right := box.Min.X, box.Max.X
		for _, e := range edges {
			switch room := e.limit - e.normal.Y*y; {
			case e.normal.X > 0:
				right = min(right, room/e.normal.X)
			case e.normal.X < 0:
				left = max(left, room/e.normal.X)
			}
		}
		from, to := b.span(left*scale, right*scale)
		b.set(row, from, to)
	}
}

// span returns the half-open range of the pixels whose centres lie in [lo, hi].
func (b *Bitmap) span(lo, hi float64) (int, int) {
	clamp := func(v float64) int { return int(min(max(v, 0), float64(b.side))) }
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
	for range radius {
		for start := 0; start < len(b.words); start += b.stride {
			row, wide := b.words[start:start+b.stride], b.spare[start:start+b.stride]
			var before uint64
			for i, w := range row {
				wide[i] = w | w<<1 | w>>1 | before>>63
				if i > 0 {
					wide[i-1] |= w << 63
				}
				before = w
			}
		}
		copy(b.words, b.spare)
		upper, lower := b.words[:len(b.words)-b.stride], b.words[b.stride:]
		for i := range upper {
			upper[i] |= b.spare[i+b.stride]
			lower[i] |= b.spare[i]
		}
	}
}

// CloseGaps fills gaps up to twice the radius wide and leaves the outline where it is.
func (b *Bitmap) CloseGaps(radius int) {
	for range 2 {
		b.Dilate(radius)
		for i, w := range b.words {
			b.words[i] = ^w
		}
	}
}

// Shrink writes a grey for each 4 x 4 block, row by row: 0 if all its pixels are set, and 255 if none is.
func (b *Bitmap) Shrink(greys []uint8) {
	for i := range len(b.words) / 4 {
		at, out := i/b.stride*4*b.stride+i%b.stride, greys[16*i:16*i+16]
		rows := [4]uint64{b.words[at], b.words[at+b.stride], b.words[at+2*b.stride], b.words[at+3*b.stride]}
		if rows == [4]uint64{} {
			copy(out, blank)
			continue
		}
		for x := range out {
			block := rows[0]>>(4*x)&0xf | rows[1]>>(4*x)&0xf<<4 | rows[2]>>(4*x)&0xf<<8 | rows[3]>>(4*x)&0xf<<12
			out[x] = uint8(255 - (255*bits.OnesCount64(block)+8)/16)
		}
	}
}

var blank = bytes.Repeat([]byte{255}, 16)

// IoU returns the pixels set in both over the pixels set in either, or 0 if there are none.
func IoU(a, b *Bitmap) float64 {
	var both, either int
	for i, w := range a.words {
		both += bits.OnesCount64(w & b.words[i])
		either += bits.OnesCount64(w | b.words[i])
	}
	if either == 0 {
		return 0
	}
	return float64(both) / float64(either)
}
