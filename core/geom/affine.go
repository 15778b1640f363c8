package geom

import "math"

// Affine maps (x, y) to (A·x + C·y + E, B·x + D·y + F), like SVG's matrix().
type Affine struct{ A, B, C, D, E, F float64 }

// Translation returns the map that moves by d.
func Translation(d Point) Affine { return Affine{A: 1, D: 1, E: d.X, F: d.Y} }

// Scaling returns the map that scales about the origin.
func Scaling(k float64) Affine { return Affine{A: k, D: k} }

// Rotation returns the map that turns clockwise about the origin. Quarter turns are exact.
func Rotation(degrees float64) Affine {
	if math.Abs(degrees) >= 360 { // Mod is slow
		degrees = math.Mod(degrees, 360)
	}
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	if quarters := degrees / 90; quarters == math.Trunc(quarters) {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	return Affine{A: cos, B: sin, C: -sin, D: cos}
}

// Apply returns the image of p.
func (m Affine) Apply(p Point) Point {
	return Point{m.A*p.X + m.C*p.Y + m.E, m.B*p.X + m.D*p.Y + m.F}
}

// Then returns the map that applies m and then n.
func (m Affine) Then(n Affine) Affine {
	origin := n.Apply(Point{m.E, m.F})
	return Affine{
		A: n.A*m.A + n.C*m.B, B: n.B*m.A + n.D*m.B,
		C: n.A*m.C + n.C*m.D, D: n.B*m.C + n.D*m.D,
		E: origin.X, F: origin.Y,
	}
}

// Wrap returns the angle nearest to zero that equals degrees modulo period.
func Wrap(degrees, period float64) float64 { return math.Remainder(degrees, period) }
