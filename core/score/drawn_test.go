package score_test

import (
	"math"
	"testing"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

func outline(xy ...float64) geom.Polygon {
	var p geom.Polygon
	for i := 0; i < len(xy); i += 2 {
		p = append(p, geom.Pt(xy[i], xy[i+1]))
	}
	return p
}

func TestDrawnShapesAreMeasuredAsDrawn(t *testing.T) {
	square := []tangram.Piece{at(tangram.Square, 5, 5, 0)} // from 4 to 6
	for name, c := range map[string]struct {
		drawn geom.Polygon
		want  float64
	}{
		"exact":              {outline(4, 4, 6, 4, 6, 6, 4, 6), 1},
		"the other way":      {outline(4, 6, 6, 6, 6, 4, 4, 4), 1},
		"in crossing order":  {outline(4, 4, 6, 6, 6, 4, 4, 6), 1},
		"stretched":          {outline(3, 4.5, 7, 4.5, 7, 5.5, 3, 5.5), 2.0 / 6},
		"with a dent":        {outline(4, 4, 6, 4, 4.5, 4.5, 4, 6), 1.0 / 4},
		"a corner twice":     {outline(4, 4, 6, 4, 6, 4, 4, 6), 2.0 / 4},
		"a corner on a side": {outline(4, 4, 5, 4, 6, 4, 4, 6), 2.0 / 4},
		"a line":             {outline(4, 4, 5, 5, 6, 6), 0},
		"nothing":            {nil, 0},
	} {
		s := score.Exact(square, square).WithDrawn(square, square, []geom.Polygon{c.drawn})
		iou, deformation := *s.DrawnIoU, *s.Pieces[0].Deformation
		if math.Abs(iou-c.want) > 1e-9 || math.Abs(deformation-(1-c.want)) > 1e-9 || s.IoU < 1-1e-9 {
			t.Errorf("%s: drawn IoU %v, deformation %v and IoU %v, want a drawn IoU of %v",
				name, iou, deformation, s.IoU, c.want)
		}
	}
}

func TestDeformationFollowsThePairing(t *testing.T) {
	truth := []tangram.Piece{at(tangram.Square, 2, 2, 0), at(tangram.Square, 7, 7, 0), at(tangram.Parallelogram, 5, 2, 0)}
	answer := []tangram.Piece{truth[1], truth[0]}
	drawn := []geom.Polygon{outline(5, 6.5, 9, 6.5, 9, 7.5, 5, 7.5), truth[0].Polygon()}

	plain := score.Exact(truth, answer)
	pieces := plain.WithDrawn(truth, answer, drawn).Pieces
	if *pieces[0].Deformation > 1e-9 || math.Abs(*pieces[1].Deformation-2.0/3) > 1e-9 || pieces[2].Deformation != nil {
		t.Errorf("got %v, %v and %v", *pieces[0].Deformation, *pieces[1].Deformation, pieces[2].Deformation)
	}
	if plain.Pieces[1].Deformation != nil {
		t.Error("the first score was changed")
	}
}

func TestAStretchedPieceIsNamedDeformed(t *testing.T) {
	truth := []tangram.Piece{at(tangram.Square, 5, 5, 0)}
	answer := []tangram.Piece{at(tangram.Square, 5.2, 5, 0)}
	for aspect, want := range map[float64]score.Failures{1: 0, 1.15: 0, 1.2: score.Deformed, 3: score.Deformed} {
		w, h := math.Sqrt(aspect), 1/math.Sqrt(aspect)
		drawn := []geom.Polygon{outline(5.2-w, 5-h, 5.2+w, 5-h, 5.2+w, 5+h, 5.2-w, 5+h)}
		s := score.Exact(truth, answer).WithDrawn(truth, answer, drawn)
		if got := score.Diagnose(truth, answer, s); got != want {
			t.Errorf("%v by 1: got %q, want %q", aspect, got, want)
		}
	}
}
