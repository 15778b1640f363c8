package live

import (
	"cmp"

	"tangram-workbench/app/internal/answers/agent"
	"tangram-workbench/core/refine"
)

// Way says which of the user's settings a request uses.
type Way int

// The ways.
const (
	// Once is one round, without examples or refinement.
	Once Way = iota
	// Refined is the papers' loop.
	Refined
	// Played is an agent's episode, without examples and with nothing after its last move.
	Played
)

// WayOf returns the way that is nearest to how an answer was asked.
func WayOf(o refine.Options) Way {
	switch {
	case o.Moves > 0:
		return Played
	case o.Refines():
		return Refined
	}
	return Once
}

func (w Way) options(o refine.Options) refine.Options {
	if w == Played {
		o.Moves = cmp.Or(o.Moves, agent.UsualMoves)
	} else {
		o.Moves = 0
	}

	if w != Refined {
		o.Shots = 0
		o.Loops = 1
		o.Search = false
		o.Polish = false
	}
	return o
}
