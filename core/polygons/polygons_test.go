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
			check(t, g.Next())
		}
	})
}

func check(t *rapid.T, p polygons.Polygon) {
	sidesOf := func(v geom.Point) (sides []int) {
		for i := range p.Vertices {
			if p.Vertices.Edge(i).Dist(v) < 1e-9 {
				sides = append(sides, i)
			}
		}
		return sides
	}
	joins, perSide, lines := map[geom.Point]int{}, make([]int, len(p.Vertices)), map[[2]geom.Point]bool{}
	for _, e := range p.InnerEdges {
		a, b := sidesOf(e[0]), sidesOf(e[1])
		if len(a) == 0 || len(b) == 0 || slices.ContainsFunc(a, func(side int) bool { return slices.Contains(b, side) }) || lines[e] || lines[[2]geom.Point{e[1], e[0]}] {
			t.Fatalf("%v is off the outline, along a side, or there twice", e)
		}
		lines[e] = true
		for _, end := range e {
			if sides := sidesOf(end); len(sides) == 1 {
				if joins[end]++; joins[end] == 1 {
					perSide[sides[0]]++
				}
			}
		}
	}
	n, used := len(geom.Hull(p.Vertices)), slices.DeleteFunc(perSide, func(n int) bool { return n == 0 })
	shape := cmp.Or(map[int]string{3: "triangle", 4: "quadrilateral", 5: "pentagon", 6: "hexagon"}[n], "none of above")
	want := fmt.Sprint(shape, " ", n, n+len(lines), n+len(joins), slices.Max(used), len(used))
	var got []string
	for _, q := range p.Quizzes() {
		if got = append(got, q.Right); q.Validate() != nil {
			t.Error(q.Validate())
		}
	}
	if strings.Join(got, " ") != want || p.Shape != shape || !slices.Equal(p.OnSides, used) || len(p.Edges) != n {
		t.Errorf("the answers are %v, and the geometry gives %s", got, want)
	}
	if len(used) > 5 || slices.Max(used) > 2 || slices.Max(slices.Collect(maps.Values(joins))) > 5 || !(geom.Rect{Max: geom.Pt(20, 20)}).Contains(geom.Bounds(p.Vertices)) {
		t.Errorf("%+v is past the paper's limits", p)
	}
}

func TestPolygonsAreSeededDistinctAndBalanced(t *testing.T) {
	one, other := polygons.NewGenerator(1, true), polygons.NewGenerator(1, true)
	images, sides := map[string]bool{}, map[int]int{}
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
