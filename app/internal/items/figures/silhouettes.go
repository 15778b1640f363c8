package figures

import (
	"cmp"
	"context"
	"slices"

	"tangram-workbench/app/internal/guard"
	"tangram-workbench/core/tangram"
)

// Silhouettes finds figures that have the same silhouette, however they are turned, mirrored, shifted, scaled or
// tiled. The zero value holds no figure.
type Silhouettes struct {
	// sorted is by elongation, so that a search reads only a stretch of it.
	sorted []indexedSilhouette
	// sets are those that they are of, if they are of whole sets.
	sets []string
}

type indexedSilhouette struct {
	*silhouette
	figure int
	key    float64
}

// IndexSilhouettes takes each figure's pieces. One that has none is like no other.
func IndexSilhouettes(ctx context.Context, figures [][]tangram.Piece) (Silhouettes, error) {
	sorted := make([]indexedSilhouette, len(figures))
	err := guard.Parallel(ctx, len(figures), func(i int) error {
		s := silhouetteOf(figures[i])
		sorted[i] = indexedSilhouette{silhouette: s, figure: i, key: s.elongation()}
		return nil
	})
	if err != nil {
		return Silhouettes{}, err
	}

	sorted = slices.DeleteFunc(sorted, func(s indexedSilhouette) bool { return s.region == nil })
	slices.SortStableFunc(sorted, func(a, b indexedSilhouette) int { return cmp.Compare(a.key, b.key) })
	return Silhouettes{sorted: sorted}, nil
}

// Holds reports whether any of the figures has the silhouette of these pieces.
func (index Silhouettes) Holds(pieces []tangram.Piece) bool {
	if len(index.sorted) == 0 {
		return false
	}

	s := silhouetteOf(pieces)
	from := index.search(s.elongation() - mostUnshared)
	to := index.search(s.elongation() + mostUnshared)
	return slices.ContainsFunc(index.sorted[from:to], func(held indexedSilhouette) bool {
		return s.matches(held.silhouette)
	})
}

// Join puts the figures that have the same silhouette into one group. They are numbered as they were indexed.
func (index Silhouettes) Join(ctx context.Context, groups Groups) error {
	for i, s := range index.sorted {
		if err := ctx.Err(); err != nil {
			return err
		}

		for _, other := range index.sorted[i+1 : index.search(s.key+mostUnshared)] {
			isOpen := s.mayMatch(other.silhouette) && groups.First(s.figure) != groups.First(other.figure)
			if isOpen && s.matches(other.silhouette) {
				groups.Join(s.figure, other.figure)
			}
		}
	}
	return nil
}

func (index Silhouettes) search(key float64) int {
	at, _ := slices.BinarySearchFunc(index.sorted, key, func(s indexedSilhouette, key float64) int {
		return cmp.Compare(s.key, key)
	})
	return at
}

// Groups parts figures, numbered from 0, into groups. Each figure points to an earlier one of its group, or to itself.
type Groups []int

// NewGroups gives each of n figures a group of its own.
func NewGroups(n int) Groups {
	groups := make(Groups, n)
	for i := range groups {
		groups[i] = i
	}
	return groups
}

// First returns the first figure of a figure's group.
func (g Groups) First(figure int) int {
	for g[figure] != figure {
		g[figure] = g[g[figure]] // shortens the way for the next time
		figure = g[figure]
	}
	return figure
}

// Join makes one group of two figures' groups.
func (g Groups) Join(a, b int) {
	a, b = g.First(a), g.First(b)
	g[max(a, b)] = min(a, b)
}
