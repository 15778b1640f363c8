package fit_test

import (
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

func builtins(t *testing.T) [][]tangram.Piece {
	t.Helper()
	paths, err := filepath.Glob("../../assets/figures/*.json")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no built-in figures: %v", err)
	}

	var figures [][]tangram.Piece
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pieces, err := formats.Poses(string(data))
		if err != nil {
			t.Fatal(err)
		}
		figures = append(figures, pieces)
	}
	return figures
}

func TestAnyDrawingOfAFigureFitsExactly(t *testing.T) {
	figures := builtins(t)
	rapid.Check(t, func(t *rapid.T) {
		m := geom.Scaling(rapid.Float64Range(0.001, 1000).Draw(t, "scale"))
		if rapid.Bool().Draw(t, "mirrored") {
			m.A = -m.A
		}
		m = m.Then(geom.Rotation(rapid.Float64Range(0, 360).Draw(t, "angle")))
		drawn := tangram.Region(rapid.SampledFrom(figures).Draw(t, "figure")).Transform(m)
		var shapes []fit.Shape
		for _, p := range rapid.Permutation(drawn).Draw(t, "order") {
			shapes = append(shapes, fit.Shape{Corners: p})
		}

		fitted, err := fit.Figures(shapes)
		if err != nil || len(fitted) != 1 {
			t.Fatal(len(fitted), err)
		}
		if report := fitted[0].Check(); len(report.Fits) != 7 || report.Worst() < 1-1e-6 || len(report.Flags) > 0 {
			t.Fatalf("got %+v", report)
		}
	})
}

func TestNamedFindsTheKindsThatAreNotGiven(t *testing.T) {
	pieces := builtins(t)[0]
	for _, given := range []int{0, 1, len(pieces)} {
		kinds := make([]tangram.Kind, len(pieces))
		for i, p := range pieces[:given] {
			kinds[i] = p.Kind
		}

		f, err := fit.Named(tangram.Region(pieces), kinds)
		if err != nil {
			t.Fatal(err)
		}
		for i, p := range f.Pieces {
			if p.Kind != pieces[i].Kind {
				t.Errorf("with %d kinds given, a %s was read as a %s", given, pieces[i].Kind, p.Kind)
			}
		}
	}
}

func TestTightenUndoesAShakyHand(t *testing.T) {
	for n, want := range builtins(t) {
		shaken := make([]tangram.Piece, len(want))
		for i, p := range want {
			wobble := geom.Pt(1, 0).Rotate(float64(137 * (n + i)))
			p.Pos = p.Pos.Add(wobble.Mul(0.012))
			p.Angle += 0.4 * wobble.Y
			p.Size *= 1 + 0.002*wobble.X
			shaken[i] = p
		}

		if tight, ok := fit.Tighten(shaken); fit.Exact(shaken) || !ok || score.IoU(want, tight) < 0.98 {
			t.Errorf("figure %d: exact %v, at IoU %v", n, ok, score.IoU(want, tight))
		}
		if tight, ok := fit.Tighten(want); !ok || score.IoU(want, tight) < 0.99 {
			t.Errorf("exact figure %d moved to IoU %v", n, score.IoU(want, tight))
		}
	}
}
