package geom

import (
	"cmp"
	"slices"
)

// Edges returns the edges of rings, each cut where it crosses another.
func Edges(rings ...Polygon) (parts []Segment) {
	var edges []Segment
	for _, ring := range rings {
		for i := range ring {
			if e := ring.Edge(i); e.A != e.B {
				edges = append(edges, e)
			}
		}
	}
	for _, e := range edges {
		const end = 1e-9
		stops, d := []float64{1}, e.B.Sub(e.A)
		for _, f := range edges {
			g, between := f.B.Sub(f.A), f.A.Sub(e.A)
			if turn := d.Cross(g); turn*turn > 1e-12*d.Dot(d)*g.Dot(g) {
				if s, t := between.Cross(g)/turn, between.Cross(d)/turn; s > end && s < 1-end && t >= -end && t <= 1+end {
					stops = append(stops, s)
				}
			}
		}
		slices.Sort(stops)
		from := e.A
		for _, s := range slices.Compact(stops) {
			to := e.B
			if s < 1 {
				to = e.A.Add(d.Mul(s))
			}
			parts, from = append(parts, Segment{from, to}), to
		}
	}
	return parts
}

// Fill returns what lies inside an odd number of the rings, as trapezoids. The rings may touch and cross.
func Fill(rings ...Polygon) (cells Region) {
	edges := Edges(rings...)
	var heights []float64
	for i, e := range edges {
		if heights = append(heights, e.A.Y); e.A.Y > e.B.Y {
			edges[i] = Segment{e.B, e.A}
		}
	}
	slices.Sort(heights)
	heights = slices.Compact(heights)
	type side struct{ left, right int }
	open, thinnest := map[side]float64{}, 1e-9*Bounds(rings...).Size().Len()
	var order []side // of opening, since a map has none
	for k, top := range heights {
		var now []side
		if k+1 < len(heights) {
			across := crossing(edges, top, heights[k+1])
			for i := 1; i < len(across); i += 2 {
				now = append(now, side{across[i-1], across[i]})
			}
		}
		for _, s := range order {
			if from := open[s]; !slices.Contains(now, s) {
				delete(open, s)
				if l, r := edges[s.left], edges[s.right]; top-from > thinnest {
					cells = append(cells, Hull([]Point{l.atHeight(from), r.atHeight(from), r.atHeight(top), l.atHeight(top)}))
				}
			}
		}
		for _, s := range now {
			if _, ok := open[s]; !ok {
				open[s] = top
			}
		}
		order = now
	}
	return slices.DeleteFunc(cells, func(p Polygon) bool { return p.Area() <= thinnest*thinnest })
}

// crossing returns the indexes of the downward edges that span two heights, from left to right.
func crossing(edges []Segment, top, bottom float64) (across []int) {
	for i, e := range edges {
		if e.A.Y <= top && e.B.Y >= bottom {
			across = append(across, i)
		}
	}
	middle := top + (bottom-top)/2
	slices.SortStableFunc(across, func(i, j int) int { return cmp.Compare(edges[i].atHeight(middle).X, edges[j].atHeight(middle).X) })
	return across
}

func (s Segment) atHeight(y float64) Point {
	if y == s.B.Y {
		return s.B
	}
	return Point{s.A.X + (s.B.X-s.A.X)*(y-s.A.Y)/(s.B.Y-s.A.Y), y}
}

// Contains reports whether q is in any of the polygons. A point on an edge may go either way.
func (r Region) Contains(q Point) bool {
	for _, p := range r {
		if p.Contains(q) {
			return true
		}
	}
	return false
}

// Corners returns the indexes of the corners that a ring needs to stay within tolerance of itself, by Douglas and Peucker's rule.
func (p Polygon) Corners(tolerance float64) []int {
	farthestFrom := func(s Segment, from, to int) (at int, d float64) {
		for i := from; i < to; i++ {
			if here := s.Dist(p[i%len(p)]); here > d {
				at, d = i, here
			}
		}
		return at, d
	}
	if len(p) < 3 {
		return nil
	}
	first, _ := farthestFrom(Segment{p[0], p[0]}, 0, len(p))
	kept := []int{first}
	for ends := []int{first + len(p)}; len(ends) > 0; {
		from, to := kept[len(kept)-1], ends[len(ends)-1]
		if at, d := farthestFrom(Segment{p[from%len(p)], p[to%len(p)]}, from+1, to); d > tolerance {
			ends = append(ends, at)
		} else {
			kept, ends = append(kept, to), ends[:len(ends)-1]
		}
	}
	for i := range kept {
		kept[i] %= len(p)
	}
	return kept[:len(kept)-1]
}
