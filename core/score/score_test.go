package score_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/internal/corpus"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

type scoreCase struct {
	ID            string
	Truth, Answer struct{ Pieces []tangram.Piece }
	Expect        struct {
		IoU, Overlap float64
		MeanPieceIoU float64  `json:"mean_piece_iou"`
		RasterIoU    *float64 `json:"raster_iou"`
	}
}

func cases(t testing.TB) []scoreCase { return corpus.Lines[scoreCase](t, "testdata/score-cases.jsonl") }

func near(t testing.TB, name string, got, want float64) {
	t.Helper()
	if math.IsNaN(got) || math.Abs(got-want) > 1e-9 {
		t.Errorf("%s = %.12g, want %.12g", name, got, want)
	}
}

func at(kind tangram.Kind, x, y, angle float64) tangram.Piece {
	return tangram.Piece{Kind: kind, Pos: geom.Pt(x, y), Angle: angle, Size: 2}
}

func flipped(p tangram.Piece) tangram.Piece {
	p.Flip = true
	return p
}

func TestReferenceCases(t *testing.T) {
	all := cases(t)
	if len(all) != 350 {
		t.Fatalf("read %d cases, want 350", len(all))
	}
	for _, c := range all {
		s := score.Of(c.Truth.Pieces, c.Answer.Pieces, score.DefaultDilate)
		near(t, c.ID+" iou", s.IoU, c.Expect.IoU)
		near(t, c.ID+" overlap", *s.Overlap, c.Expect.Overlap)
		near(t, c.ID+" mean_piece_iou", s.MeanPieceIoU, c.Expect.MeanPieceIoU)
		if c.Expect.RasterIoU != nil {
			near(t, c.ID+" raster_iou", s.RasterIoU, *c.Expect.RasterIoU)
		}
	}
}

func TestAngleErrorKnowsSymmetry(t *testing.T) {
	turned := func(kind tangram.Kind, angle float64) tangram.Piece { return at(kind, 5, 5, angle) }
	for _, c := range []struct {
		name          string
		truth, answer tangram.Piece
		angle         float64
		flip          bool
	}{
		{"square", turned(tangram.Square, 10), turned(tangram.Square, 275), 5, false},
		{"triangle across zero", turned(tangram.SmallTriangle, 350), turned(tangram.SmallTriangle, 10), 20, false},
		{"triangle upside down", turned(tangram.SmallTriangle, 0), turned(tangram.SmallTriangle, -180), 180, false},
		{"flipped triangle", turned(tangram.LargeTriangle, 120), flipped(turned(tangram.LargeTriangle, 30)), 0, false},
		{"flipped square", turned(tangram.Square, 20), flipped(turned(tangram.Square, 20)), 0, false},
		{"parallelogram", turned(tangram.Parallelogram, 10), turned(tangram.Parallelogram, 550), 0, false},
		{"mirrored parallelogram", turned(tangram.Parallelogram, 0), flipped(turned(tangram.Parallelogram, 0)), 0, true},
	} {
		p := score.Exact([]tangram.Piece{c.truth}, []tangram.Piece{c.answer}).Pieces[0]
		near(t, c.name, *p.AngleError, c.angle)
		if *p.FlipError != c.flip {
			t.Errorf("%s: flip error is %v", c.name, *p.FlipError)
		}
		if c.angle == 0 && !c.flip {
			near(t, c.name+" iou", p.IoU, 1)
		}
	}
}

func TestErrorsOfAShiftedLargerSquare(t *testing.T) {
	answer := at(tangram.Square, 6.5, 5, 0)
	answer.Size = 3 // spans x 5 to 8, so it covers the right half of the truth
	p := score.Exact([]tangram.Piece{at(tangram.Square, 5, 5, 0)}, []tangram.Piece{answer}).Pieces[0]
	near(t, "iou", p.IoU, 2.0/11)
	near(t, "pos", *p.PosError, 1.5)
	near(t, "size", *p.SizeError, 0.5)
	near(t, "inside", *p.Inside, 2.0/9)
}

func TestLikePiecesThatMissArePairedByDistance(t *testing.T) {
	truth := []tangram.Piece{at(tangram.SmallTriangle, 1, 1, 0), at(tangram.SmallTriangle, 9, 1, 0)}
	s := score.Exact(truth, []tangram.Piece{at(tangram.SmallTriangle, 9, 8, 0), at(tangram.SmallTriangle, 1, 7, 0)})
	near(t, "first", *s.Pieces[0].PosError, 6)
	near(t, "second", *s.Pieces[1].PosError, 7)

	s = score.Exact(truth, truth[1:])
	if s.Pieces[0].Paired != -1 || s.Pieces[0].PosError != nil || s.Solved {
		t.Errorf("the missing piece scored %+v", s.Pieces[0])
	}
	near(t, "mean", s.MeanPieceIoU, 0.5)
}

func TestAPileIsNotSolved(t *testing.T) {
	p := at(tangram.Square, 5, 5, 0)
	if s := score.Exact([]tangram.Piece{p}, []tangram.Piece{p, p}); s.Solved || s.IoU != 1 || *s.Overlap != 0.5 {
		t.Errorf("got %+v", s)
	}
}

func TestNoAnswerHasZeroIoUsAndNullErrors(t *testing.T) {
	data, err := json.Marshal(score.Of([]tangram.Piece{at(tangram.Square, 5, 5, 0)}, nil, 1))
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`"iou":0,"raster_iou":0,"overlap":null`, `"pos_error":null`, `"solved":false`} {
		if !strings.Contains(string(data), want) {
			t.Errorf("%s lacks %s", data, want)
		}
	}
}

func TestRasterDilation(t *testing.T) {
	square := func(x float64) []tangram.Piece { // 128 px a side
		return []tangram.Piece{{Kind: tangram.Square, Pos: geom.Pt(x, 5), Size: 2.5}}
	}
	for dilate, want := range []float64{64.0 / 192, 66.0 / 194, 68.0 / 196} {
		near(t, "raster iou", score.RasterIoU(square(5), square(6.25), dilate), want)
	}
	near(t, "off the canvas", score.RasterIoU(square(5), square(300), 2), 0)
}

func TestEveryValidAnswerScoresWithinBounds(t *testing.T) {
	number := rapid.OneOf(rapid.Float64Range(0, 10), rapid.Float64Range(-1e6, 1e6))
	pieces := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) tangram.Piece {
		return tangram.Piece{
			Kind:  rapid.SampledFrom(tangram.Kinds()).Draw(t, "kind"),
			Angle: number.Draw(t, "angle"),
			Pos:   geom.Pt(number.Draw(t, "x"), number.Draw(t, "y")),
			Size:  rapid.Float64Range(1e-300, 1e6).Draw(t, "size"),
		}
	}), 1, 7)
	truth := cases(t)[0].Truth.Pieces

	rapid.Check(t, func(t *rapid.T) {
		s := score.Of(truth, pieces.Draw(t, "answer"), 1)
		if _, err := json.Marshal(s); err != nil {
			t.Fatal(err)
		}
		for _, v := range []float64{s.IoU, s.RasterIoU, *s.Overlap, s.MeanPieceIoU} {
			if v < 0 || v > 1 {
				t.Fatalf("out of range: %+v", s)
			}
		}
	})
}

func BenchmarkWholeScore(b *testing.B) {
	all := cases(b)
	for i := 0; b.Loop(); i++ {
		c := all[i%len(all)]
		score.Of(c.Truth.Pieces, c.Answer.Pieces, 1)
	}
}

// BenchmarkIoU takes the reference cases with so many pieces on both sides in turn, from their poses.
func BenchmarkIoU(b *testing.B) {
	for _, n := range []int{7, 1} {
		all := slices.DeleteFunc(cases(b), func(c scoreCase) bool {
			return len(c.Truth.Pieces) != n || len(c.Answer.Pieces) != n
		})
		b.Run(fmt.Sprint(n, " pieces"), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				score.IoU(all[i%len(all)].Truth.Pieces, all[i%len(all)].Answer.Pieces)
			}
		})
	}
}
