package fit

import (
	"fmt"
	"math"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

const (
	// flawWidth is the share of the size under which a crack or a step looks like a mistake.
	flawWidth = 0.05
	// sharedEdgeTolerance is the width, on the canvas, up to which two-piece items count edges as shared.
	sharedEdgeTolerance = 0.001
)

// Flaw is a narrow crack between two pieces' edges, or a small step between their corners. Exact allows both.
type Flaw struct {
	// I and J are the pieces' indexes, the lower first.
	I, J int
	// Crack is false for a step. Pieces with a crack between them make no two-piece item.
	Crack bool
	Width float64
}

// String numbers the pieces from 1.
func (f Flaw) String() string {
	kind := "small step"
	if f.Crack {
		kind = "narrow crack"
	}
	return fmt.Sprintf("a %s of %.3f between pieces %d and %d", kind, f.Width, f.I+1, f.J+1)
}

// Flaws returns at most one flaw for each pair of pieces, the cracks first.
func Flaws(pieces []tangram.Piece) []Flaw {
	var cracks, steps []Flaw
	region := tangram.Region(pieces)
	for i, a := range region {
		reach := flawWidth * pieces[i].Size
		for j := i + 1; j < len(region); j++ {
			b := region[j]
			if width := gap(a, b); width > sharedEdgeTolerance && geom.SharedEdge(a, b, reach) > 4*reach {
				cracks = append(cracks, Flaw{I: i, J: j, Crack: true, Width: width})
			} else if width := cornerGap(a, b); width > sharedEdgeTolerance && width < reach {
				steps = append(steps, Flaw{I: i, J: j, Width: width})
			}
		}
	}
	return append(cracks, steps...)
}

func cornerGap(a, b geom.Polygon) float64 {
	least := math.Inf(1)
	for _, p := range a {
		for _, q := range b {
			least = min(least, p.Dist(q))
		}
	}
	return least
}
