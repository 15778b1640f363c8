// Package geom holds plane geometry: points, polygons and exact areas.
//
// The y axis points down, as on a screen, and angles are in degrees, so a
// positive angle turns clockwise. Areas come from clipping against convex
// polygons, which stays exact on the shared edges that tangrams are made of
// and that general overlay engines get wrong.
package geom

import (
	"encoding/json"
	"fmt"
	"math"
)

// Point is a position or a displacement. Its JSON form is [x, y].
type Point struct{ X, Y float64 }

// Pt returns the point (x, y).
func Pt(x, y float64) Point { return Point{x, y} }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Dot returns the dot product.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// Cross returns the cross product, which is positive when q lies clockwise of p.
func (p Point) Cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }

// Len returns the distance from the origin.
func (p Point) Len() float64 { return math.Sqrt(p.Dot(p)) }

// Dist returns the distance from p to q.
func (p Point) Dist(q Point) float64 { return p.Sub(q).Len() }

// Unit returns p scaled to length 1, or the origin if p is the origin.
func (p Point) Unit() Point {
	if n := p.Len(); n > 0 {
		return Point{p.X / n, p.Y / n}
	}
	return Point{}
}

// Angle returns the direction of p in degrees, in [-180, 180].
func (p Point) Angle() float64 { return math.Atan2(p.Y, p.X) * 180 / math.Pi }

// Rotate returns p turned clockwise about the origin.
func (p Point) Rotate(degrees float64) Point { return Rotation(degrees).Apply(p) }

// MarshalJSON writes [x, y].
func (p Point) MarshalJSON() ([]byte, error) { return json.Marshal([2]float64{p.X, p.Y}) }

// UnmarshalJSON reads exactly two numbers.
func (p *Point) UnmarshalJSON(data []byte) error {
	var xy []*float64
	err := json.Unmarshal(data, &xy)
	if err != nil || len(xy) != 2 || xy[0] == nil || xy[1] == nil {
		return fmt.Errorf("a point must be two numbers, [x, y], not %.40s", data)
	}
	*p = Point{*xy[0], *xy[1]}
	return nil
}

// Rect is an axis-aligned rectangle.
type Rect struct{ Min, Max Point }

// Size returns the width and height.
func (r Rect) Size() Point { return r.Max.Sub(r.Min) }

// Centre returns the middle of r.
func (r Rect) Centre() Point { return r.Min.Add(r.Max).Mul(0.5) }

// Grow returns r with each side moved outwards by d.
func (r Rect) Grow(d float64) Rect { return Rect{r.Min.Sub(Point{d, d}), r.Max.Add(Point{d, d})} }

// Clamp returns the point of r that is nearest to p.
func (r Rect) Clamp(p Point) Point {
	return Point{min(max(p.X, r.Min.X), r.Max.X), min(max(p.Y, r.Min.Y), r.Max.Y)}
}

// Contains reports whether s lies within r, sides included.
func (r Rect) Contains(s Rect) bool { return r.Clamp(s.Min) == s.Min && r.Clamp(s.Max) == s.Max }

// Overlaps reports whether r and s share any area.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X < s.Max.X && s.Min.X < r.Max.X && r.Min.Y < s.Max.Y && s.Min.Y < r.Max.Y
}

// Polygon returns the corners of r, clockwise.
func (r Rect) Polygon() Polygon { return Polygon{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}} }

// Segment is the straight line from A to B.
type Segment struct{ A, B Point }

// Len returns the length of s.
func (s Segment) Len() float64 { return s.A.Dist(s.B) }

// Dir returns the unit vector from A towards B.
func (s Segment) Dir() Point { return s.B.Sub(s.A).Unit() }

func (s Segment) middle() Point { return s.A.Add(s.B).Mul(0.5) }

// Normal returns the unit vector that points out of a clockwise polygon with the edge s.
func (s Segment) Normal() Point {
	d := s.Dir()
	return Point{d.Y, -d.X}
}

// Nearest returns the point of s that is nearest to p.
func (s Segment) Nearest(p Point) Point {
	d := s.B.Sub(s.A)
	if d == (Point{}) {
		return s.A
	}
	return s.A.Add(d.Mul(min(max(p.Sub(s.A).Dot(d)/d.Dot(d), 0), 1)))
}

// Dist returns the distance from p to s.
func (s Segment) Dist(p Point) float64 { return s.Nearest(p).Dist(p) }
