package solver

import (
	"encoding/binary"
	"image"
	"slices"

	"tangram-workbench/core/geom"
)

// grid is the part of an image that has any ink, with a blank margin. 255 is all ink.
type grid struct {
	ink    []uint8
	w, h   int
	origin geom.Point // the centre of its first pixel, in the image
}

const margin = 3

func gridOf(img *image.Gray) grid {
	box := inkedBox(img)
	g := grid{
		w:      box.Dx() + 2*margin,
		h:      box.Dy() + 2*margin,
		origin: geom.Pt(float64(box.Min.X-margin)+0.5, float64(box.Min.Y-margin)+0.5),
	}

	g.ink = make([]uint8, g.w*g.h)
	for y := range box.Dy() {
		row := g.ink[(y+margin)*g.w+margin:]
		for x, v := range img.Pix[(box.Min.Y+y)*img.Stride+box.Min.X:][:box.Dx()] {
			row[x] = 255 - v
		}
	}
	return g
}

// inkedBox returns the box around all that is darker than paper, and a pixel more for its soft edge.
func inkedBox(img *image.Gray) image.Rectangle {
	const paper = 200
	var box image.Rectangle
	for y := range img.Rect.Dy() {
		row := img.Pix[y*img.Stride:][:img.Rect.Dx()]
		from := slices.IndexFunc(row, func(v uint8) bool { return v < paper })
		if from < 0 {
			continue
		}

		to := len(row)
		for row[to-1] >= paper {
			to--
		}
		box = box.Union(image.Rect(from-1, y-1, to+1, y+2))
	}
	return box.Intersect(image.Rectangle{Max: img.Rect.Size()})
}

// closeSeams spreads the ink by a pixel and then the paper. A small figure is left as it is.
func (g grid) closeSeams() {
	if max(g.w, g.h) < 100 {
		return
	}

	wide := make([]uint8, len(g.ink))
	for range 2 { // each round also swaps ink and paper
		spread(wide, g.ink, 1, 0)
		spread(g.ink, wide, g.w, 255)
		for x := range g.w { // the first and last rows have no neighbours, and must only change sides
			last := len(g.ink) - 1 - x
			g.ink[x] = 255 - g.ink[x]
			g.ink[last] = 255 - g.ink[last]
		}
	}
}

// spread writes the greatest of each pixel and the two that are a step from it, with the bits of flip turned over.
// The first and last steps' worth of pixels are left as they are.
func spread(out, in []uint8, step int, flip uint8) {
	const everyByte = 0x0101010101010101
	word := func(pixels []uint8) uint64 { return binary.LittleEndian.Uint64(pixels) }
	for i, end := step, len(in)-step; i < end; {
		// Most of a picture is flat, and goes eight pixels at a time.
		if i+8 <= end && word(in[i-step:]) == word(in[i:]) && word(in[i+step:]) == word(in[i:]) {
			binary.LittleEndian.PutUint64(out[i:], word(in[i:])^uint64(flip)*everyByte)
			i += 8
			continue
		}

		for stop := min(i+8, end); i < stop; i++ {
			out[i] = max(in[i-step], in[i], in[i+step]) ^ flip
		}
	}
}

func (g grid) dark(i int) bool { return g.ink[i] >= 128 }

// contours follows each border between ink and paper, with the ink on its clockwise side,
// through the points where they are half and half.
func (g grid) contours() []geom.Polygon {
	var rings []geom.Polygon
	seen := make([]bool, len(g.ink))
	for start := g.w; start < len(g.ink)-g.w; start++ {
		if g.dark(start) && !g.dark(start-g.w) && !seen[start] {
			rings = append(rings, g.follow(start, seen))
		}
	}
	return rings
}

// follow walks once round a border, from a dark pixel with paper above it, keeping the paper on its left.
// It marks as seen the pixels whose top edge it passes.
func (g grid) follow(start int, seen []bool) geom.Polygon {
	const east = 0
	steps := [4]int{1, g.w, -1, -g.w} // east, south, west, north

	var ring geom.Polygon
	at, heading := start, east
	for {
		left, right := (heading+3)%4, (heading+1)%4
		paper := at + steps[left]
		ring = append(ring, g.halfInked(at, paper))
		if heading == east {
			seen[at] = true
		}

		switch {
		case !g.dark(at + steps[heading]):
			heading = right
		case g.dark(paper + steps[heading]):
			at = paper + steps[heading]
			heading = left
		default:
			at += steps[heading]
		}
		if at == start && heading == east {
			return ring
		}
	}
}

// halfInked returns the point of the image, between a dark pixel and a light one, where the ink is half.
func (g grid) halfInked(dark, light int) geom.Point {
	share := (float64(g.ink[dark]) - 127.5) / (float64(g.ink[dark]) - float64(g.ink[light]))
	from := geom.Pt(float64(dark%g.w), float64(dark/g.w))
	to := geom.Pt(float64(light%g.w), float64(light/g.w))
	return from.Add(to.Sub(from).Mul(share)).Add(g.origin)
}
