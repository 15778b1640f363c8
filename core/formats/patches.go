package formats

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"slices"

	"tangram-workbench/core/geom"
)

// flatTolerance is how much a colour may vary within a patch of a picture that has little noise.
const flatTolerance = 18

// tolerance is how much noise is allowed for, as differences in colour.
type tolerance struct {
	step  int // between neighbours that have no edge between them
	drift int // within a patch
}

// tolerances are tried in turn. The first tells like colours apart, and the others see through a JPEG's ripples.
var tolerances = []tolerance{{step: 6, drift: flatTolerance}, {step: 14, drift: 32}, coarsest}

var coarsest = tolerance{step: 28, drift: 52}

// span is the pixels of row y from one column up to, but without, another.
type span struct{ y, from, to int32 }

// patch is a connected area of one colour, without its blended edge.
type patch struct {
	spans  []span
	area   int
	box    image.Rectangle
	colour color.NRGBA
	// fullness is its share of its convex hull: about 1 for a piece, and little for a net of lines.
	fullness float64
	// paper is set if it has the colour of the background, and open if it reaches the edge of the picture.
	paper, open bool
}

func (p patch) convex() bool { return p.fullness > 0.8 }

// enclosed reports whether it is paper with ink all around: a white piece, or a hole.
func (p patch) enclosed() bool { return p.paper && !p.open }

// thick tells a patch from a line.
func (p patch) thick() bool {
	extent := max(p.box.Dx(), p.box.Dy())
	return float64(p.area) > 0.06*float64(extent*extent)
}

// edgePixels has 1 for each pixel that differs from a neighbour by more than a step, and else 0.
func edgePixels(img *image.NRGBA, step int) []byte {
	w := img.Rect.Dx()
	onEdge := make([]byte, w*img.Rect.Dy())
	mark := func(i, j int) {
		if difference(pixelAt(img, i), pixelAt(img, j)) > step {
			onEdge[i] = 1
			onEdge[j] = 1
		}
	}

	for start := 0; start < len(onEdge); start += w {
		aboveStart := max(start-w, 0)
		row, above := img.Pix[4*start:][:4*w], img.Pix[4*aboveStart:][:4*w]
		left := binary.LittleEndian.Uint32(row)
		for x := range w {
			here := binary.LittleEndian.Uint32(row[4*x:])
			if here != left {
				mark(start+x, start+x-1)
			}
			if here != binary.LittleEndian.Uint32(above[4*x:]) {
				mark(start+x, aboveStart+x)
			}
			left = here
		}
	}
	return onEdge
}

// flatSpans returns the stretches of each row that have no edge and keep their colour, in reading order.
func flatSpans(img *image.NRGBA, t tolerance) []span {
	const stride = 8 // between the pixels that are checked for drift, which is slow where there is no edge
	w := img.Rect.Dx()
	onEdge := edgePixels(img, t.step)

	var spans []span
	for y := range img.Rect.Dy() {
		edges := onEdge[y*w:][:w]
		for from := 0; from < w; {
			if edges[from] != 0 {
				from++
				continue
			}

			to := w
			if n := bytes.IndexByte(edges[from:], 1); n >= 0 {
				to = from + n
			}
			colour := pixelAt(img, y*w+from)
			for x := from + stride; x < to; x += stride {
				if difference(pixelAt(img, y*w+x), colour) > t.drift {
					to = x
				}
			}
			spans = append(spans, span{y: int32(y), from: int32(from), to: int32(to)})
			from = to
		}
	}
	return spans
}

func (s span) middle(img *image.NRGBA) color.NRGBA {
	return img.NRGBAAt(int(s.from+s.to)/2, int(s.y))
}

// joinSpans returns, for each span, the widest one of like colour that it is connected to.
func joinSpans(img *image.NRGBA, spans []span, drift int) []int {
	leader := make([]int, len(spans))
	find := func(i int) int {
		for leader[i] != i {
			leader[i] = leader[leader[i]]
			i = leader[i]
		}
		return i
	}

	above := 0 // the first span that may touch this one from above
	for i, s := range spans {
		leader[i] = i
		for spans[above].y < s.y-1 || spans[above].y == s.y-1 && spans[above].to <= s.from {
			above++
		}

		for j := above; spans[j].y < s.y && spans[j].from < s.to; j++ {
			wide, narrow := find(j), find(i)
			if spans[wide].to-spans[wide].from < spans[narrow].to-spans[narrow].from {
				wide, narrow = narrow, wide
			}
			if difference(spans[wide].middle(img), spans[narrow].middle(img)) <= drift {
				leader[narrow] = wide
			}
		}
	}

	for i := range leader {
		leader[i] = find(i)
	}
	return leader
}

// findPatches returns a picture's areas of one colour, from the top down, without specks.
func findPatches(img *image.NRGBA, t tolerance) []patch {
	spans := flatSpans(img, t)
	leaders := joinSpans(img, spans, t.drift)
	areas := make([]int, len(spans))
	for i, s := range spans {
		areas[leaders[i]] += int(s.to - s.from)
	}

	leastArea := max(30, img.Rect.Dx()*img.Rect.Dy()/8000)
	var patches []patch
	places := map[int]int{} // in patches, by leader
	for i, leader := range leaders {
		if areas[leader] < leastArea {
			continue
		}
		if _, known := places[leader]; !known {
			places[leader] = len(patches)
			patches = append(patches, patch{area: areas[leader], colour: spans[leader].middle(img)})
		}
		p := &patches[places[leader]]
		p.spans = append(p.spans, spans[i])
	}

	ground := background(img)
	for i := range patches {
		p := &patches[i]
		p.measure()
		p.paper = difference(p.colour, ground) <= flatTolerance
		p.open = !p.box.In(img.Rect.Inset(1))
	}
	return patches
}

// measure works out the box and the fullness from the spans.
func (p *patch) measure() {
	var ends []geom.Point
	for i, s := range p.spans {
		p.box = p.box.Union(image.Rect(int(s.from), int(s.y), int(s.to), int(s.y)+1))
		if i == 0 || p.spans[i-1].y != s.y {
			ends = append(ends, geom.Pt(float64(s.from), float64(s.y)))
		}
		if i == len(p.spans)-1 || p.spans[i+1].y != s.y {
			ends = append(ends, geom.Pt(float64(s.to), float64(s.y)))
		}
	}
	p.fullness = float64(p.area) / max(geom.Hull(ends).Area(), 1)
}

// patchesWhere returns those that pass a test.
func patchesWhere(patches []patch, keep func(patch) bool) []patch {
	return slices.DeleteFunc(slices.Clone(patches), func(p patch) bool { return !keep(p) })
}

func oneColour(patches []patch) bool {
	return !slices.ContainsFunc(patches, func(p patch) bool {
		return difference(p.colour, patches[0].colour) > flatTolerance
	})
}

// filled reports whether a patch is an area of colour, and neither paper nor a net of lines.
func (p patch) filled() bool { return !p.paper && p.thick() && !p.lines() }

// lines reports whether a patch is strokes: it covers little of its hull, and its rows are short.
func (p patch) lines() bool {
	extent := max(p.box.Dx(), p.box.Dy())
	return p.fullness < 0.5 && p.area/len(p.spans) < extent/12
}

// inside reports whether a patch is anything but the paper around the drawing.
func (p patch) inside() bool { return !p.paper || !p.open }

// isLineDrawing reports whether the ink only encloses areas, and fills next to none.
func isLineDrawing(patches []patch) bool {
	enclosed := pixelsIn(patchesWhere(patches, patch.enclosed))
	return enclosed > 0 && pixelsIn(patchesWhere(patches, patch.filled))*20 < enclosed
}

func pixelsIn(patches []patch) int {
	area := 0
	for _, p := range patches {
		area += p.area
	}
	return area
}

// surrounds reports whether a patch is the paper around a figure, inside a frame or not.
func (p patch) surrounds() bool { return p.paper && (p.open || !p.convex()) }
