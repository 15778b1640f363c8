package geom

// Region is the union of convex polygons, which may touch or overlap. The
// polygons that Intersect, Minus and Overlaps return can have very short edges,
// so add up their own areas where all digits matter, and do not cut with them.
type Region []Polygon

// Area returns the area of the union.
func (r Region) Area() float64 {
	c := clippers.Get().(*clipper)
	defer c.release()
	return c.unionArea(c.load(r))
}

// IoU returns the area that a and b share over the area that they cover
// together, or 0 if they cover nothing. It does not allocate.
func IoU(a, b Region) float64 {
	c := clippers.Get().(*clipper)
	defer c.release()

	as, bs := c.load(a), c.load(b)
	var shared, area float64
	for i := range bs { // b is cut into disjoint fragments once, which gives its own area too
		c.fragments(bs[i].corners, bs[i].under, func(p Polygon) {
			area += p.Area()
			c.common(p, as, func(p Polygon) { shared += p.Area() })
		})
	}

	if shared <= 0 {
		return 0
	}
	return min(1, shared/(c.unionArea(as)+area-shared))
}

// Intersect returns what r and s share, as polygons that do not overlap.
func (r Region) Intersect(s Region) Region {
	c := clippers.Get().(*clipper)
	defer c.release()

	var cells Region
	rs := c.load(r)
	for _, b := range c.load(s) {
		c.fragments(b.corners, b.under, func(p Polygon) { c.common(p, rs, cells.keep) })
	}
	return cells
}

// Minus returns what r covers and s does not, as polygons that do not overlap.
func (r Region) Minus(s Region) Region {
	c := clippers.Get().(*clipper)
	defer c.release()

	rs, ss := c.load(r), c.load(s)
	holes := make([]*shape, len(ss))
	for i := range ss {
		holes[i] = &ss[i]
	}

	var cells Region
	for _, a := range rs {
		c.fragments(a.corners, a.under, func(p Polygon) { c.fragments(p, holes, cells.keep) })
	}
	return cells
}

// Overlaps returns what two or more of r's polygons cover, as one polygon for each overlapping pair.
func (r Region) Overlaps() Region {
	c := clippers.Get().(*clipper)
	defer c.release()

	var cells Region
	for _, s := range c.load(r) {
		for _, under := range s.under {
			cells.keep(c.inside(s.corners, under))
		}
	}
	return cells
}

// keep adds a copy of a fragment. Corners that nearly coincide are merged, so that it is fit to cut with.
func (r *Region) keep(p Polygon) {
	if cell := withoutSpecks(p); len(cell) >= 3 && p.Area() > 0 {
		*r = append(*r, cell)
	}
}

func withoutSpecks(p Polygon) Polygon {
	speck := 1e-11 * Bounds(p).Size().Len()
	out := make(Polygon, 0, len(p))
	for i, v := range p {
		if p.Edge(i).Len() > speck {
			out = append(out, v)
		}
	}
	return out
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

// Transform returns the image of r under m.
func (r Region) Transform(m Affine) Region {
	out := make(Region, len(r))
	for i, p := range r {
		out[i] = p.Transform(m)
	}
	return out
}
