package formats

import (
	"slices"

	"tangram-workbench/core/tangram"
)

const piecesInASet = 7

// isFullSet reports whether a figure has the seven pieces.
func isFullSet(f Figure) bool {
	counts := map[tangram.Kind]int{}
	for _, p := range f.Pieces {
		counts[p.Kind]++
		if counts[p.Kind] > p.Kind.PerSet() {
			return false
		}
	}
	return len(f.Pieces) == piecesInASet
}

// areFullSets holds for no figures too.
func areFullSets(figures []Figure) bool {
	return !slices.ContainsFunc(figures, func(f Figure) bool { return !isFullSet(f) })
}

// isRecognisedSet also wants each piece to resemble its shape, since noise in a picture can pass for a set.
func isRecognisedSet(f Figure) bool {
	const leastFit = 0.85
	return isFullSet(f) && f.Check().Worst() > leastFit
}

// areRecognisedSets is false for no figures.
func areRecognisedSets(figures []Figure) bool {
	return len(figures) > 0 && !slices.ContainsFunc(figures, func(f Figure) bool { return !isRecognisedSet(f) })
}

func pieceCount(figures []Figure) int {
	count := 0
	for _, f := range figures {
		count += len(f.Pieces)
	}
	return count
}

// overlapping reports whether pieces lie on each other by more than the noise of a picture.
func overlapping(figures []Figure) bool {
	return slices.ContainsFunc(figures, func(f Figure) bool { return tangram.Overlap(f.Pieces) > 0.003 })
}

func worstFit(figures []Figure) float64 {
	worst := 1.0
	for _, f := range figures {
		worst = min(worst, f.Check().Worst())
	}
	return worst
}
