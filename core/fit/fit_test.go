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

func builtins(t *testing.T) (figures [][]tangram.Piece) {
	paths, _ := filepath.Glob("../../assets/figures/*.json")
	for _, path := range paths {
		data, _ := os.ReadFile(path)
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
		drawn := tangram.Region(rapid.SampledFrom(figures).Draw(t, "figure")).Transform(m.Then(geom.Rotation(rapid.Float64Range(0, 360).Draw(t, "angle"))))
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

func TestTightenUndoesAShakyHand(t *testing.T) {
	for n, want := range builtins(t) {
		shaken := make([]tangram.Piece, len(want))
		for i, p := range want {
			wobble := geom.Pt(1, 0).Rotate(float64(137 * (n + i)))
			p.Pos, p.Angle, p.Size = p.Pos.Add(wobble.Mul(0.012)), p.Angle+0.4*wobble.Y, p.Size*(1+0.002*wobble.X)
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
