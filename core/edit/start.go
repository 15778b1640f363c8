package edit

import (
	"hash/fnv"
	"math/rand/v2"

	"tangram-workbench/core/tangram"
)

// Start returns the board on which an attempt begins. It is made from the
// given fields and the seed alone, so it says nothing about the answer. Pieces
// whose position is free wait in the tray.
func Start(given []tangram.Piece, free tangram.Fields, seed string) Board {
	h := fnv.New64a()
	_, _ = h.Write([]byte(seed)) // a hash never fails
	random := rand.New(rand.NewPCG(h.Sum64(), 0))

	b := make(Board, len(given))
	for i, p := range given {
		start := tangram.Piece{Pos: tangram.Canvas().Centre(), Size: 1 + 2*random.Float64()}
		if !free.Has(tangram.Pos) {
			start.Angle = 360 * random.Float64()
		}
		b[i] = Slot{Piece: p.With(free, start), InTray: free.Has(tangram.Pos)}
	}
	return b
}
