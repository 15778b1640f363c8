package score

import "tangram-workbench/core/tangram"

// allFields is what an answer is judged on when nothing was given.
const allFields = tangram.Pos | tangram.Angle | tangram.Size | tangram.Flip

// keepsGiven reports whether an answer's piece is close enough to a true one, in each field that was not asked for,
// to have no failure there.
func keepsGiven(truth, answer tangram.Piece, asked tangram.Fields) bool {
	off := errorsOf(truth, answer)
	switch {
	case !asked.Has(tangram.Pos) && *off.PosError > shiftLimit*truth.Size:
		return false
	case !asked.Has(tangram.Angle) && *off.AngleError > turnLimit:
		return false
	case !asked.Has(tangram.Size) && *off.SizeError > sizeLimit:
		return false
	}
	return asked.Has(tangram.Flip) || !*off.FlipError
}

// pairedByGiven returns a score's pieces, paired anew if like pieces that differ in a given field were paired
// crosswise. Such pieces cannot stand for each other, however well they overlap.
func pairedByGiven(truth, answer []tangram.Piece, scored []Piece, asked tangram.Fields) []Piece {
	crosswise := false
	for i, p := range scored {
		if p.Paired >= 0 && !keepsGiven(truth[i], answer[p.Paired], asked) {
			crosswise = true
		}
	}
	if !crosswise {
		return scored
	}

	worth := func(i, j int) float64 {
		iou := IoU(truth[i:i+1], answer[j:j+1])
		if keepsGiven(truth[i], answer[j], asked) {
			return iou + float64(len(truth)) // more than any sum of IoUs
		}
		return iou
	}

	pieces := make([]Piece, len(truth))
	for i, j := range pair(truth, answer, worth) {
		if j >= 0 {
			pieces[i] = errorsOf(truth[i], answer[j])
		}
		pieces[i].Paired = j
	}
	return pieces
}

// impossibleUnder returns the failures that lie only in fields that were given.
func impossibleUnder(asked tangram.Fields) Failures {
	var impossible Failures
	if !asked.Has(tangram.Pos) {
		impossible |= Shifted | Swapped | CentreGuess
	}
	if !asked.Has(tangram.Angle) {
		impossible |= Rotated
	}
	if !asked.Has(tangram.Angle) && !asked.Has(tangram.Flip) {
		impossible |= Mirrored
	}
	if !asked.Has(tangram.Size) {
		impossible |= WrongSize
	}
	return impossible
}
