package geom

import (
	"cmp"
	"slices"
)

// Edges returns the edges of rings, each cut where it crosses another.
func Edges(rings ...Polygon) []Segment {
	var edges []Segment
	for _, ring := range rings {
		for i := range ring {
			if e := ring.Edge(i); e.A != e.B {
				edges = append(edges, e)
			}
		}
	}

	var parts []Segment
	for _, e := range edges {
		from := e.A
		for _, share := range e.crossings(edges) {
			to := e.A.Add(e.B.Sub(e.A).Mul(share))
			parts = append(parts, Segment{from, to})
			from = to
		}
		parts = append(parts, Segment{from, e.B})
	}
	return parts
}

// crossings returns where the others cross s between its ends, as rising shares of its length.
func (s Segment) crossings(others []Segment) []float64 {
	const (
		end      = 1e-9  // a share that counts as being at the end
		parallel = 1e-12 // the squared sine of an angle that counts as none
	)

	var shares []float64
	d := s.B.Sub(s.A)
	for _, other := range others {
		g := other.B.Sub(other.A)
		if turn := d.Cross(g); turn*turn > parallel*d.Dot(d)*g.Dot(g) {
			between := other.A.Sub(s.A)
			onThis := between.Cross(g) / turn
			onOther := between.Cross(d) / turn
			if onThis > end && onThis < 1-end && onOther >= -end && onOther <= 1+end {
				shares = append(shares, onThis)
			}
		}
	}

	slices.Sort(shares)
	return slices.Compact(shares)
}

// Fill returns what lies inside an odd number of the rings, as trapezoids. The rings may touch and cross.
func Fill(rings ...Polygon) Region {
	edges, heights := downwards(Edges(rings...))
	thinnest := 1e-9 * Bounds(rings...).Size().Len()

	// A sweep down the heights. A trapezoid lasts for as long as the same two edges bound it.
	var cells Region
	var above []strip
	tops := map[strip]float64{}
	for k, y := range heights {
		var below []strip
		if k+1 < len(heights) {
			below = stripsBetween(edges, y, heights[k+1])
		}

		for _, s := range above {
			if slices.Contains(below, s) {
				continue
			}
			if top := tops[s]; y-top > thinnest {
				cells = append(cells, trapezoid(edges[s.left], edges[s.right], top, y))
			}
			delete(tops, s)
		}

		for _, s := range below {
			if _, open := tops[s]; !open {
				tops[s] = y
			}
		}
		above = below
	}

	return slices.DeleteFunc(cells, func(p Polygon) bool { return p.Area() <= thinnest*thinnest })
}

// downwards turns the edges of closed rings to point down, and lists the heights of their corners from the top.
func downwards(edges []Segment) (turned []Segment, heights []float64) {
	for i, e := range edges {
		heights = append(heights, e.A.Y)
		if e.A.Y > e.B.Y {
			edges[i] = Segment{e.B, e.A}
		}
	}
	slices.Sort(heights)
	return edges, slices.Compact(heights)
}

// strip is the filled space between two edges, which it names by their indexes.
type strip struct{ left, right int }

// stripsBetween returns what the downward edges enclose between two heights, from left to right.
func stripsBetween(edges []Segment, top, bottom float64) []strip {
	var spanning []int
	for i, e := range edges {
		if e.A.Y <= top && e.B.Y >= bottom {
			spanning = append(spanning, i)
		}
	}

	middle := top + (bottom-top)/2
	slices.SortStableFunc(spanning, func(i, j int) int {
		return cmp.Compare(edges[i].atHeight(middle).X, edges[j].atHeight(middle).X)
	})

	var strips []strip
	for i := 1; i < len(spanning); i += 2 {
		strips = append(strips, strip{spanning[i-1], spanning[i]})
	}
	return strips
}

func trapezoid(left, right Segment, top, bottom float64) Polygon {
	return Hull([]Point{left.atHeight(top), right.atHeight(top), right.atHeight(bottom), left.atHeight(bottom)})
}

func (s Segment) atHeight(y float64) Point {
	if y == s.B.Y {
		return s.B
	}
	return Point{s.A.X + (s.B.X-s.A.X)*(y-s.A.Y)/(s.B.Y-s.A.Y), y}
}
