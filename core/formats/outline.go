package formats

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/solver"
)

// outline is the ways to read a drawing as a silhouette. Only the likely one is ever approximated.
type outline struct {
	likely solver.Silhouette
	// withBackdrop is tried before it, and inverse after it, for an exact tiling. Either may be nil.
	withBackdrop, inverse reading
	remarks               remarks
}

// reading works out a silhouette when it is needed.
type reading func() (solver.Silhouette, error)

// svgOutline takes each element's rings. It leaves out copies, lettering and a backdrop, which may
// yet be a square figure with a hole drawn on it.
func svgOutline(elements [][]geom.Polygon) (outline, error) {
	const maxOutlines = 2000
	if len(elements) > maxOutlines {
		return outline{}, errors.New("it shows neither pieces nor one silhouette")
	}
	if len(elements) == 0 {
		return outline{}, errNoClosedShape
	}
	elements, err := withFewerCorners(elements)
	if err != nil {
		return outline{}, err
	}

	slices.SortStableFunc(elements, func(a, b []geom.Polygon) int { return cmp.Compare(hullArea(b), hullArea(a)) })
	elements = slices.CompactFunc(elements, isCopy)

	var withBackdrop reading
	for len(elements) > 1 && len(elements[0]) == 1 && isBackdrop(elements[0][0], elements[1]) {
		all := slices.Concat(elements...)
		withBackdrop = func() (solver.Silhouette, error) { return solver.Rings(all...) }
		elements = elements[1:]
	}

	likely, err := solver.Rings(withoutLettering(slices.Concat(elements...))...)
	if err != nil {
		return outline{}, err
	}
	return outline{likely: likely, withBackdrop: withBackdrop}, nil
}

var errNoClosedShape = errors.New("it has no closed shape")

// withFewerCorners simplifies long rings a stretch at a time, since that takes quadratic time over a jagged whole.
func withFewerCorners(elements [][]geom.Polygon) ([][]geom.Polygon, error) {
	const stretch, maxCorners = 500, 5000
	simple := make([][]geom.Polygon, len(elements))
	corners := 0
	for i, rings := range elements {
		for _, ring := range rings {
			if len(ring) <= stretch {
				simple[i] = append(simple[i], ring)
				continue
			}

			tolerance := 1e-4 * geom.Bounds(ring).Size().Len()
			var kept geom.Polygon
			for part := range slices.Chunk(ring, stretch) {
				needed := append(part.Corners(tolerance), 0, len(part)-1)
				slices.Sort(needed)
				for _, k := range slices.Compact(needed) {
					kept = append(kept, part[k])
				}
				if corners+len(kept) > maxCorners {
					return nil, errors.New("the outline has thousands of corners, which no tangram has")
				}
			}
			corners += len(kept)
			simple[i] = append(simple[i], kept)
		}
	}
	return simple, nil
}

func hullArea(rings []geom.Polygon) float64 { return geom.Hull(slices.Concat(rings...)).Area() }

// isCopy reports whether an element is no larger than another, and has the same centre.
func isCopy(a, b []geom.Polygon) bool {
	box := geom.Bounds(a...)
	sameCentre := box.Centre().Dist(geom.Bounds(b...).Centre()) < 0.001*box.Size().Len()
	return sameCentre && hullArea(a) < 1.001*hullArea(b)
}

// isBackdrop reports whether a ring is an upright rectangle around all of another element.
func isBackdrop(ring geom.Polygon, element []geom.Polygon) bool {
	box := geom.Bounds(ring)
	fillsItsBox := ring.Area() > 0.97*box.Size().X*box.Size().Y
	return fillsItsBox && box.Grow(1e-3*box.Size().Len()).Contains(geom.Bounds(element...))
}

// withoutLettering drops the rings that are too small for a piece and are no hole in one that is not.
func withoutLettering(rings []geom.Polygon) []geom.Polygon {
	largest := slices.MaxFunc(rings, func(a, b geom.Polygon) int { return cmp.Compare(a.Area(), b.Area()) })
	minArea := largest.Area() / 20
	small := func(ring geom.Polygon) bool { return ring.Area() < minArea }
	large := geom.Region(slices.DeleteFunc(slices.Clone(rings), small))

	return slices.DeleteFunc(rings, func(ring geom.Polygon) bool {
		return small(ring) && (ring.Area() == 0 || !large.Contains(ring.Centroid()))
	})
}

var errPhotograph = errors.New("the picture is not made of flat colours; a photograph cannot be read")

// pictureOutline takes the commonest colour of the border for paper,
// and tries the opposite too, for a picture with a frame or a tight crop.
func pictureOutline(img *image.NRGBA) (outline, error) {
	ink, err := inkOf(flattened(img))
	if err != nil {
		return outline{}, err
	}
	inverse := func() (solver.Silhouette, error) { return solver.Trace(inverted(ink)) }

	likely, err := solver.Trace(ink)
	if err != nil {
		// All that stood out may have been a frame.
		if inside, _ := inverse(); inside.Parts() > 1 {
			return outline{likely: inside}, nil
		}
		return outline{}, err
	}
	return outline{likely: likely, inverse: inverse}, nil
}

func inverted(img *image.Gray) *image.Gray {
	out := image.NewGray(img.Rect)
	for i, v := range img.Pix {
		out.Pix[i] = 255 - v
	}
	return out
}

// flattened lays a picture on white if it has white paper as well as a transparent margin.
func flattened(img *image.NRGBA) *image.NRGBA {
	var white, other, transparent int
	for pixel := range slices.Chunk(img.Pix, 4) {
		switch {
		case pixel[3] < 128:
			transparent++
		case min(pixel[0], pixel[1], pixel[2]) > 230:
			white++
		default:
			other++
		}
	}

	if transparent == 0 || min(white, other) < (white+other)/20 {
		return img
	}
	return onWhite(img)
}

// inkOf returns a picture of two tones as black on white.
func inkOf(img *image.NRGBA) (*image.Gray, error) {
	ground := background(img)
	grey := image.NewGray(img.Rect)
	var contrasts histogram
	for i := range grey.Pix {
		p := img.Pix[4*i:][:4]
		grey.Pix[i] = uint8(difference(color.NRGBA{R: p[0], G: p[1], B: p[2], A: p[3]}, ground))
		contrasts[grey.Pix[i]]++
	}

	if contrasts.count(faintestInk, 256) == 0 {
		return nil, errors.New("the picture is blank")
	}
	ink := contrasts.inkLevel()
	inked := contrasts.count(ink/4, 256)
	fullyInked := contrasts.count(ink*3/4, ink*5/4+1)
	if fullyInked < inked*6/10 {
		return nil, errPhotograph
	}

	for i, v := range grey.Pix {
		grey.Pix[i] = uint8(255 - min(255, int(v)*255/ink))
	}
	return grey, nil
}

// faintestInk is the least difference from the paper that is not noise.
const faintestInk = 2 * flatTolerance

// histogram counts pixels by their difference from the paper.
type histogram [256]int

// count sums the levels from one up to, but without, another.
func (h *histogram) count(from, to int) int {
	sum := 0
	for _, n := range h[from:min(to, len(h))] {
		sum += n
	}
	return sum
}

// inkLevel returns the commonest level of ink, judged over five levels to allow for noise.
func (h *histogram) inkLevel() int {
	around := func(level int) int { return h.count(level-2, level+3) }
	best := faintestInk
	for level := faintestInk; level < len(h); level++ {
		if around(level) >= around(best) {
			best = level
		}
	}

	if top := min(best+2, len(h)-1); h[top] > h[best] {
		return top
	}
	return best
}
