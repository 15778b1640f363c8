package formats

import (
	"cmp"
	"errors"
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

// svgOutline reads the rings of a drawing's elements as a silhouette. It leaves out copies, lettering and a backdrop.
// What looks like a backdrop may be a square figure with a hole drawn on it, so that reading is kept too.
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
