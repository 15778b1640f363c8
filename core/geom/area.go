package geom

import (
	"math"
	"slices"
	"sync"
)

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
func (r Region) Intersect(s Region) (cells Region) {
	c := clippers.Get().(*clipper)
	defer c.release()
	rs := c.load(r)
	for _, b := range c.load(s) {
		c.fragments(b.corners, b.under, func(p Polygon) { c.common(p, rs, cells.keep) })
	}
	return cells
}

// Minus returns what r covers and s does not, as polygons that do not overlap.
func (r Region) Minus(s Region) (cells Region) {
	c := clippers.Get().(*clipper)
	defer c.release()
	rs, ss := c.load(r), c.load(s)
	holes := make([]*shape, len(ss))
	for i := range ss {
		holes[i] = &ss[i]
	}
	for _, a := range rs {
		c.fragments(a.corners, a.under, func(p Polygon) { c.fragments(p, holes, cells.keep) })
	}
	return cells
}

// Overlaps returns what two or more of r's polygons cover, as one polygon for each overlapping pair.
func (r Region) Overlaps() (cells Region) {
	c := clippers.Get().(*clipper)
	defer c.release()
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
	sides   []line
	box     Rect
	area    float64
	// under lists the earlier shapes of the region that overlap this one.
	// Leaving their area out counts every point of the region once.
	under []*shape
}

// beside reports whether one of the edges of s has all of p on its outer side.
func (s *shape) beside(p Polygon) bool {
	for i := range s.sides {
		if s.sides[i].place(p)&within == 0 {
			return true
		}
	}
	return false
}

func (s *shape) overlaps(t *shape) bool {
	return s.box.Overlaps(t.box) && !s.beside(t.corners) && !t.beside(s.corners)
}

// line is an edge of a shape. Within slack of zero, a point counts as on it.
type line struct {
	origin, dir Point
	slack       float64
}

// at is positive on the shape's side.
func (l *line) at(p Point) float64 { return l.dir.Cross(p.Sub(l.origin)) }

// Where a polygon has corners, relative to a line.
const (
	within = 1 << iota
	beyond
)

// place looks at every corner, because leaving early costs more in mispredicted branches than it saves.
func (l *line) place(p Polygon) (where int) {
	for _, v := range p {
		at := l.at(v)
		where |= bit(at > l.slack) | bit(at < -l.slack)<<1
	}
	return where
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// clipper measures regions by cutting polygons along lines. Only the edges of
// the caller's polygons ever cut: a fragment can have an edge so short that
// its direction is noise, and cutting along that would lose real area.
type clipper struct {
	points []Point // a stack of fragments
	shapes []shape
	lines  []line
	unders []*shape
}

var clippers = sync.Pool{New: func() any { return new(clipper) }}

func (c *clipper) release() {
	c.points, c.shapes, c.lines, c.unders = c.points[:0], c.shapes[:0], c.lines[:0], c.unders[:0]
	clippers.Put(c)
}

// load prepares a region, with the largest polygons first: those stay whole, which makes the fewest fragments.
func (c *clipper) load(r Region) []shape {
	start := len(c.shapes)
	for _, p := range r {
		if area := p.signedArea(); area > 0 || area < 0 {
			at := len(c.shapes)
			for c.shapes = append(c.shapes, shape{}); at > start && c.shapes[at-1].area < math.Abs(area); at-- {
				c.shapes[at] = c.shapes[at-1]
			}
			c.shapes[at] = c.shapeOf(p, area)
		}
	}
	shapes := c.shapes[start:]
	for i := range shapes {
		first := len(c.unders)
		for j := range i {
			if shapes[i].overlaps(&shapes[j]) {
				c.unders = append(c.unders, &shapes[j])
			}
		}
		shapes[i].under = c.unders[first:]
	}
	return shapes
}

func (c *clipper) shapeOf(p Polygon, signedArea float64) shape {
	first, winding := len(c.lines), math.Copysign(1, signedArea)
	for i, from := range p {
		to := p[0]
		if i+1 < len(p) {
			to = p[i+1]
		}
		if d := to.Sub(from).Mul(winding); to != from { // a repeated corner is no edge
			c.lines = append(c.lines, line{from, d, touching * d.Dot(d)})
		}
	}
	return shape{corners: p, sides: c.lines[first:], box: Bounds(p), area: math.Abs(signedArea)}
}

func (c *clipper) unionArea(shapes []shape) (area float64) {
	for i := range shapes {
		c.fragments(shapes[i].corners, shapes[i].under, func(p Polygon) { area += p.Area() })
	}
	return area
}

// common visits disjoint fragments that make up what p shares with the shapes.
func (c *clipper) common(p Polygon, shapes []shape, visit func(Polygon)) {
	box, top := Bounds(p), len(c.points)
	for i := range shapes {
		if s := &shapes[i]; s.box.Overlaps(box) {
			c.fragments(c.inside(p, s), s.under, visit)
			c.points = c.points[:top]
		}
	}
}

// inside returns the part of p that lies in s.
func (c *clipper) inside(p Polygon, s *shape) Polygon {
	for i := range s.sides {
		switch l := &s.sides[i]; l.place(p) {
		case within | beyond:
			p = c.cut(p, l, 1)
		case beyond, 0:
			return nil
		}
	}
	return p
}

// fragments visits disjoint fragments that make up the part of p that lies in none of the shapes.
// A fragment is valid only during its visit.
func (c *clipper) fragments(p Polygon, shapes []*shape, visit func(Polygon)) {
	if len(p) < 3 {
		return
	}
	for len(shapes) > 0 && shapes[0].beside(p) {
		shapes = shapes[1:]
	}
	if len(shapes) == 0 {
		visit(p)
		return
	}
	top := len(c.points)
	for i := range shapes[0].sides {
		if l := &shapes[0].sides[i]; l.place(p)&beyond != 0 {
			c.fragments(c.cut(p, l, -1), shapes[1:], visit)
			p = c.cut(p, l, 1)
		}
	}
	c.points = c.points[:top]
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

// cut returns the part of p that is inside l, or with a sign of -1 outside it. p must have corners.
// To avoid branches, it writes every crossing and corner, and steps past only those that belong.
func (c *clipper) cut(p Polygon, l *line, sign float64) Polygon {
	c.points = slices.Grow(c.points, 2*len(p))
	part, n := c.points[len(c.points):cap(c.points)], 0
	facing := line{origin: l.origin, dir: l.dir.Mul(sign)}
	from := p[len(p)-1]
	was := facing.at(from)
	for _, to := range p {
		is := facing.at(to)
		part[n] = from.Add(to.Sub(from).Mul(was / (was - is)))
		n += bit(was < 0)&bit(is > 0) | bit(was > 0)&bit(is < 0)
		part[n] = to
		n += bit(is >= 0)
		from, was = to, is
	}
	c.points = c.points[:len(c.points)+n]
	return part[:n]
}
