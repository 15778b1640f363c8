package geom

import (
	"math"
	"slices"
	"sync"
)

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

// place returns within, beyond, both or neither. It looks at every corner and does not branch,
// because leaving early costs more in mispredicted branches than it saves.
func (l *line) place(p Polygon) int {
	where := 0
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
	c.points = c.points[:0]
	c.shapes = c.shapes[:0]
	c.lines = c.lines[:0]
	c.unders = c.unders[:0]
	clippers.Put(c)
}

// load prepares a region, with the largest polygons first: those stay whole, which makes the fewest fragments.
func (c *clipper) load(r Region) []shape {
	start := len(c.shapes)
	for _, p := range r {
		area := p.SignedArea()
		if area == 0 || math.IsNaN(area) {
			continue
		}

		at := len(c.shapes)
		c.shapes = append(c.shapes, shape{})
		for at > start && c.shapes[at-1].area < math.Abs(area) {
			c.shapes[at] = c.shapes[at-1]
			at--
		}
		c.shapes[at] = c.shapeOf(p, area)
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
	first := len(c.lines)
	winding := math.Copysign(1, signedArea)
	for i, from := range p {
		to := p[0]
		if i+1 < len(p) {
			to = p[i+1]
		}
		if to != from { // a repeated corner is no edge
			dir := to.Sub(from).Mul(winding)
			c.lines = append(c.lines, line{origin: from, dir: dir, slack: touching * dir.Dot(dir)})
		}
	}
	return shape{corners: p, sides: c.lines[first:], box: Bounds(p), area: math.Abs(signedArea)}
}

func (c *clipper) unionArea(shapes []shape) float64 {
	var area float64
	for i := range shapes {
		c.fragments(shapes[i].corners, shapes[i].under, func(p Polygon) { area += p.Area() })
	}
	return area
}

// common visits disjoint fragments that make up what p shares with the shapes.
func (c *clipper) common(p Polygon, shapes []shape, visit func(Polygon)) {
	box := Bounds(p)
	top := len(c.points)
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
		l := &s.sides[i]
		switch l.place(p) {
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

	// What lies beyond a side is clear of the first shape, and goes on to the others. The rest meets the next side.
	top := len(c.points)
	for i := range shapes[0].sides {
		if l := &shapes[0].sides[i]; l.place(p)&beyond != 0 {
			c.fragments(c.cut(p, l, -1), shapes[1:], visit)
			p = c.cut(p, l, 1)
		}
	}
	c.points = c.points[:top]
}

// cut returns the part of p that is inside l, or with a sign of -1 outside it. p must have corners.
// To avoid branches, it writes every crossing and corner, and steps past only those that belong.
func (c *clipper) cut(p Polygon, l *line, sign float64) Polygon {
	c.points = slices.Grow(c.points, 2*len(p))
	part := c.points[len(c.points):cap(c.points)]
	n := 0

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
