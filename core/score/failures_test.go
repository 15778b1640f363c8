package score_test

import (
	"testing"

	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

func sized(p tangram.Piece, size float64) tangram.Piece {
	p.Size = size
	return p
}

func TestFailuresAreNamedAndOnlyThose(t *testing.T) {
	const (
		large         = tangram.LargeTriangle
		medium        = tangram.MediumTriangle
		square        = tangram.Square
		parallelogram = tangram.Parallelogram
	)
	of := func(pieces ...tangram.Piece) []tangram.Piece { return pieces }

	one := of(at(medium, 3, 3, 20))
	corner := of(at(square, 1, 1, 0))
	slanted := of(at(parallelogram, 3, 3, 0))
	neighbours := of(at(square, 3, 3, 0), at(square, 5, 3, 0))
	apart := of(at(square, 2, 3, 0), at(square, 7, 3, 0))
	unlike := of(at(large, 3, 3, 0), at(square, 7, 7, 0))
	triangles := of(at(large, 3, 3, 0), at(medium, 7, 7, 0))

	for name, c := range map[string]struct {
		truth, answer []tangram.Piece
		want          score.Failures
	}{
		"right":                      {one, one, 0},
		"no answer":                  {one, nil, 0},
		"shifted":                    {one, of(at(medium, 3.4, 3, 20)), score.Shifted},
		"barely moved":               {one, of(at(medium, 3.2, 3, 20)), 0},
		"turned":                     {one, of(at(medium, 3, 3, 45)), score.Rotated},
		"barely turned":              {one, of(at(medium, 3, 3, 28)), 0},
		"a square's symmetry":        {corner, of(at(square, 1.2, 1, 90)), 0},
		"left-right image":           {one, of(flipped(at(medium, 3, 3, -20))), score.Mirrored},
		"up-down image":              {one, of(at(medium, 3, 3, 250)), score.Mirrored},
		"half a turn":                {one, of(at(medium, 3, 3, 200)), score.Rotated},
		"the wrong hand":             {slanted, of(flipped(slanted[0])), score.Mirrored},
		"the right hand, turned":     {of(at(parallelogram, 3, 3, 30)), of(at(parallelogram, 3, 3, -30)), score.Rotated},
		"too large":                  {one, of(sized(one[0], 2.4)), score.WrongSize},
		"nearly the size":            {one, of(sized(one[0], 2.15)), 0},
		"collision":                  {neighbours, of(at(square, 3, 3, 0), at(square, 4.75, 3, 0)), score.Collision},
		"a graze":                    {neighbours, of(at(square, 3, 3.2, 0), at(square, 4.95, 3.2, 0)), 0},
		"a gap":                      {neighbours, of(at(square, 3, 3, 0), at(square, 5.25, 3, 0)), score.NearMiss},
		"far apart":                  {neighbours, of(at(square, 3, 3, 0), at(square, 8, 3, 0)), score.Shifted},
		"near, but never neighbours": {apart, of(at(square, 2, 3, 0), at(square, 4.3, 3, 0)), score.Shifted},
		"swapped":                    {triangles, of(at(large, 7, 7, 0), at(medium, 3, 3, 0)), score.Swapped},
		"twins swapped":              {apart, of(apart[1], apart[0]), 0},
		"unlike shapes swapped":      {unlike, of(at(large, 7, 7, 0), at(square, 3, 3, 0)), score.Shifted},
		"off the canvas":             {corner, of(at(square, 0, 1, 0)), score.OffCanvas | score.Shifted},
		"just over the edge":         {corner, of(at(square, 0.85, 1, 0)), 0},
		"the truth is off too":       {of(at(square, 0, 1, 0)), of(at(square, 0.2, 1, 0)), 0},
		"pixels":                     {one, of(sized(at(medium, 154, 154, 20), 102)), score.Pixels},
		"negative, so no pixels":     {one, of(at(medium, -154, 154, 20)), score.OffCanvas | score.Shifted},
		"the centre":                 {one, of(at(medium, 5, 5, 20)), score.CentreGuess},
		"the centre is nearly right": {of(at(medium, 5.5, 5, 20)), of(at(medium, 5, 5, 20)), score.Shifted},
		"another tiling": {
			of(at(large, 4-2.0/3, 4-2.0/3, 0), at(large, 4+2.0/3, 4+2.0/3, 180)),
			of(at(large, 4+2.0/3, 4-2.0/3, 90), at(large, 4-2.0/3, 4+2.0/3, 270)),
			0,
		},
	} {
		if got := score.Diagnose(c.truth, c.answer, score.Exact(c.truth, c.answer)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
