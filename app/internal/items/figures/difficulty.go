package figures

import (
	"slices"

	"tangram-workbench/core/solver"
	"tangram-workbench/core/tangram"
)

// OfDifficulty keeps the figures that the solver rates so. Any other name than its three keeps them all.
func OfDifficulty(figures []tangram.Figure, name string) []tangram.Figure {
	wanted := solver.Difficulty(name)
	if !slices.Contains(solver.Difficulties(), wanted) {
		return figures
	}

	return slices.DeleteFunc(slices.Clone(figures), func(f tangram.Figure) bool {
		return solver.TilingsOf(f.Pieces).Difficulty() != wanted
	})
}
