package dataset

import "tangram-workbench/core/tangram"

// OfDifficulty is filled in with the solver.
func OfDifficulty(figures []tangram.Figure, _ string) []tangram.Figure { return figures }
