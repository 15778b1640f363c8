package formats

import (
	"math"
	"slices"

	"tangram-workbench/core/geom"
)

// straightSided returns the triangle or quadrilateral that a ragged border follows, or else its hull.
func straightSided(hull geom.Polygon, border []geom.Point) geom.Polygon {
	for _, count := range []int{3, 4} {
		corners := reducedTo(hull, count)
		if len(corners) < count || corners.Area() < 0.8*hull.Area() {
			continue
		}

		for range 3 {
			corners = fitSides(corners, border)
		}
		if borderFollows(corners, border) {
			return corners
		}
	}
	return hull
}

// reducedTo drops the corners of a convex polygon that cut off the least, until so many are left.
func reducedTo(hull geom.Polygon, count int) geom.Polygon {
	p := slices.Clone(hull)
	for len(p) > count {
		flattest, least := 0, math.Inf(1)
		for i, v := range p {
			before, after := p[(i+len(p)-1)%len(p)], p[(i+1)%len(p)]
			if cut := math.Abs(before.Sub(v).Cross(after.Sub(v))); cut < least {
				flattest, least = i, cut
			}
		}
		p = slices.Delete(p, flattest, flattest+1)
	}
	return p
}

// fitSides moves each side of a polygon onto the points that lie along it.
func fitSides(corners geom.Polygon, border []geom.Point) geom.Polygon {
	sides := make([]geom.Segment, len(corners))
	for i := range corners {
		sides[i] = fitSide(corners.Edge(i), border)
	}

	fitted := make(geom.Polygon, len(corners))
	for i, side := range sides {
		next := sides[(i+1)%len(sides)]
		turn := side.Dir().Cross(next.Dir())
		if isSharp := math.Abs(turn) > 0.2; !isSharp { // NaN is not
			return corners
		}
		fitted[i] = side.A.Add(side.Dir().Mul(next.A.Sub(side.A).Cross(next.Dir()) / turn))
	}
	return fitted
}

// fitSide returns a segment through the mean of the points along each half of a side, without its blunted ends.
func fitSide(side geom.Segment, border []geom.Point) geom.Segment {
	dir, length := side.Dir(), side.Len()
	var sums [2]geom.Point
	var counts [2]float64
	for _, v := range border {
		along := v.Sub(side.A).Dot(dir) / length
		aside := math.Abs(v.Sub(side.A).Cross(dir))
		if along > 0.12 && along < 0.88 && aside < 1.5+0.04*length {
			half := int(2 * along)
			sums[half] = sums[half].Add(v)
			counts[half]++
		}
	}

	if min(counts[0], counts[1]) == 0 {
		return side
	}
	return geom.Segment{A: sums[0].Mul(1 / counts[0]), B: sums[1].Mul(1 / counts[1])}
}

// borderFollows reports whether nine tenths of a border lie on a polygon, give or take the noise of pixels.
func borderFollows(corners geom.Polygon, border []geom.Point) bool {
	reach := 1.2 + 0.005*math.Sqrt(corners.Area())
	near := 0
	for _, v := range border {
		if corners.Dist(v) <= reach {
			near++
		}
	}
	return near*10 >= len(border)*9
}

// withArea scales a polygon about its centroid.
func withArea(p geom.Polygon, area float64) geom.Polygon {
	centre := p.Centroid()
	scaling := geom.Scaling(math.Sqrt(area / p.Area()))
	return p.Transform(geom.Translation(centre.Mul(-1)).Then(scaling).Then(geom.Translation(centre)))
}
