package refine

import (
	"math"

	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// Kept returns the index of the step that stands as the answer, or -1 if there are none: the last step after the
// rounds, or else the readable round with the best reward (or the latest, where that counts), or else the last round.
// Of a round's samples only the most central is considered.
func Kept(steps []Step) int {
	kept := -1
	for start := 0; start < len(steps); {
		end := endOfSamples(steps, start)
		i := start + mostCentral(steps[start:end])
		if kept < 0 || steps[i].replaces(steps[kept]) {
			kept = i
		}
		start = end
	}
	return kept
}

// endOfSamples returns the index past the samples of one round. Any other step stands alone.
func endOfSamples(steps []Step, start int) int {
	end := start + 1
	for steps[start].Sample > 0 && end < len(steps) && steps[end].Sample > 0 && steps[end].Round == steps[start].Round {
		end++
	}
	return end
}

// replaces reports whether a step stands as the answer in place of an earlier one.
func (s Step) replaces(earlier Step) bool {
	if s.Stage != ByModel || earlier.Outcome != score.Answered {
		return true
	}
	return s.Outcome == score.Answered && (s.Latest || s.Reward > earlier.Reward)
}

// mostCentral returns the index of the readable sample that agrees most with the others, the first of equals, or the
// last if none can be read. It never looks at a score.
func mostCentral(samples []Step) int {
	const noise = 1e-9

	best := len(samples) - 1
	most := math.Inf(-1)
	for i, s := range samples {
		if s.Outcome != score.Answered {
			continue
		}

		var total float64
		for j, other := range samples {
			if j != i && other.Outcome == score.Answered {
				total += agreement(s, other)
			}
		}
		if total > most+noise {
			best, most = i, total
		}
	}
	return best
}

// agreement is 1 for the same answer to a quiz. For pieces it is their mean IoU with the other's, less a trifle for
// their distance, which decides among answers that do not touch.
func agreement(s, other Step) float64 {
	const weightOfDistance = 1e-4

	if len(other.Pieces) == 0 {
		if s.Said == other.Said {
			return 1
		}
		return 0
	}

	compared := score.Exact(other.Pieces, s.Pieces)
	total := compared.MeanPieceIoU
	for _, p := range compared.Pieces {
		distance := tangram.Side
		if p.PosError != nil {
			distance = min(distance, *p.PosError)
		}
		total -= weightOfDistance * distance
	}
	return total
}
