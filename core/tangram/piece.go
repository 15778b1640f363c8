package tangram

import (
	"errors"
	"fmt"
	"math"

	"tangram-workbench/core/geom"
)

const (
	// Side is the side of the canvas.
	Side = 10.0
	// ImageSide is the side, in pixels, of a respondent's image and of the raster IoU's grid.
	ImageSide = 512
	// MaxPieces is the most pieces that a figure or an answer may have.
	MaxPieces = 64

	// maxValue bounds every number of a piece, which keeps areas finite and precise.
	maxValue = 1e6
	// importSide is the longer side of an imported figure's bounding box.
	importSide = 9.0
)

// Canvas returns the canvas as a rectangle.
func Canvas() geom.Rect { return geom.Rect{Max: geom.Pt(Side, Side)} }

// Piece is a template in a pose.
type Piece struct {
	Kind Kind `json:"type"`
	// Pos is the centroid.
	Pos geom.Point `json:"pos"`
	// Angle is in degrees, clockwise on screen.
	Angle float64 `json:"angle"`
	// Size is the side of the square of the piece's set, so one set shares one size.
	Size float64 `json:"size"`
	// Flip mirrors the template left to right before it is turned.
	Flip bool `json:"flip"`
}

// Polygon returns the piece's corners on the canvas.
func (p Piece) Polygon() geom.Polygon { return p.AppendCorners(make(geom.Polygon, 0, mostCorners)) }

const mostCorners = 4

// AppendCorners appends the polygon's corners, for callers that must not allocate.
func (p Piece) AppendCorners(to []geom.Point) []geom.Point {
	across := p.Size
	if p.Flip {
		across = -across
	}
	turn := geom.Rotation(p.Angle)
	m := geom.Affine{
		A: across * turn.A, B: across * turn.B,
		C: p.Size * turn.C, D: p.Size * turn.D,
		E: p.Pos.X, F: p.Pos.Y,
	}

	for _, v := range templates[p.Kind].corners {
		to = append(to, m.Apply(v))
	}
	return to
}

// Area returns the piece's area.
func (p Piece) Area() float64 { return p.Kind.Area() * p.Size * p.Size }

// Canonical returns the same shape in the form that we write: only a
// parallelogram is flipped, and the angle lies in [0, the kind's period).
func (p Piece) Canonical() Piece {
	if p.Flip && p.Kind != Parallelogram {
		p.Flip = false
		p.Angle += 90 // the mirror image of a triangle is a quarter turn; a square is the same either way
	}

	period := p.Kind.Period()
	p.Angle = math.Mod(p.Angle, period)
	if p.Angle <= 0 { // -0 too, which would be written with its sign
		p.Angle = math.Mod(p.Angle+period, period)
	}
	return p
}

// Rounded returns the canonical piece with its numbers rounded to so many decimals.
func (p Piece) Rounded(decimals int) Piece {
	k := math.Pow10(decimals)
	round := func(v float64) float64 { return math.Round(v*k)/k + 0 } // adding 0 turns -0 into 0

	p = p.Canonical()
	p.Pos = geom.Pt(round(p.Pos.X), round(p.Pos.Y))
	p.Angle = round(p.Angle)
	p.Size = round(p.Size)
	return p.Canonical() // the angle may have been rounded up to its period
}

// Validate reports why the piece cannot be drawn or scored.
func (p Piece) Validate() error {
	if p.Kind < LargeTriangle || p.Kind > Parallelogram {
		return errors.New("the piece has no type")
	}

	numbers := []struct {
		name  string
		value float64
	}{{"pos", p.Pos.X}, {"pos", p.Pos.Y}, {"angle", p.Angle}, {"size", p.Size}}
	for _, field := range numbers {
		if math.IsNaN(field.value) || math.Abs(field.value) > maxValue {
			return fmt.Errorf("%s is %g, but must be a number within ±%.0f", field.name, field.value, maxValue)
		}
	}

	if p.Size <= 0 {
		return fmt.Errorf("size is %g, but must be above 0", p.Size)
	}
	return nil
}

// Validate reports the first list that is too long, or piece that cannot be drawn or scored.
func Validate(lists ...[]Piece) error {
	for _, pieces := range lists {
		if len(pieces) > MaxPieces {
			return fmt.Errorf("it has %d pieces, and the limit is %d", len(pieces), MaxPieces)
		}
		for _, p := range pieces {
			if err := p.Validate(); err != nil {
				return err
			}
		}
	}
	return nil
}

// Region returns the area that the pieces cover, one polygon for each.
func Region(pieces []Piece) geom.Region {
	r := make(geom.Region, len(pieces))
	corners := make([]geom.Point, mostCorners*len(pieces)) // one allocation for all the polygons
	for i, p := range pieces {
		at := mostCorners * i
		r[i] = p.AppendCorners(corners[at : at : at+mostCorners])
	}
	return r
}

// Overlap returns 1 - (area of the union) / (sum of the areas), or 0 for no pieces.
func Overlap(pieces []Piece) float64 {
	region := Region(pieces)
	var sum float64
	for _, p := range region {
		sum += p.Area()
	}
	if sum == 0 {
		return 0
	}
	return max(0, 1-region.Area()/sum)
}

// Placing returns the map that centres a box on the canvas, with a longer side of 9.
func Placing(box geom.Rect) geom.Affine {
	toOrigin := geom.Translation(box.Centre().Mul(-1))
	resize := geom.Scaling(importSide / max(box.Size().X, box.Size().Y))
	toCanvas := geom.Translation(Canvas().Centre())
	return toOrigin.Then(resize).Then(toCanvas)
}

// Normalize scales and moves pieces so that their bounding box is centred on
// the canvas with a longer side of 9. It also returns the map that it used.
func Normalize(pieces []Piece) ([]Piece, geom.Affine) {
	m := Placing(geom.Bounds(Region(pieces)...))
	out := make([]Piece, len(pieces))
	for i, p := range pieces {
		p.Pos = m.Apply(p.Pos)
		p.Size *= m.A // the map only scales and moves
		out[i] = p.Rounded(10)
	}
	return out, m
}

// Fields is a set of a piece's fields: those that a task asks for, and so those that may be changed.
type Fields uint8

// The fields of a pose.
const (
	Pos Fields = 1 << iota
	Angle
	Size
	Flip
)

// Has reports whether f includes all of g.
func (f Fields) Has(g Fields) bool { return f&g == g }

// Names returns the JSON names of the fields.
func (f Fields) Names() []string {
	var names []string
	for i, name := range []string{"pos", "angle", "size", "flip"} {
		if f.Has(1 << i) {
			names = append(names, name)
		}
	}
	return names
}

// With returns p with the given fields taken from q.
func (p Piece) With(fields Fields, q Piece) Piece {
	if fields.Has(Pos) {
		p.Pos = q.Pos
	}
	if fields.Has(Angle) {
		p.Angle = q.Angle
	}
	if fields.Has(Size) {
		p.Size = q.Size
	}
	if fields.Has(Flip) {
		p.Flip = q.Flip
	}
	return p
}
