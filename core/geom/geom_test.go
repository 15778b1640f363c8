package geom_test

import (
	"encoding/json"
	"math"
	"testing"

	"pgregory.net/rapid"

	"tangram-workbench/core/geom"
)

func box(x0, y0, x1, y1 float64) geom.Polygon {
	return geom.Rect{Min: geom.Pt(x0, y0), Max: geom.Pt(x1, y1)}.Polygon()
}

func sumOfAreas(r geom.Region) float64 {
	var sum float64
	for _, p := range r {
		sum += p.Area()
	}
	return sum
}

func TestIoU(t *testing.T) {
	ring := geom.Region{box(0, 0, 3, 1), box(0, 2, 3, 3), box(0, 1, 1, 2), box(2, 1, 3, 2)}
	unit := geom.Region{box(0, 0, 1, 1)}
	for _, c := range []struct {
		name string
		a, b geom.Region
		want float64
	}{
		{"shared edge", unit, geom.Region{box(1, 0, 2, 1)}, 0},
		{"shared corner", unit, geom.Region{box(1, 1, 2, 2)}, 0},
		{"other tiling", unit, geom.Region{{{0, 0}, {1, 0}, {0, 1}}, {{1, 1}, {1, 0}, {0, 1}}}, 1},
		{"hole", ring, geom.Region{box(0, 0, 3, 3)}, 8.0 / 9},
		{"in the hole", ring, geom.Region{box(1, 1, 2, 2)}, 0},
		{"separate parts", geom.Region{box(0, 0, 1, 1), box(5, 5, 6, 6)}, unit, 0.5},
		{"pile", geom.Region{unit[0], unit[0], unit[0]}, unit, 1},
		{"overlapping", geom.Region{box(0, 0, 2, 1), box(1, 0, 3, 1)}, geom.Region{box(1, 0, 2, 1)}, 1.0 / 3},
		{"repeated corner", geom.Region{{{0, 0}, {1, 0}, {1, 0}, {1, 1}, {0, 1}}}, unit, 1},
		{"collapsed", geom.Region{{{0.5, 0.5}, {0.5, 0.5}, {0.5, 0.5}}}, unit, 0},
		{"empty", nil, nil, 0},
	} {
		for _, got := range []float64{geom.IoU(c.a, c.b), geom.IoU(c.b, c.a)} {
			if math.IsNaN(got) || math.Abs(got-c.want) > 1e-12 {
				t.Errorf("%s: IoU = %v, want %v", c.name, got, c.want)
			}
		}
	}
}

// drawBoxes returns some boxes on a grid, under a map, and how many of them cover each cell.
func drawBoxes(t *rapid.T, m geom.Affine) (boxes geom.Region, cover [8][8]int) {
	for range rapid.IntRange(1, 7).Draw(t, "boxes") {
		left := rapid.IntRange(0, 3).Draw(t, "left")
		top := rapid.IntRange(0, 3).Draw(t, "top")
		right := left + rapid.IntRange(1, 4).Draw(t, "width")
		bottom := top + rapid.IntRange(1, 4).Draw(t, "height")

		boxes = append(boxes, box(float64(left), float64(top), float64(right), float64(bottom)).Transform(m))
		for x := left; x < right; x++ {
			for y := top; y < bottom; y++ {
				cover[x][y]++
			}
		}
	}
	return boxes, cover
}

// Boxes on a grid have areas that can be counted, and turning them all makes
// every shared edge inexact, as in a real figure.
func TestAreasAgreeWithCountingCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		turn := geom.Rotation(rapid.Float64Range(0, 360).Draw(t, "angle"))
		a, coverA := drawBoxes(t, turn)
		b, coverB := drawBoxes(t, turn)

		var area, both, either, pairs float64
		for x := range coverA {
			for y, inA := range coverA[x] {
				inB := coverB[x][y]
				if inA > 0 {
					area++
				}
				if inA > 0 && inB > 0 {
					both++
				}
				if inA > 0 || inB > 0 {
					either++
				}
				pairs += float64(inA * (inA - 1) / 2)
			}
		}

		for name, c := range map[string]struct{ got, want float64 }{
			"Area":      {a.Area(), area},
			"IoU":       {geom.IoU(a, b), both / either},
			"Overlaps":  {sumOfAreas(a.Overlaps()), pairs},
			"Intersect": {sumOfAreas(a.Intersect(b)), both},
			"Minus":     {sumOfAreas(a.Minus(b)), area - both},
		} {
			if math.Abs(c.got-c.want) > 1e-9 {
				t.Fatalf("%s gives %v, want %v", name, c.got, c.want)
			}
		}
	})
}

func TestOutlineHidesSeams(t *testing.T) {
	for _, c := range []struct {
		name     string
		region   geom.Region
		segments int
		length   float64
	}{
		{"row", geom.Region{box(0, 0, 1, 1), box(2, 0, 3, 1), box(1, 0, 2, 1)}, 4, 8},
		{"hairline gap", geom.Region{box(0, 0, 1, 1), box(1.005, 0, 2, 1)}, 4, 6},
		{"T", geom.Region{box(0, 0, 3, 1), box(1, 1, 2, 2)}, 8, 10},
		{"cross", geom.Region{box(0, 1, 3, 2), box(1, 0, 2, 3)}, 12, 12},
		{"overlapping row", geom.Region{box(0, 0, 2, 1), box(1, 0, 3, 1)}, 4, 8},
		{"apart", geom.Region{box(0, 0, 1, 1), box(2, 0, 3, 1)}, 8, 8},
	} {
		outline := c.region.Transform(geom.Rotation(17)).Outline(0.01)
		var length float64
		for _, s := range outline {
			length += s.Len()
		}
		if len(outline) != c.segments || math.Abs(length-c.length) > 1e-9 {
			t.Errorf("%s: %d segments of length %v, want %d of %v", c.name, len(outline), length, c.segments, c.length)
		}
	}
}

func TestSharedEdge(t *testing.T) {
	for _, c := range []struct {
		other geom.Polygon
		want  float64
	}{
		{box(1, 0.25, 2, 3), 0.75},
		{box(1.0005, 0, 2, 1), 1},
		{box(1.002, 0, 2, 1), 0},
		{box(1, 1, 2, 2), 0},
	} {
		if got := geom.SharedEdge(box(0, 0, 1, 1), c.other, 0.001); math.Abs(got-c.want) > 0.005 {
			t.Errorf("with %v: %v, want %v", c.other, got, c.want)
		}
	}
}

func TestHullDropsInnerAndCollinearPoints(t *testing.T) {
	hull := geom.Hull([]geom.Point{{0, 0}, {1, 0}, {2, 0}, {2, 2}, {1, 1}, {0, 2}, {0, 0}})
	if len(hull) != 4 || hull.Area() != 4 || hull.Centroid() != geom.Pt(1, 1) {
		t.Errorf("got %v", hull)
	}
}

func TestPointNeedsExactlyTwoNumbers(t *testing.T) {
	for _, text := range []string{`[1]`, `[1,2,3]`, `[1,null]`, `"1,2"`} {
		if json.Unmarshal([]byte(text), new(geom.Point)) == nil {
			t.Errorf("%s was read as a point", text)
		}
	}
}
