package model

import (
	"context"
	"errors"
	"math"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

const (
	// angleStep is the turn of which nearly all angles in a figure are multiples, in degrees.
	angleStep = 45.0
	// coveringSize is above the usual size, since a piece whose place is unknown scores best by covering more.
	coveringSize = 2.5
	// tie is the least gain that makes one choice better than an earlier one. Processors differ in the last digits.
	tie = 1e-6
)

// blind answers from the prompt's numbers, and from what is true of tangram figures in general. It has no image.
func blind(_ context.Context, r Request) (string, error) {
	q := r.Question
	if len(q.Given) == 0 {
		return "", errors.New("this baseline only places pieces")
	}

	pieces := blindPoses(q.Task, asPrompted(q.Given))
	return propose(q, func(i int) tangram.Piece { return pieces[i] }), nil
}

func blindPoses(t task.Task, given []tangram.Piece) []tangram.Piece {
	switch asked := t.Asked(); {
	case asked.Has(tangram.Pos):
		return packedAtCentre(given, asked)
	case asked.Has(tangram.Size):
		return []tangram.Piece{{Size: likeliestSize(given[0])}}
	case len(given) == 2:
		return safest(neighbourGuesses(given[0], given[1]))
	default:
		return safest(angleGuesses(given[0]))
	}
}

// asPrompted drops the decimals that a model is not shown.
func asPrompted(given []tangram.Piece) []tangram.Piece {
	round := func(v float64) float64 { return math.Round(v*1e4) / 1e4 }

	pieces := make([]tangram.Piece, len(given))
	for i, p := range given {
		p.Pos = geom.Pt(round(p.Pos.X), round(p.Pos.Y))
		p.Angle = round(p.Angle)
		p.Size = round(p.Size)
		pieces[i] = p
	}
	return pieces
}

func isOnStep(degrees float64) bool { return math.Abs(geom.Wrap(degrees, angleStep)) < 0.05 }

// onEachStep returns the piece at each multiple of 45° that gives it another shape.
func onEachStep(p tangram.Piece) []tangram.Piece {
	turned := make([]tangram.Piece, int(p.Kind.Period()/angleStep))
	for i := range turned {
		p.Angle = float64(i) * angleStep
		turned[i] = p
	}
	return turned
}

// guess is a way that the pieces may lie. Its odds count only against those of other guesses.
type guess struct {
	pieces []tangram.Piece
	odds   float64
}

// safest returns the guess with the highest expected IoU, which need not be the likeliest.
func safest(guesses []guess) []tangram.Piece {
	var highest float64
	for _, g := range guesses {
		highest = max(highest, g.odds)
	}

	const negligible = 0.0123 // no ratio of round odds, so that none lies on the limit
	var likely []guess
	var regions []geom.Region
	for _, g := range guesses {
		if g.odds >= negligible*highest {
			likely = append(likely, g)
			regions = append(regions, tangram.Region(g.pieces))
		}
	}

	var best []tangram.Piece
	var bestSum float64
	for i, answer := range likely {
		var sum float64
		for j, truth := range likely {
			sum += truth.odds * geom.IoU(regions[i], regions[j])
		}
		if best == nil || sum > bestSum*(1+tie) {
			best = answer.pieces
			bestSum = sum
		}
	}
	return best
}

func angleGuesses(p tangram.Piece) []guess {
	var guesses []guess
	for _, turned := range onEachStep(p) {
		guesses = append(guesses, guess{pieces: []tangram.Piece{turned}, odds: frameOdds(turned)})
	}
	return guesses
}

// likeliestSize weighs the sizes at which the piece would line up with the figure's frame against all others, and
// returns the one with the highest expected IoU.
func likeliestSize(p tangram.Piece) float64 {
	if !isOnStep(p.Angle) { // it has been turned, and so is out of its frame
		return central.Size
	}

	ranges := sizeRanges(p)
	odds := make([]float64, len(ranges))
	for i, r := range ranges {
		p.Size = r.middle
		odds[i] = r.width * sizeOdds(r.middle)
		if r.linesUp {
			odds[i] *= frameOdds(p)
		} else {
			odds[i] *= insideOdds(p)
		}
	}

	best, bestSum := central.Size, 0.0
	for _, answer := range ranges {
		var sum float64
		for i, truth := range ranges {
			ratio := min(answer.middle, truth.middle) / max(answer.middle, truth.middle)
			sum += odds[i] * ratio * ratio
		}
		if sum > bestSum*(1+tie) {
			best = answer.middle
			bestSum = sum
		}
	}
	return best
}

// sizeOdds is a bell over the sizes that seven pieces have in a frame of 9.
func sizeOdds(size float64) float64 {
	const spread = 0.4
	z := (size - central.Size) / spread
	return 1 / (1 + z*z*z*z)
}
