// Package tangram defines the canvas, the five templates, pieces and figures.
//
// The canvas is [0,10] x [0,10], with the origin at the top left and y down.
package tangram

import (
	"fmt"
	"math"
	"strings"
	"unicode"

	"tangram-workbench/core/geom"
)

// Kind is the type of a piece. The zero Kind is no type.
type Kind int

// The five kinds, largest first.
const (
	LargeTriangle Kind = iota + 1
	MediumTriangle
	SmallTriangle
	Square
	Parallelogram
)

type template struct {
	name    string
	corners geom.Polygon // at size 1, about the centroid
	period  float64
	perSet  int
}

var templates = [...]template{
	{name: "unknown", period: 360},
	LargeTriangle:  {name: "large_triangle", corners: triangle(2), period: 360, perSet: 2},
	MediumTriangle: {name: "medium_triangle", corners: triangle(math.Sqrt2), period: 360, perSet: 1},
	SmallTriangle:  {name: "small_triangle", corners: triangle(1), period: 360, perSet: 2},
	Square:         {name: "square", corners: slanted(0), period: 90, perSet: 1},
	Parallelogram:  {name: "parallelogram", corners: slanted(1), period: 180, perSet: 1},
}

func triangle(leg float64) geom.Polygon {
	return centred(geom.Polygon{geom.Pt(0, 0), geom.Pt(leg, 0), geom.Pt(0, leg)})
}

// slanted returns the unit square with its lower side moved to the right.
func slanted(by float64) geom.Polygon {
	return centred(geom.Polygon{geom.Pt(0, 0), geom.Pt(1, 0), geom.Pt(1+by, 1), geom.Pt(by, 1)})
}

func centred(p geom.Polygon) geom.Polygon {
	return p.Transform(geom.Translation(p.Centroid().Mul(-1)))
}

// Kinds returns the five kinds.
func Kinds() []Kind {
	return []Kind{LargeTriangle, MediumTriangle, SmallTriangle, Square, Parallelogram}
}

// String returns the name used in files, such as "small_triangle".
func (k Kind) String() string { return templates[k].name }

// Label returns the name used in prose, such as "small triangle".
func (k Kind) Label() string { return strings.ReplaceAll(k.String(), "_", " ") }

// Period returns the least turn, in degrees, that leaves the shape unchanged.
func (k Kind) Period() float64 { return templates[k].period }

// PerSet returns how many pieces of this kind a full set has.
func (k Kind) PerSet() int { return templates[k].perSet }

// Area returns the area at size 1.
func (k Kind) Area() float64 { return templates[k].corners.Area() }

// IsTriangle reports whether k is one of the three triangles.
func (k Kind) IsTriangle() bool { return len(templates[k].corners) == 3 }

// ParseKind reads a kind's name in any case and word order, with or without
// separators or a trailing number: "Large triangle 2", "triangle_big".
func ParseKind(name string) (Kind, error) {
	for _, kind := range Kinds() {
		if name == kind.String() { // as we write it, which is by far the most common
			return kind, nil
		}
	}

	letters := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)

	switch letters {
	case "square":
		return Square, nil
	case "parallelogram", "rhomboid":
		return Parallelogram, nil
	}

	if strings.Contains(letters, "tri") {
		switch strings.NewReplacer("triangle", "", "tri", "", "right", "").Replace(letters) {
		case "large", "big":
			return LargeTriangle, nil
		case "medium", "mid", "middle", "med":
			return MediumTriangle, nil
		case "small", "little":
			return SmallTriangle, nil
		}
	}

	const choices = "large_triangle, medium_triangle, small_triangle, square or parallelogram"
	return 0, fmt.Errorf("unknown piece type %.40q: use %s", name, choices)
}

// MarshalText writes the name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a name as ParseKind does.
func (k *Kind) UnmarshalText(text []byte) error {
	kind, err := ParseKind(string(text))
	*k = kind
	return err
}
