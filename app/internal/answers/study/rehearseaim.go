package study

import (
	"math"
	"slices"
	"strconv"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// aim hands in one answer, whose score is drawn from the population.
func (p *script) aim(t Trial) {
	wanted := 1.0
	if t.Phase == Main {
		wanted = p.population.Score(&t.Item, t.Condition, p.session.record.ID)
	}

	page := p.session.PageID()
	if t.isQuestion() {
		p.waitInTime(seconds(2+4*p.random.Float64()), 2)
		p.say(t, p.answerThatIs(wanted == 1, t))
		return
	}

	board := slices.Clone(t.Start)
	for i, pose := range posesScoring(wanted, t.Truth, p.mistakeIn(t)) {
		p.waitInTime(seconds(1+3*p.random.Float64()), 2)
		p.put(t, board, i, pose)
	}
	p.submit(t, board)

	switch {
	case p.session.PageID() != page:
	case p.session.canKeep():
		p.do(Act{Kind: ActKeep})
	default: // release 1 had no other way to keep a try
		p.do(Act{Kind: ActGiveUp})
	}
}

func (p *script) answerThatIs(right bool, t Trial) string {
	if right {
		return t.Quiz.Right
	}
	others := slices.DeleteFunc(slices.Clone(t.Quiz.Answers()), func(a string) bool { return a == t.Quiz.Right })
	if len(others) == 0 { // a count has no options
		count, _ := strconv.Atoi(t.Quiz.Right)
		return strconv.Itoa(count + 1)
	}
	return others[p.random.IntN(len(others))]
}

// mistake spoils a piece by an amount from 0 to 1.
type mistake func(piece tangram.Piece, amount float64) tangram.Piece

// mistakeIn returns one that the trial's task lets a participant make.
func (p *script) mistakeIn(t Trial) mistake {
	const farthest = 6 // canvas units, which part any piece from its place

	asked := t.Task.Asked()
	switch {
	case asked.Has(tangram.Pos):
		inwards := tangram.Canvas().Centre().Sub(t.Truth[0].Pos)
		heading := math.Atan2(inwards.Y, inwards.X) + p.random.Float64() - 0.5
		away := geom.Pt(math.Cos(heading), math.Sin(heading)).Mul(farthest)
		return func(piece tangram.Piece, amount float64) tangram.Piece {
			piece.Pos = piece.Pos.Add(away.Mul(amount))
			return piece
		}
	case asked.Has(tangram.Size):
		return func(piece tangram.Piece, amount float64) tangram.Piece {
			piece.Size *= 1 - 0.95*amount
			return piece
		}
	}
	return func(piece tangram.Piece, amount float64) tangram.Piece {
		piece.Angle += 180 * amount
		return piece
	}
}

// posesScoring returns the truth with the least mistake that brings its IoU down to the wanted one. If none does,
// as when a square can only be turned, it returns the worst that it found.
func posesScoring(wanted float64, truth []tangram.Piece, spoil mistake) []tangram.Piece {
	const steps, halvings = 12, 10
	spoiled := func(amount float64) []tangram.Piece {
		pieces := make([]tangram.Piece, len(truth))
		for i, piece := range truth {
			pieces[i] = spoil(piece, amount)
		}
		return pieces
	}

	var worst float64
	lowest := 1.0
	for step := 1; step <= steps && lowest > wanted; step++ {
		amount := float64(step) / steps
		if iou := score.IoU(truth, spoiled(amount)); iou < lowest {
			worst, lowest = amount, iou
		}
	}
	if lowest > wanted || worst == 0 {
		return spoiled(worst)
	}

	tooLittle, enough := worst-1.0/steps, worst
	for range halvings {
		middle := (tooLittle + enough) / 2
		if score.IoU(truth, spoiled(middle)) > wanted {
			tooLittle = middle
		} else {
			enough = middle
		}
	}
	return spoiled(enough)
}
