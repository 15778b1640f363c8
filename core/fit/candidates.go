package fit

import (
	"math"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// candidate is a shape that looks like a piece at some size.
type candidate struct {
	shape   geom.Polygon
	corners geom.Polygon // three or four
	box     geom.Rect
	area    float64
	group   int
	hollow  bool
	// kind is SmallTriangle for any triangle until the set's size is known.
	kind tangram.Kind
}

// findCandidates parts the shapes that look like pieces from the filled ones that do not.
func findCandidates(shapes []Shape) (candidates []candidate, others []geom.Polygon) {
	for _, s := range shapes {
		if s.Corners.Area() == 0 {
			continue
		}
		if c, ok := candidateOf(s); ok {
			candidates = append(candidates, c)
		} else if !s.Hollow {
			others = append(others, s.Corners)
		}
		if len(candidates) > maxCandidates {
			break
		}
	}
	return candidates, others
}

// candidateOf finds the template that a shape is most like, and reports whether it
// is like enough. The bar is low, so that a badly drawn piece is flagged
// rather than dropped.
func candidateOf(s Shape) (candidate, bool) {
	const (
		polygonal    = 0.92 // the IoU at which three or four corners stand for a shape
		likeTemplate = 0.62 // the least IoU with a template
		maxCorners   = 32
	)

	hull := thinned(geom.Hull(s.Corners))
	c := candidate{
		shape:  s.Corners,
		area:   s.Corners.Area(),
		box:    geom.Bounds(s.Corners),
		group:  s.Group,
		hollow: s.Hollow,
	}
	if len(c.shape) > maxCorners {
		c.shape = cornersOf(hull, maxCorners)
	}

	c.corners = cornersOf(hull, 3)
	kinds := []tangram.Kind{tangram.SmallTriangle}
	if polygonIoU(c.corners, hull) < polygonal {
		c.corners = cornersOf(hull, 4)
		kinds = []tangram.Kind{tangram.Square, tangram.Parallelogram}
	}

	best := -1.0
	for _, kind := range kinds {
		if _, iou := align(c.corners, geom.Region{hull}, kind, c.sizeAs(kind)); iou > best {
			c.kind, best = kind, iou
		}
	}

	solid := c.area / hull.Area() // above 1 for a path that winds round more than once
	isPolygonal := solid < 1/polygonal && solid*polygonIoU(c.corners, hull) >= polygonal
	return c, best >= likeTemplate && isPolygonal
}

func polygonIoU(a, b geom.Polygon) float64 { return geom.IoU(geom.Region{a}, geom.Region{b}) }

func (c candidate) sizeAs(kind tangram.Kind) float64 { return math.Sqrt(c.area / kind.Area()) }

// kinds returns what the candidate could be, the largest first.
func (c candidate) kinds() []tangram.Kind {
	if c.kind.IsTriangle() {
		return []tangram.Kind{tangram.LargeTriangle, tangram.MediumTriangle, tangram.SmallTriangle}
	}
	return []tangram.Kind{c.kind}
}

// kindAt returns what the candidate is in a set of this size, and by how many doublings its area is off.
func (c candidate) kindAt(size float64) (kind tangram.Kind, off float64) {
	off = math.Inf(1)
	for _, k := range c.kinds() {
		if d := math.Abs(2 * math.Log2(c.sizeAs(k)/size)); d < off {
			kind, off = k, d
		}
	}
	return kind, off
}

// covers reports whether nearly all of d lies in c.
func (c candidate) covers(d candidate) bool {
	if !c.box.Overlaps(d.box) {
		return false
	}
	shared := geom.Region{d.corners}.Intersect(geom.Region{c.corners})
	return shared.Area() >= 0.9*d.corners.Area()
}

// withoutCopies drops an outline that repeats a filled shape, as editors write
// strokes. Two filled shapes in one place stay: that is a fault to flag.
func withoutCopies(all []candidate) []candidate {
	return slices.DeleteFunc(slices.Clone(all), func(c candidate) bool {
		return slices.ContainsFunc(all, c.outlines)
	})
}

// outlines reports whether c is an outline in the place of the filled shape d.
func (c candidate) outlines(d candidate) bool {
	return c.hollow && !d.hollow && c.box.Overlaps(d.box) && polygonIoU(c.corners, d.corners) > 0.8
}

// withoutGaps drops the outlines among the filled pieces of a full set: they are drawn around its holes.
func withoutGaps(set []candidate) []candidate {
	filled := slices.DeleteFunc(slices.Clone(set), func(c candidate) bool { return c.hollow })
	if isFull(filled) {
		return filled
	}
	return set
}

// withoutContainers drops backgrounds, frames and the outline around a figure.
func withoutContainers(all []candidate) []candidate {
	return slices.DeleteFunc(slices.Clone(all), func(c candidate) bool {
		var count int
		var within, smaller float64
		for _, d := range all {
			if d.area < 0.8*c.area {
				smaller += d.area
				if c.covers(d) {
					count++
					within += d.area
				}
			}
		}

		tiled := count >= 2 && within > 0.8*c.area
		backdrop := !c.kind.IsTriangle() && (within > smaller/2 || count >= 3) && within > 0.005*c.area
		return tiled || backdrop
	})
}

// agreeOnSize returns the candidates that fit a set of one size, with their kinds, and that size.
func agreeOnSize(all []candidate) ([]candidate, float64) {
	const tolerated = 1.1 // doublings of area
	size := bestSize(all)
	var set []candidate
	for _, c := range all {
		if kind, off := c.kindAt(size); off <= tolerated {
			c.kind = kind
			set = append(set, c)
		}
	}
	return set, commonSize(set, size)
}

// bestSize returns the size at which the candidates come closest to one full
// set. Among equals it takes the smallest, which reads a lone triangle as large.
func bestSize(all []candidate) float64 {
	var best, bestVotes float64
	for _, c := range all {
		for _, kind := range c.kinds() {
			size := c.sizeAs(kind)
			sameShapes := size < best && size > best/2.1 // at most two steps of √2 away
			largerShapes := size > 2.1*best
			v := votes(all, size)
			clearlyBetter := v > bestVotes+0.25
			asGood := v > bestVotes-0.25
			if clearlyBetter || asGood && (sameShapes || largerShapes) {
				best, bestVotes = size, v
			}
		}
	}
	return best
}

// votes counts the places of a full set that the candidates fill at this size, each by how well.
func votes(all []candidate, size float64) float64 {
	var places [tangram.Parallelogram + 1][2]float64
	for _, c := range all {
		kind, off := c.kindAt(size)
		place := places[kind][:kind.PerSet()]
		weakest := slices.Index(place, slices.Min(place))
		place[weakest] = max(place[weakest], 1-2*off)
	}

	var sum float64
	for _, place := range places {
		sum += place[0] + place[1]
	}
	return sum
}

// commonSize returns the size that gives the well-drawn pieces their total area.
func commonSize(set []candidate, guess float64) float64 {
	var sizes []float64
	for _, c := range set {
		sizes = append(sizes, c.sizeAs(c.kind))
	}

	var drawn, unit float64
	typical := median(sizes)
	for i, c := range set {
		if math.Abs(sizes[i]/typical-1) < 0.1 {
			drawn += c.area
			unit += c.kind.Area()
		}
	}
	if drawn == 0 {
		return guess
	}
	return math.Sqrt(drawn / unit)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// partOfSilhouette reports whether a few piece-like shapes are only the loose
// ends of a larger filled shape, such as the square head on a body.
func partOfSilhouette(set []candidate, others []geom.Polygon) bool {
	if len(set) > 3 {
		return false
	}
	return slices.ContainsFunc(others, func(body geom.Polygon) bool {
		concave := body.Area() < 0.95*geom.Hull(body).Area()
		return slices.ContainsFunc(set, func(c candidate) bool {
			near := geom.Bounds(body).Grow(math.Sqrt(c.area)).Overlaps(c.box)
			return near && body.Area() > 1.2*c.area && (concave || !body.Contains(c.corners.Centroid()))
		})
	})
}
