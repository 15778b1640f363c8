package polygons_test

import (
	"bytes"
	"cmp"
	"fmt"
	"image/png"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/polygons"
)

func TestEveryAnswerFollowsFromTheGeometry(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := polygons.NewGenerator(rapid.Uint64().Draw(t, "seed"), rapid.Bool().Draw(t, "balanced"))
		for range 6 {
			checkAnswers(t, g.Next())
		}
	})
}

// sidesAt returns the sides that a point lies on: two for a vertex, and none if it is off the outline.
func sidesAt(outline geom.Polygon, v geom.Point) []int {
	var sides []int
	for i := range outline {
		if outline.Edge(i).Dist(v) < 1e-9 {
			sides = append(sides, i)
		}
	}
	return sides
}

// linesAtPoints checks the inner edges, and counts those that end at each point that is not a vertex.
func linesAtPoints(t *rapid.T, p polygons.Polygon) map[geom.Point]int {
	lines := map[geom.Point]int{}
	seen := map[[2]geom.Point]bool{}
	for _, e := range p.InnerEdges {
		a, b := sidesAt(p.Vertices, e[0]), sidesAt(p.Vertices, e[1])
		switch {
		case len(a) == 0 || len(b) == 0:
			t.Fatalf("%v ends off the outline", e)
		case slices.ContainsFunc(a, func(side int) bool { return slices.Contains(b, side) }):
			t.Fatalf("%v runs along a side", e)
		case seen[e] || seen[[2]geom.Point{e[1], e[0]}]:
			t.Fatalf("%v is there twice", e)
		}
		seen[e] = true

		for _, end := range e {
			if len(sidesAt(p.Vertices, end)) == 1 {
				lines[end]++
			}
		}
	}
	return lines
}

func checkAnswers(t *rapid.T, p polygons.Polygon) {
	linesAt := linesAtPoints(t, p)
	onSides := make([]int, len(p.Vertices))
	for point := range linesAt {
		onSides[sidesAt(p.Vertices, point)[0]]++
	}
	onSides = slices.DeleteFunc(onSides, func(n int) bool { return n == 0 })

	n := len(geom.Hull(p.Vertices))
	names := map[int]string{3: "triangle", 4: "quadrilateral", 5: "pentagon", 6: "hexagon"}
	shape := cmp.Or(names[n], "none of above")
	want := fmt.Sprint(shape, " ", n, n+len(p.InnerEdges), n+len(linesAt), slices.Max(onSides), len(onSides))

	var got []string
	for _, q := range p.Quizzes() {
		if err := q.Validate(); err != nil {
			t.Error(err)
		}
		got = append(got, q.Right)
	}
	if strings.Join(got, " ") != want || p.Shape != shape || !slices.Equal(p.OnSides, onSides) || len(p.Edges) != n {
		t.Errorf("the answers are %v, and the geometry gives %s", got, want)
	}

	mostLines := slices.Max(slices.Collect(maps.Values(linesAt)))
	grid := geom.Rect{Max: geom.Pt(20, 20)}
	if len(onSides) > 5 || slices.Max(onSides) > 2 || mostLines > 5 || !grid.Contains(geom.Bounds(p.Vertices)) {
		t.Errorf("%+v is past the paper's limits", p)
	}
}

func TestPolygonsAreSeededDistinctAndBalanced(t *testing.T) {
	one, other := polygons.NewGenerator(1, true), polygons.NewGenerator(1, true)
	images := map[string]bool{}
	sides := map[int]int{}
	for range 300 {
		p := one.Next()
		config, err := png.DecodeConfig(bytes.NewReader(p.PNG()))
		if err != nil || config.Height != 256 || !reflect.DeepEqual(p, other.Next()) {
			t.Fatalf("%+v, %v", config, err)
		}
		images[string(p.PNG())] = true
		sides[p.Sides]++
	}

	if len(images) != 300 || fmt.Sprint(sides) != "map[3:50 4:50 5:50 6:50 7:50 8:50]" {
		t.Errorf("%d distinct images, with sides %v", len(images), sides)
	}
}
