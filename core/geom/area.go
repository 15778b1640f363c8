package geom

import "sync"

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
	shared := c.sharedArea(as, bs)
	if shared <= 0 {
		return 0
	}
	return min(1, shared/(c.unionArea(as)+c.unionArea(bs)-shared))
}

// Intersect returns what r and s share, as polygons that do not overlap.
func (r Region) Intersect(s Region) Region {
	c := clipper{collect: true}
	c.sharedArea(c.load(r), c.load(s))
	return c.cells
}

// Minus returns what r covers and s does not, as polygons that do not overlap.
func (r Region) Minus(s Region) Region {
	c := clipper{collect: true}
	rs, ss := c.load(r), c.load(s)
	for i := range rs {
		c.outside(rs[i].corners, rs[i].under, ss)
	}
	return c.cells
}

// Overlaps returns what two or more of r's polygons cover, as one polygon for each overlapping pair.
func (r Region) Overlaps() Region {
	c := clipper{collect: true}
	for _, s := range c.load(r) {
		for i := range s.under {
			c.outside(c.inside(s.corners, &s.under[i]), nil, nil)
		}
	}
	return c.cells
}

// Transform returns the image of r under m.
func (r Region) Transform(m Affine) Region {
	out := make(Region, len(r))
	for i, p := range r {
		out[i] = p.Transform(m)
	}
	return out
}

// touching is how far, relative to an edge's length, a polygon may reach
// across that edge and still count as beside it. It only saves work on
// slivers of rounding error, and moves no area by more than about 1e-12.
const touching = 1e-13

// shape is one polygon of a region, prepared for cutting.
type shape struct {
	corners Polygon
	winding float64 // +1 if clockwise, otherwise -1
	box     Rect
	// under lists the earlier shapes of the region that overlap this one.
	// Leaving their area out counts every point of the region once.
	under []shape
}

// side returns a function that is positive inside edge i, and how near zero counts as on the edge.
func (s *shape) side(i int) (line, float64) {
	j := i + 1
	if j == len(s.corners) {
		j = 0
	}
	d := s.corners[j].Sub(s.corners[i]).Mul(s.winding)
	return line{s.corners[i], d}, touching * d.Dot(d)
}

// beside reports whether one of the edges of s has all of p on its outer side.
func (s *shape) beside(p Polygon) bool {
edges:
	for i := range s.corners {
		l, slack := s.side(i)
		for _, v := range p {
			if l.at(v) > slack {
				continue edges
			}
		}
		if slack > 0 { // a repeated corner is no edge
			return true
		}
	}
	return false
}

func (s *shape) overlaps(t *shape) bool {
	return s.box.Overlaps(t.box) && !s.beside(t.corners) && !t.beside(s.corners)
}

type line struct{ origin, dir Point }

func (l line) at(p Point) float64 { return l.dir.Cross(p.Sub(l.origin)) }

// clipper measures regions by cutting polygons along lines. Only the edges of
// the caller's polygons ever cut: a fragment can have an edge so short that
// its direction is noise, and cutting along that would lose real area.
type clipper struct {
	points  []Point // a stack of fragments
	shapes  []shape
	collect bool // whether to keep, in cells, the fragments that are counted
	cells   Region
}

var clippers = sync.Pool{New: func() any { return new(clipper) }}

func (c *clipper) release() {
	c.points, c.shapes = c.points[:0], c.shapes[:0]
	clippers.Put(c)
}

func (c *clipper) load(r Region) []shape {
	start := len(c.shapes)
	for _, p := range r {
		switch area := p.signedArea(); {
		case area > 0:
			c.shapes = append(c.shapes, shape{corners: p, winding: 1, box: Bounds(p)})
		case area < 0:
			c.shapes = append(c.shapes, shape{corners: p, winding: -1, box: Bounds(p)})
		}
	}
	shapes := c.shapes[start:]
	for i := range shapes {
		first := len(c.shapes)
		for j := range i {
			if shapes[i].overlaps(&shapes[j]) {
				c.shapes = append(c.shapes, shapes[j])
			}
		}
		shapes[i].under = c.shapes[first:]
	}
	return shapes
}

func (c *clipper) unionArea(shapes []shape) float64 {
	var area float64
	for i := range shapes {
		area += c.outside(shapes[i].corners, shapes[i].under, nil)
	}
	return area
}

func (c *clipper) sharedArea(as, bs []shape) float64 {
	var area float64
	for i := range as {
		for j := range bs {
			if a, b := &as[i], &bs[j]; a.overlaps(b) {
				top := len(c.points)
				area += c.outside(c.inside(a.corners, b), a.under, b.under)
				c.points = c.points[:top]
			}
		}
	}
	return area
}

// inside returns the part of p that lies in s.
func (c *clipper) inside(p Polygon, s *shape) Polygon {
	for i := 0; i < len(s.corners) && len(p) > 0; i++ {
		l, _ := s.side(i)
		p = c.cut(p, l)
	}
	return p
}

// outside returns the area of the part of p that lies in none of the shapes of either list.
func (c *clipper) outside(p Polygon, shapes, more []shape) float64 {
	switch {
	case len(p) < 3:
		return 0
	case len(shapes) == 0 && len(more) == 0:
		return c.count(p)
	case len(shapes) == 0:
		return c.outside(p, more, nil)
	case shapes[0].beside(p):
		return c.outside(p, shapes[1:], more)
	}
	var area float64
	top := len(c.points)
	for i := range shapes[0].corners {
		l, slack := shapes[0].side(i)
		if reaches(p, l, slack) {
			area += c.outside(c.cut(p, line{l.origin, l.dir.Mul(-1)}), shapes[1:], more)
			p = c.cut(p, l)
		}
	}
	c.points = c.points[:top]
	return area
}

// reaches reports whether p extends to the negative side of l.
func reaches(p Polygon, l line, slack float64) bool {
	for _, v := range p {
		if l.at(v) < -slack {
			return true
		}
	}
	return false
}

func (c *clipper) count(p Polygon) float64 {
	area := p.Area()
	if c.collect && area > 0 {
		// Corners that nearly coincide are merged, so that the cell is fit to cut with.
		if cell := withoutSpecks(p); len(cell) >= 3 {
			c.cells = append(c.cells, cell)
		}
	}
	return area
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

// cut returns the part of p where l is not negative.
func (c *clipper) cut(p Polygon, l line) Polygon {
	if len(p) == 0 {
		return nil
	}
	start := len(c.points)
	from := p[len(p)-1]
	was := l.at(from)
	for _, to := range p {
		is := l.at(to)
		if was < 0 && is > 0 || was > 0 && is < 0 {
			c.points = append(c.points, from.Add(to.Sub(from).Mul(was/(was-is))))
		}
		if is >= 0 {
			c.points = append(c.points, to)
		}
		from, was = to, is
	}
	return c.points[start:]
}
