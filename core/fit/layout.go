package fit

import (
	"cmp"
	"math"
	"slices"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

// layout moves pieces, without turning them, as little as its rules allow.
type layout struct {
	shapes     []tangram.Piece
	start, now []geom.Point
	pairs      []pair
	rules      []rule
}

// pair describes two pieces by the offset of j's centroid from i's.
type pair struct {
	i, j int
	// blocked holds the offsets at which they overlap. On its boundary they
	// touch, and outside it the distance to it is the gap between them.
	blocked geom.Polygon
	// meetings are the offsets at which a corner of one is on a corner of the other.
	meetings []geom.Point
}

// rule asks that dir·(offset of j from i) be at least, or exactly, value.
type rule struct {
	i, j  int
	dir   geom.Point
	value float64
	exact bool
}

func newLayout(pieces []tangram.Piece) *layout {
	l := &layout{shapes: pieces}
	for j, q := range pieces {
		l.start = append(l.start, q.Pos)
		for i, p := range pieces[:j] {
			var meetings []geom.Point
			for _, a := range p.Polygon() {
				for _, b := range q.Polygon() {
					meetings = append(meetings, a.Sub(p.Pos).Sub(b.Sub(q.Pos)))
				}
			}
			l.pairs = append(l.pairs, pair{i: i, j: j, blocked: straightened(geom.Hull(meetings)), meetings: meetings})
		}
	}
	l.now = slices.Clone(l.start)
	return l
}

// straightened drops the corners that only rounding error put on a hull.
func straightened(p geom.Polygon) geom.Polygon {
	for i := 0; i < len(p) && len(p) > 3; i++ {
		shortcut := geom.Segment{A: p[(i+len(p)-1)%len(p)], B: p.Edge(i).B}
		if shortcut.Dist(p[i]) < 1e-9 {
			p = slices.Delete(p, i, i+1)
			i = -1 // start again, since its neighbours have changed
		}
	}
	return p
}

func (l *layout) pieces() []tangram.Piece {
	out := slices.Clone(l.shapes)
	for i := range out {
		out[i].Pos = l.now[i]
	}
	return out
}

func (p pair) offset(at []geom.Point) geom.Point { return at[p.j].Sub(at[p.i]) }

// facing returns the edges of blocked, the one that parts the pieces best first.
func (p pair) facing(at []geom.Point) []geom.Segment {
	offset := p.offset(at)
	edges := make([]geom.Segment, len(p.blocked))
	for k := range edges {
		edges[k] = p.blocked.Edge(k)
	}
	slices.SortStableFunc(edges, func(a, b geom.Segment) int {
		return cmp.Compare(b.Normal().Dot(offset.Sub(b.A)), a.Normal().Dot(offset.Sub(a.A)))
	})
	return edges
}

// atLeast keeps the pieces so far apart across an edge of blocked.
func (p pair) atLeast(e geom.Segment, gap float64) rule {
	return rule{i: p.i, j: p.j, dir: e.Normal(), value: e.Normal().Dot(e.A) + gap}
}

// touchingAlong keeps the offset on an edge of blocked, between its ends.
func (p pair) touchingAlong(e geom.Segment) []rule {
	onLine := p.atLeast(e, 0)
	onLine.exact = true

	dir := e.Dir()
	afterStart := rule{i: p.i, j: p.j, dir: dir, value: dir.Dot(e.A)}
	beforeEnd := rule{i: p.i, j: p.j, dir: dir.Mul(-1), value: -dir.Dot(e.B)}
	return []rule{onLine, afterStart, beforeEnd}
}

// pinnedAt fixes the offset.
func (p pair) pinnedAt(offset geom.Point) []rule {
	return []rule{
		{i: p.i, j: p.j, dir: geom.Pt(1, 0), value: offset.X, exact: true},
		{i: p.i, j: p.j, dir: geom.Pt(0, 1), value: offset.Y, exact: true},
	}
}

// try adds the rules and moves the pieces to suit, unless that is impossible
// or takes a piece further from its start than limit times its size, and
// further than it already is.
func (l *layout) try(limit float64, more ...rule) bool {
	rules := slices.Concat(l.rules, more)
	at, ok := l.solve(rules)
	if !ok {
		return false
	}

	for i, p := range l.shapes {
		allowed := max(limit*p.Size, l.now[i].Dist(l.start[i])+0.005)
		if isNear := at[i].Dist(l.start[i]) <= allowed; !isNear { // NaN is not
			return false
		}
	}

	l.rules = rules
	l.now = at
	return true
}

// solve minimizes the sum of area times squared movement by Hildreth's method:
// it pushes on one rule at a time, and takes back pushes that prove too much.
func (l *layout) solve(rules []rule) ([]geom.Point, bool) {
	const sweeps = 3000
	at := slices.Clone(l.start)
	pushed := make([]float64, len(rules))
	mobility := make([]float64, len(at))
	for i, p := range l.shapes {
		mobility[i] = 1 / p.Kind.Area()
	}

	for range sweeps {
		var largest float64
		for k, r := range rules {
			push := (r.value - r.dir.Dot(at[r.j].Sub(at[r.i]))) / (mobility[r.i] + mobility[r.j])
			if !r.exact {
				push = max(push, -pushed[k])
			}
			pushed[k] += push
			at[r.i] = at[r.i].Sub(r.dir.Mul(push * mobility[r.i]))
			at[r.j] = at[r.j].Add(r.dir.Mul(push * mobility[r.j]))
			largest = max(largest, math.Abs(push))
		}
		if largest < 1e-11 {
			return at, true
		}
	}
	return at, false
}
