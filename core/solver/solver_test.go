package solver_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/solver"
	"tangram-workbench/core/tangram"
)

// convex lists the convex polygons of sixteen small triangles: rectangles with their corners cut off.
func convex() []geom.Polygon {
	var all []geom.Polygon
	seen := map[string]bool{}
	for n := range 9 * 9 * 9 * 9 * 9 * 9 {
		var digits [6]float64 // of n, in base 9
		for i := range digits {
			digits[i] = float64(n % 9)
			n /= 9
		}
		w, h := 1+digits[0], 1+digits[1]
		a, b, c, d := digits[2], digits[3], digits[4], digits[5] // the cuts, clockwise from the top left
		if 2*w*h-a*a-b*b-c*c-d*d != 16 || a+b > w || c+d > w || b+c > h || a+d > h {
			continue
		}

		p := geom.Hull([]geom.Point{
			{X: a}, {X: w - b},
			{X: w, Y: b}, {X: w, Y: h - c},
			{X: w - c, Y: h}, {X: d, Y: h},
			{Y: h - d}, {Y: a},
		})
		if key := distancesOf(p); !seen[key] {
			seen[key] = true
			all = append(all, p)
		}
	}
	return all
}

// distancesOf lists the squared distances between the corners, which are the same for congruent polygons.
func distancesOf(p geom.Polygon) string {
	var squares []int
	for _, u := range p {
		for _, v := range p {
			squares = append(squares, int(u.Sub(v).Dot(u.Sub(v))))
		}
	}
	slices.Sort(squares)
	return fmt.Sprint(squares)
}

// Wang and Hsiung (1942) showed that the pieces make 13 of the 20.
func TestThirteenConvexFiguresAreSolvedAndSevenAreNot(t *testing.T) {
	solved := 0
	for _, p := range convex() {
		s := solve(t, silhouette(t, p.Transform(geom.Rotation(17).Then(geom.Scaling(123)))))
		if s.Exact && s.IoU > 1-1e-6 {
			solved++
		} else if s.Exact || len(s.Pieces) != 7 || s.IoU < 0.5 {
			t.Errorf("%v: %+v", p, s)
		}
	}
	if len(convex()) != 20 || solved != 13 {
		t.Errorf("solved %d of %d", solved, len(convex()))
	}
}

func TestAThousandGeneratedFiguresAreValidDistinctAndSolved(t *testing.T) {
	g, twin := solver.NewGenerator(7), solver.NewGenerator(7)
	images := map[string]bool{}
	levels := map[solver.Difficulty]int{}
	for i := range 1000 {
		tilings := g.Next("")
		pieces := tilings.All[0]
		images[string(render.SilhouettePNG(tangram.Region(pieces)))] = true
		levels[tilings.Difficulty()]++

		if flags := (fit.Figure{Pieces: pieces}).Check().Flags; len(flags) > 0 {
			t.Fatalf("figure %d: %v", i, flags)
		}
		if i < 20 && !slices.Equal(pieces, twin.Next("").All[0]) {
			t.Fatalf("figure %d: its seed does not repeat it", i)
		}

		pieces = turnedBy(pieces, float64(i))
		if s := fromOutline(t, pieces); score.IoU(pieces, s.Pieces) < 0.999 || !s.Exact {
			t.Errorf("figure %d: %+v", i, s)
		}
	}

	if len(images) != 1000 || len(levels) != 3 {
		t.Errorf("%d distinct, with %v", len(images), levels)
	}
	if got := g.Next(solver.Hard).Difficulty(); got != solver.Hard {
		t.Errorf("asked for a hard figure, and it is %s", got)
	}
}

func TestPiecesAtFreeAnglesAndApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		kinds := rapid.Permutation(tangram.FullSet()).Draw(t, "kinds")[:rapid.IntRange(1, 7).Draw(t, "count")]
		var pieces []tangram.Piece
		for i, k := range kinds {
			pieces = append(pieces, tangram.Piece{
				Kind:  k,
				Pos:   geom.Pt(3*float64(i), 0),
				Angle: rapid.Float64Range(0, 360).Draw(t, "angle"),
				Size:  1,
				Flip:  i%2 == 0,
			})
		}

		target := solver.Union(tangram.Region(pieces))
		s, err := solver.Solve(t.Context(), target, kinds)
		again, _ := solver.Solve(t.Context(), target, kinds)
		if err != nil || score.IoU(pieces, s.Pieces) < 1-1e-6 || !slices.Equal(s.Pieces, again.Pieces) {
			t.Errorf("%+v, %v", s, err)
		}
	})
}

func TestAnApproximationIsMarkedRepeatsAndCanBeStopped(t *testing.T) {
	disc := silhouette(t, render.Disc(geom.Point{}, 5, 60))
	s := solve(t, disc)
	if s.Exact || s.IoU < 0.8 || s.Overlap > 0.01 || !slices.Equal(s.Pieces, solve(t, disc).Pieces) {
		t.Errorf("got IoU %v with an overlap of %v", s.IoU, s.Overlap)
	}

	late, stop := context.WithTimeout(t.Context(), 0)
	defer stop()
	if s, err := solver.Solve(late, disc, tangram.FullSet()); err != nil || len(s.Pieces) != 7 {
		t.Errorf("out of time: %+v, %v", s, err)
	}

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := solver.Solve(cancelled, disc, tangram.FullSet()); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestTilings(t *testing.T) {
	square := silhouette(t, tangram.Canvas().Polygon())
	whole := solver.TilingsOf(solve(t, square).Pieces)
	if len(whole.All) != 8 || whole.Capped { // one way, turned and mirrored
		t.Errorf("the square has %d tilings", len(whole.All))
	}
	for i, tiling := range whole.All {
		if whole.Nearest(tiling) != i || score.IoU(whole.All[0], tiling) < 1-1e-6 {
			t.Errorf("tiling %d is not valid, or not its own nearest", i)
		}
	}

	halves := solver.TilingsOf(whole.All[0][:2]) // the large triangles make one larger triangle, in one way
	if len(halves.All) != 1 {
		t.Errorf("the larger triangle has %d tilings", len(halves.All))
	}

	pair, err := solver.Solve(t.Context(), square, []tangram.Kind{tangram.LargeTriangle, tangram.LargeTriangle})
	if err != nil {
		t.Fatal(err)
	}
	diagonals := solver.TilingsOf(pair.Pieces)
	for asked, want := range map[tangram.Fields]int{tangram.Pos | tangram.Angle: 2, tangram.Pos: 1} {
		if got := len(diagonals.Under(asked).All); got != want {
			t.Errorf("asked for %v, two triangles make the square in %d ways, want %d", asked.Names(), got, want)
		}
	}
}

func TestPolishKeepsWhatIsGivenAndNeverLoses(t *testing.T) {
	fields := []tangram.Fields{tangram.Pos, tangram.Angle, tangram.Pos | tangram.Angle | tangram.Size}
	wild := rapid.Float64Range(0.01, 600)

	rapid.Check(t, func(t *rapid.T) {
		truth := solver.NewGenerator(rapid.Uint64().Draw(t, "seed")).Next("").All[0][:2]
		free := rapid.SampledFrom(fields).Draw(t, "free")
		rough := slices.Clone(truth)
		for i := range rough {
			rough[i] = rough[i].With(free, tangram.Piece{
				Pos:   geom.Pt(wild.Draw(t, "x"), wild.Draw(t, "y")),
				Angle: wild.Draw(t, "angle"),
				Size:  wild.Draw(t, "size"),
			})
		}

		polished := solver.Polish(solver.Union(tangram.Region(truth)), rough, free)
		for i, p := range polished {
			if p.With(free&^tangram.Size, rough[i]) != rough[i] || p.Validate() != nil {
				t.Errorf("%v became %v", rough[i], p)
			}
		}
		if before, after := score.IoU(truth, rough), score.IoU(truth, polished); after < before {
			t.Errorf("the IoU fell from %v to %v", before, after)
		}
	})
}
