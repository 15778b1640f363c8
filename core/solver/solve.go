package solver

import (
	"context"
	"errors"

	"tangram-workbench/core/internal/assign"
	"tangram-workbench/core/tangram"
)

// Solution is the best placement that was found, in the silhouette's own units.
type Solution struct {
	Pieces []tangram.Piece
	// Silhouette is what the pieces were fitted to. A picture's fat outline has been thinned.
	Silhouette   Silhouette
	IoU, Overlap float64
	// Exact is false if the pieces only approximate the silhouette.
	Exact bool
}

var errNothingToTile = errors.New("there is nothing to tile")

// Solve returns an exact tiling by the first of the sets of pieces that has one, or else the best approximation
// that it finds. It does a fixed amount of work at most, so its result is the same everywhere. If the
// context's deadline passes it returns what it has, and if the context is cancelled, an error.
func Solve(ctx context.Context, target Silhouette, sets ...[]tangram.Kind) (Solution, error) {
	j := tile(ctx, target, sets)
	if j == nil {
		return Solution{}, errNothingToTile
	}
	if !j.best.Exact {
		j.approximate()
	}

	if errors.Is(ctx.Err(), context.Canceled) {
		return Solution{}, ctx.Err()
	}
	return j.best, nil
}

// Tile is Solve without the approximation. What is not Exact may have no pieces.
func Tile(ctx context.Context, target Silhouette, sets ...[]tangram.Kind) Solution {
	j := tile(ctx, target, sets)
	if j == nil {
		return Solution{}
	}
	return j.best
}

// tile returns the first job that finds an exact tiling, or else the most promising. It is nil if there is no job.
func tile(ctx context.Context, target Silhouette, sets [][]tangram.Kind) *job {
	var best *job
	for _, kinds := range sets {
		if len(kinds) == 0 || len(target.walls) == 0 {
			continue
		}

		j := newJob(ctx, target, kinds)
		j.tile()
		if j.best.Exact {
			return j
		}
		if best == nil || j.rank() > best.rank() {
			best = j
		}
	}
	return best
}

// Place answers a task from a silhouette: it returns the given pieces with the asked-for fields filled in.
func Place(
	ctx context.Context, target Silhouette, given []tangram.Piece, asked tangram.Fields,
) ([]tangram.Piece, error) {
	if len(given) == 0 || len(target.walls) == 0 {
		return nil, errNothingToTile
	}

	j := newJob(ctx, target, kindsOf(given))
	j.amend = func(tiling []tangram.Piece) []tangram.Piece { return completeFrom(given, tiling, asked) }
	j.tile()
	if !j.best.Exact {
		j.approximate()
	}
	return j.best.Pieces, ctx.Err()
}

// completeFrom gives each piece the asked-for fields of the tiling's piece that its given fields suit best.
func completeFrom(given, tiling []tangram.Piece, asked tangram.Fields) []tangram.Piece {
	pairs := assign.Best(len(given), len(tiling), func(i, j int) assign.Cost {
		if given[i].Kind != tiling[j].Kind {
			return assign.NewCost(0, 1e3)
		}
		return assign.NewCost(pieceIoU(given[i].With(asked, tiling[j]), tiling[j]), 0)
	})

	out := make([]tangram.Piece, len(given))
	for i, j := range pairs {
		out[i] = given[i].With(asked, tiling[j].Canonical())
	}
	return out
}
