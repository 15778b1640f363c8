package formats_test

import (
	"math"
	"slices"
	"testing"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/internal/corpus"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

type expected struct {
	ID, Verdict string
	Pieces      []tangram.Piece
}

func kilogram(t *testing.T, each func(expected, fit.Figure)) {
	for _, want := range corpus.Lines[expected](t, corpus.Path(t, "kilogram-expected.jsonl")) {
		figures, err := formats.Read(corpus.Path(t, "kilogram", want.ID+".svg"))
		if err != nil || len(figures) != 1 || len(figures[0].Pieces) != 7 {
			t.Fatalf("%s: got %+v, %v", want.ID, figures, err)
		}
		each(want, figures[0].Figure)
	}
}

func TestKiloGramFits(t *testing.T) {
	kilogram(t, func(want expected, f fit.Figure) {
		report := f.Check()
		switch want.Verdict {
		case "clean":
			s := score.Exact(want.Pieces, f.Pieces)
			if report.Worst() < 0.999 || len(report.Flags) > 0 || s.MeanPieceIoU < 0.999 {
				t.Errorf("%s: %+v, and %v against the expected poses", want.ID, report, s.MeanPieceIoU)
			}
		case "faulty":
			if len(report.Flags) == 0 {
				t.Errorf("%s is not flagged", want.ID)
			}
		}
	})
}

func TestTightenMakesRoughKiloGramFiguresExact(t *testing.T) {
	var rough, exact int
	var worst []float64
	kilogram(t, func(want expected, f fit.Figure) {
		before := f.Pieces
		tight, ok := fit.Tighten(before)
		f.Pieces = tight
		iou := f.Check().IoU

		switch want.Verdict {
		case "clean":
			if !ok || iou < 0.97 {
				t.Errorf("clean %s: exact %v, IoU %v", want.ID, ok, iou)
			}
		case "rough":
			worst = append(worst, f.Check().Worst())
			rough++
			if ok && iou >= 0.97 && relationsKept(before, tight) {
				exact++
			} else {
				t.Logf("%s: exact %v, IoU %.3f", want.ID, ok, iou)
			}
		}
	})

	slices.Sort(worst)
	t.Logf("%d of %d; the worst piece's fit has a median of %.3f and a lowest tenth of %.3f",
		exact, rough, worst[rough/2], worst[rough/10])
	if exact*10 < rough*9 {
		t.Error("fewer than 90% became exact")
	}
}

// relationsKept reports whether pieces that were within 3° of a multiple of 45° apart are exactly that.
func relationsKept(before, after []tangram.Piece) bool {
	skew := func(a, b tangram.Piece) float64 { return math.Abs(geom.Wrap(a.Angle-b.Angle, 45)) }
	for i := range before {
		for j := range i {
			if skew(before[i], before[j]) <= 3 && skew(after[i], after[j]) > 1e-6 {
				return false
			}
		}
	}
	return true
}

func kinds(pieces []tangram.Piece) []tangram.Kind {
	var all []tangram.Kind
	for _, p := range pieces {
		all = append(all, p.Kind)
	}
	slices.Sort(all)
	return all
}

func TestFilesFromOtherTools(t *testing.T) {
	for name, count := range map[string]int{
		"inkscape-layers-cat.svg": 1, "inkscape-bird-background.svg": 1, "inkscape-cutlines-offpage.svg": 1,
		"illustrator-elm-logo.svg": 1, "logo-two-sets.svg": 2, "colour-pieces.png": 1, "gtans-alpha.figures": 83,
	} {
		figures, err := formats.Read(corpus.Path(t, "wild", name))
		if err != nil || len(figures) != count {
			t.Errorf("%s: %d figures, %v", name, len(figures), err)
		}
		for _, f := range figures {
			if r := f.Check(); !slices.Equal(kinds(f.Pieces), tangram.FullSet()) || r.Overlap > 0.01 || r.Worst() < 0.8 {
				t.Errorf("%s: %v, %+v", f.Name, kinds(f.Pieces), r)
			}
		}
	}

	figures, err := formats.Read(corpus.Path(t, "wild", "inkscape-two-piece.svg"))
	if err != nil || len(figures[0].Pieces) != 2 || figures[0].Check().Flags[0].Kind() != "ambiguous" {
		t.Errorf("two pieces: %+v, %v", figures, err)
	}
}
