package tangram_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

func TestPolygonFollowsTheConventions(t *testing.T) {
	p := tangram.Piece{Kind: tangram.Parallelogram, Pos: geom.Pt(5, 5), Angle: 90, Size: 2, Flip: true}
	want := geom.Polygon{{X: 6, Y: 7}, {X: 6, Y: 5}, {X: 4, Y: 3}, {X: 4, Y: 5}}
	if got := p.Polygon(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCanonicalKeepsTheShape(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := tangram.Piece{
			Kind:  rapid.SampledFrom(tangram.Kinds()).Draw(t, "kind"),
			Size:  1,
			Angle: rapid.Float64Range(-1000, 1000).Draw(t, "angle"),
			Flip:  rapid.Bool().Draw(t, "flip"),
		}

		c := p.Canonical()
		if iou := geom.IoU(geom.Region{p.Polygon()}, geom.Region{c.Polygon()}); iou < 1-1e-12 {
			t.Fatalf("%+v became %+v, with IoU %v", p, c, iou)
		}
		if math.Signbit(c.Angle) || c.Angle >= c.Kind.Period() || c.Flip && c.Kind != tangram.Parallelogram {
			t.Fatalf("%+v is not canonical", c)
		}
	})
}

func TestParseKind(t *testing.T) {
	for name, want := range map[string]tangram.Kind{
		"small_triangle":   tangram.SmallTriangle,
		"Large Triangle 2": tangram.LargeTriangle,
		"triangle-medium":  tangram.MediumTriangle,
		"bigTriangle":      tangram.LargeTriangle,
		"SQUARE":           tangram.Square,
		"triangle":         0,
		"large":            0,
		"circle":           0,
		"":                 0,
	} {
		if got, err := tangram.ParseKind(name); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q gives %v, %v", name, got, err)
		}
	}
}

func TestNormalizeCentresWithALongerSideOfNine(t *testing.T) {
	pieces, _ := tangram.Normalize([]tangram.Piece{{Kind: tangram.Parallelogram, Pos: geom.Pt(-300, 40), Size: 70}})
	if want := (tangram.Piece{Kind: tangram.Parallelogram, Pos: geom.Pt(5, 5), Size: 4.5}); pieces[0] != want {
		t.Errorf("got %+v", pieces[0])
	}
}
