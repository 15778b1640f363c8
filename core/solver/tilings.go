package solver

import (
	"context"
	"slices"

	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

// MaxTilings is the most tilings of one figure that are listed.
const MaxTilings = 200

// Tilings is the distinct ways in which some pieces make the silhouette that they have.
// Swapping like pieces makes no new way; a symmetry of the silhouette does.
type Tilings struct {
	// All starts with the pieces as they were given.
	All [][]tangram.Piece
	// Capped is set if there may be more.
	Capped bool
	// Effort counts the steps of the whole search.
	Effort int
}

// TilingsOf lists the tilings that cover the pieces' own silhouette at an IoU of 0.98 or more.
func TilingsOf(pieces []tangram.Piece) Tilings {
	const valid = 0.98
	t := Tilings{All: [][]tangram.Piece{pieces}}
	target := Union(tangram.Region(pieces))
	if len(pieces) < 2 || len(pieces) > len(tangram.FullSet()) || len(target.walls) == 0 {
		return t
	}

	kinds := kindsOf(pieces)
	small, back := atUnitSize(target, kinds)
	settler := newSettler(small, movable)

	foundGiven := false // a pass that finds the given tiling shows that its tolerance is enough
	collect := func(tiling []tangram.Piece) bool {
		rough := back.apply(tiling)
		known := slices.IndexFunc(t.All, func(listed []tangram.Piece) bool { return isSameTiling(listed, rough) })
		if known == 0 {
			foundGiven = true
		}
		if known < 0 {
			settled, _ := settler.settle(tiling, 1)
			if small.merit(settled) >= valid {
				t.All = append(t.All, back.apply(settled))
			}
		}
		return len(t.All) < MaxTilings
	}

	for _, p := range passes {
		s := search{pass: p, ctx: context.Background(), found: collect}
		finished := s.run(small, kinds)
		t.Capped = !finished
		t.Effort = s.steps
		if foundGiven || len(t.All) == MaxTilings {
			break
		}
	}
	return t
}

// nearestLike returns the best IoU of a piece with one of its kind.
func nearestLike(p tangram.Piece, among []tangram.Piece) float64 {
	var best float64
	for _, q := range among {
		if q.Kind == p.Kind && q.Pos.Dist(p.Pos) < 3*max(p.Size, q.Size) {
			best = max(best, pieceIoU(p, q))
		}
	}
	return best
}

func isSameTiling(a, b []tangram.Piece) bool {
	return !slices.ContainsFunc(b, func(p tangram.Piece) bool { return nearestLike(p, a) < 0.75 })
}

func likeness(tiling, answer []tangram.Piece) float64 {
	var sum float64
	for _, p := range answer {
		sum += nearestLike(p, tiling)
	}
	return sum
}

// Under keeps the tilings that a task allows, which are those that agree with its given fields.
// Their pieces are then in the truth's order.
func (t Tilings) Under(asked tangram.Fields) Tilings {
	truth := t.All[0]
	kept := [][]tangram.Piece{truth}
	for _, tiling := range t.All[1:] {
		allowed := completeFrom(truth, tiling, asked)
		if isSameTiling(tiling, allowed) && likeness(tiling, allowed) > 0.95*float64(len(truth)) {
			kept = append(kept, allowed)
		}
	}
	t.All = kept
	return t
}

// Nearest returns the index of the tiling whose pieces an answer's cover best. The given one wins a tie.
func (t Tilings) Nearest(answer []tangram.Piece) int {
	if len(t.All) < 2 {
		return 0
	}

	nearest, best := 0, -1.0
	for i, tiling := range t.All {
		if sum := likeness(tiling, answer); sum > best+1e-9 {
			nearest, best = i, sum
		}
	}
	return nearest
}

// Score judges an answer's pieces against the nearest tiling.
// The scores of the union are against the given one, whose silhouette it is.
func (t Tilings) Score(answer []tangram.Piece) score.Score {
	s := score.Exact(t.All[0], answer)
	if i := t.Nearest(answer); i > 0 {
		nearest := score.Exact(t.All[i], answer)
		s.Pieces, s.MeanPieceIoU = nearest.Pieces, nearest.MeanPieceIoU
	}
	return s
}

// Difficulty is how hard a figure is for the search. It has not been checked against people.
type Difficulty string

// The difficulties. Their bounds cut the clean KiloGram figures into about equal thirds.
const (
	Easy   Difficulty = "easy"
	Medium Difficulty = "medium"
	Hard   Difficulty = "hard"
)

// Difficulties returns the difficulties, the easiest first.
func Difficulties() []Difficulty { return []Difficulty{Easy, Medium, Hard} }

// Difficulty goes by the steps that the search takes for each tiling.
func (t Tilings) Difficulty() Difficulty {
	switch steps := float64(t.Effort) / float64(len(t.All)); {
	case steps < 19:
		return Easy
	case steps < 35:
		return Medium
	}
	return Hard
}
